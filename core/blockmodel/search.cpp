#include "blockmodel/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "blockmodel/climber.hpp"
#include "blockmodel/improver.hpp"

namespace mesoscope::blockmodel {
namespace {

/// Chooses each round's way to split: the first four in turn, and then those that have lately paid.
class Schedule {
 public:
  Split next() const { return static_cast<Split>(std::ranges::max_element(hopes_) - hopes_.begin()); }
  /// A rough guess at what the next round will gain.
  double hope() const { return std::ranges::max(hopes_); }
  void record(Split split, double gain) {
    for (double& hope : hopes_) hope += gain / 16 + 0.01;
    hopes_.at(static_cast<std::size_t>(split)) = gain / 2;
  }

 private:
  static constexpr double untried = 1e18;
  std::array<double, 5> hopes_ = {4 * untried, 3 * untried, 2 * untried, untried, 0.1};
};

/// So many steps at an effort of 1. A small network gets more, since they take no time that anyone notices.
int steps(double usual, const Network& network, const SearchOptions& options) {
  const double bonus = std::clamp(2000.0 / (network.graph.edge_count + network.node_count()), 1.0, 8.0);
  return static_cast<int>(std::ceil(usual * bonus * options.effort));
}

void check_k(const Network& network, std::optional<int> k) {
  if (k && *k < group_count(network.coarsest()))
    throw DataError("A two-mode network has at least two groups, one for each side.");
  if (k && *k > std::min<std::int64_t>(group_limit(network), network.node_count())) {
    throw DataError(
        concat("A block model of this network can have at most ",
               counted(std::min<std::int64_t>(group_limit(network), network.node_count()), "group"), '.'));
  }
}

Fit first_fit(const Model& model, Improver& improver, const SearchOptions& options) {
  const double none = model.length({model.network().coarsest()});
  improver.set_bar(none);
  Fit best = improver.from_below(false);
  // Where well-knit clusters lead to many groups, splitting those will find whatever else there is.
  if (best.groups() >= 10) return best;
  Fit other = improver.from_above();
  if (other.groups() > 1 && best.groups() > 1) {
    Fit both =
        improver.from({intersection(best.levels[0], other.levels[0])}, 2 * (best.groups() + other.groups()));
    if (both.length < best.length) best = std::move(both);
  }
  if (other.length < best.length) best = std::move(other);
  // "No groups" is a strong claim, so a weak pattern or none earns a closer look.
  if (none - best.length > 0.05 * model.network().edges()) return best;
  other = improver.patiently(static_cast<int>(std::ceil(10 * options.effort)));
  return other.length < best.length ? other : best;
}

Fit flat_rounds(const Model& model, Improver& improver, const SearchOptions& options, const Context& context,
                const Partition& start) {
  const Network& network = model.network();
  check_k(network, options.k);
  context.progress(0, "Finding groups");
  Fit fit =
      start.empty() ? first_fit(model, improver, options) : improver.from({start}, group_limit(network));
  const int least = steps(4, network, options);
  Schedule schedule;
  // Once about every way to split has been tried in vain, a small network's further rounds are wasted too.
  for (int round = 0, idle = 0; round < 2 * least && idle < 5 * options.effort; ++round) {
    if (round >= least && schedule.hope() < 0.004 * network.graph.edge_count) break;
    context.progress((round + 2.0) / (2 * least + 3), "Splitting and merging groups");
    const double before = fit.length;
    const Split split = schedule.next();
    improver.improve(fit, split);
    schedule.record(split, before - fit.length);
    idle = before - fit.length > least_gain ? 0 : idle + 1;
  }
  return fit;
}

/// Improves the levels above the first, each in turn from the bottom, and ends them in a single group.
void improve_above(const Model& model, Fit& fit, int round, Random& random, const Context& context) {
  if (fit.groups() == 1) return fit.levels.resize(1);
  const std::unique_ptr<Model> coarser = model.coarser(fit.levels[0]);
  Fit upper{{fit.levels.begin() + 1, fit.levels.end()}};
  const double before = upper.length = coarser->length(upper.levels);
  const auto offer = [&](Fit other) {
    if (other.length < upper.length) upper = std::move(other);
  };
  if (upper.levels.size() > 1) {  // The second level may have come to say nothing that the third does not.
    Levels shorter(upper.levels.begin() + 1, upper.levels.end());
    shorter[0] = upper.levels[0];
    for (GroupId& group : shorter[0]) group = upper.levels[1][group];
    offer({shorter, coarser->length(shorter)});
  }
  Improver improver(*coarser, {}, random, context);
  if (upper.groups() == 1) offer(improver.from_below(true));
  if (upper.levels.size() == 1) upper.levels.push_back({0});
  constexpr std::array splits = {Split::profile, Split::clusters, Split::degree, Split::chance};
  improver.improve(upper, splits.at(round % splits.size()));
  improve_above(*coarser, upper, round, random, context);
  fit.levels.resize(1);
  std::ranges::move(upper.levels, std::back_inserter(fit.levels));
  fit.length += upper.length - before;
}

Outcome finish(const Model& model, Improver& improver, Fit fit, const SearchOptions& options) {
  improver.anneal(fit, steps(5, model.network(), options));
  improver.survey(fit);
  Outcome outcome{std::move(fit), improver.lengths()};
  Levels& levels = outcome.best.levels;
  while (levels.size() > 1 && levels.back().size() == 1) levels.pop_back();
  outcome.lengths[outcome.best.groups()] = outcome.best.length = model.length(levels);
  return outcome;
}

}  // namespace

Outcome search_flat(const Model& model, const SearchOptions& options, const Context& context,
                    const Partition& start) {
  Random random = context.random();
  Improver improver(model, options.k, random, context);
  return finish(model, improver, flat_rounds(model, improver, options, context, start), options);
}

Outcome search_nested(const Model& model, const SearchOptions& options, const Context& context,
                      const Partition& start) {
  Random random = context.random(1);
  Fit fit{{start}};
  if (start.empty()) {
    Improver flat(model, options.k, random, context);
    fit = flat_rounds(model, flat, options, context.part(0, 0.3), {});
  }
  fit.levels.emplace_back(fit.groups(), 0);
  fit.length = model.length(fit.levels);
  Improver improver(model, options.k, random, context);
  int turn = 0;
  const auto refit_above = [&](Fit& any) { improve_above(model, any, turn++, random, context); };
  refit_above(fit);
  const int least = steps(3, model.network(), options);
  constexpr std::array splits = {Split::clusters, Split::profile, Split::clusters, Split::degree,
                                 Split::spectral};
  // A round can at most double the groups, so the rounds go on while they come near that.
  for (int round = 0, before = 0; round < least || fit.groups() > before * 1.6 + 8; ++round) {
    context.progress(0.3 + 0.7 * round / (least + 1), "Building the hierarchy");
    before = fit.groups();
    if (fit.levels.size() == 1) fit.levels.push_back({0});
    improver.improve(fit, splits.at(round % splits.size()), refit_above);
    refit_above(fit);
  }
  return finish(model, improver, std::move(fit), options);
}

}  // namespace mesoscope::blockmodel
