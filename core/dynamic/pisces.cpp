#include "dynamic/pisces.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::dynamic {
namespace {

/// The squared distance between the projectors on two bases.
double distance(const Matrix& first, const Matrix& second) {
  const Matrix overlap = product(first, transposed(second));
  return first.rows + second.rows -
         2 * dot(overlap.values.data(), overlap.values.data(), overlap.values.size());
}

class Smoother {
 public:
  Smoother(const Timeline& timeline, std::span<const int> counts, const Context& context)
      : bases_(timeline.size()) {
    for (const Snapshot& snapshot : timeline.snapshots)
      matrices_.push_back(normalised_adjacency(snapshot.graph));
    for_each_step(timeline, context, [&](std::size_t step, const Context& own) {
      bases_[step] = leading_basis(matrices_[step], counts[step], own);
    });
  }

  const std::vector<Matrix>& bases() const { return bases_; }

  /// Goes on from the present bases. Returns the number of rounds after which they stopped moving, if they
  /// did.
  std::optional<int> smooth(double weight, int rounds, const Context& context) {
    constexpr double settled = 1e-3;
    if (weight == 0 || bases_.size() == 1) return 0;
    std::vector<double> moved(bases_.size());
    std::vector<double> disturbed(bases_.size(), INFINITY);  // By the neighbours' moves since its own last.
    for (int round = 0; round < rounds; ++round) {
      const Context own = context.part(1 - 4.0 / (round + 4), 1 - 4.0 / (round + 5));
      // Even and odd steps take turns: each sees its neighbours' latest bases, yet they can run side by side.
      for (const std::size_t parity : {0, 1}) {
        own.progress(0.5 * static_cast<double>(parity), "Smoothing eigenvectors");
        parallel_for(own, (bases_.size() + 1 - parity) / 2, [&](std::size_t task) {
          const std::size_t step = 2 * task + parity;
          moved[step] = 0;
          if (disturbed[step] < settled) return;
          Matrix basis = solve(
              step, weight,
              own.fork(step).part(0.5 * static_cast<double>(parity), 0.5 * static_cast<double>(parity)));
          moved[step] = distance(basis, bases_[step]);
          disturbed[step] = 0;
          bases_[step] = std::move(basis);
        });
        for (std::size_t step = parity; step < bases_.size(); step += 2)
          for_each_neighbour(step, [&](std::size_t other) { disturbed[other] += moved[step]; });
      }
      if (std::ranges::max(moved) < settled) return round + 1;
    }
    return std::nullopt;
  }

 private:
  void for_each_neighbour(std::size_t step, const auto& visit) const {
    if (step > 0) visit(step - 1);
    if (step + 1 < bases_.size()) visit(step + 1);
  }

  Matrix solve(std::size_t step, double weight, const Context& context) const {
    const auto apply = [&](std::span<const double> x, std::span<double> y) {
      matrices_[step].apply(x, y);
      for_each_neighbour(step, [&](std::size_t other) {
        for (std::size_t row = 0; row < bases_[other].rows; ++row) {
          const double* vector = bases_[other].row(row).data();
          add_multiple(y.data(), weight * dot(vector, x.data(), x.size()), vector, x.size());
        }
      });
    };
    return leading_basis({matrices_[step].size, apply}, static_cast<int>(bases_[step].rows), context);
  }

  std::vector<Operator> matrices_;
  std::vector<Matrix> bases_;
};

/// The log-likelihood of the hidden edges under the degree-corrected block model of the others, up to a
/// constant.
double hidden_likelihood(const Graph& seen, const EdgeList& hidden, const Partition& groups) {
  const GroupId count = group_count(groups);
  Matrix ends(count, count, 0.5);
  seen.for_each_edge([&](NodeId source, NodeId target, double) {
    ++ends(groups[source], groups[target]), ++ends(groups[target], groups[source]);
  });
  std::vector<double> sums(count);
  double total = 0;
  for (std::size_t cell = 0; cell < ends.values.size(); ++cell)
    sums[cell / count] += ends.values[cell], total += ends.values[cell];
  double likelihood = 0;
  for (std::size_t edge = 0; edge < hidden.size(); ++edge) {
    const GroupId first = groups[hidden.sources[edge]];
    const GroupId second = groups[hidden.targets[edge]];
    if (first != no_group && second != no_group)
      likelihood += math::log(ends(first, second) * total / (sums[first] * sums[second]));
  }
  return likelihood;
}

constexpr std::array candidates = {0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5};
constexpr std::uint64_t fold_count = 5;

/// Hides a fifth of the pairs, the same at all times, and adds how well each smoothing predicts their edges.
void score_fold(std::span<const Snapshot> snapshots, std::span<const int> counts, std::uint64_t fold,
                std::vector<double>& scores, const Context& context) {
  constexpr int rounds = 3;
  Timeline seen{.node_count = snapshots[0].graph.node_count()};
  std::vector<EdgeList> hidden(snapshots.size());
  for (const Snapshot& snapshot : snapshots) {
    EdgeList kept;
    snapshot.graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
      const bool hide = derive_seed(source, target) % fold_count == fold && kept.size() > 0;
      (hide ? hidden[seen.size()] : kept).add(source, target, weight);
    });
    seen.snapshots.push_back(make_snapshot(make_graph(seen.node_count, kept)));
  }
  Smoother smoother(seen, counts, context.part(0, 0));
  std::vector<double> parts(seen.size());
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Context own = step_context(context, index, candidates.size());
    smoother.smooth(candidates[index], rounds, own);
    for_each_step(seen, own.part(1, 1), [&](std::size_t step, const Context& inner) {
      parts[step] = hidden_likelihood(seen[step].graph, hidden[step],
                                      cluster_basis(seen[step], smoother.bases()[step], inner, 3));
    });
    for (const double part : parts) scores[index] += part;
  }
}

/// It uses no more folds, and no longer a stretch of time, than it takes to hide plenty of edges.
std::vector<double> cross_validate(const Timeline& timeline, std::span<const int> counts,
                                   const Context& context) {
  const std::uint64_t edges_a_step = timeline.edge_count() / timeline.size();
  const auto length = static_cast<std::size_t>(
      std::min<std::uint64_t>(timeline.size(), std::clamp<std::uint64_t>(200'000 / edges_a_step, 5, 30)));
  const std::size_t begin = (timeline.size() - length) / 2;
  const std::uint64_t folds = std::clamp<std::uint64_t>(100'000 / (length * edges_a_step), 1, fold_count);
  std::vector<double> scores(candidates.size());
  for (std::uint64_t fold = 0; fold < folds; ++fold)
    score_fold(std::span(timeline.snapshots).subspan(begin, length), counts.subspan(begin, length), fold,
               scores, step_context(context, fold, folds));
  return scores;
}

Figure validation_figure(std::vector<double> scores, double chosen) {
  Panel panel = curve_panel({.label = "Smoothing"}, {.label = "Log-likelihood of the hidden edges"},
                            {candidates.begin(), candidates.end()}, std::move(scores));
  panel.series.push_back(marker(chosen, "Chosen"));
  return {.id = "cross-validation",
          .title = "Choice of the smoothing",
          .caption =
              "How well the groups found at each smoothing predict edges that were hidden from them. Higher "
              "is better.",
          .panels = {std::move(panel)},
          .control = "smoothing"};
}

}  // namespace

Result pisces(const Dataset& data, const PiscesOptions& options, const Context& context) {
  const Timeline timeline = make_timeline(data, options.time.windows, damped_weights, context);
  check_basis_size(timeline, options.k.value_or(options.max_k));
  const std::vector<int> counts = group_counts(timeline, options.k, options.max_k, context.part(0, 0.15));
  std::vector<double> scores;
  double smoothing = options.smoothing.value_or(0);
  if (!options.smoothing && timeline.size() > 1) {
    scores = cross_validate(timeline, counts, context.part(0.15, 0.55));
    smoothing = candidates.at(std::ranges::max_element(scores) - scores.begin());
  }
  Smoother smoother(timeline, counts, context.part(0.55, 0.6));
  const std::optional<int> rounds = smoother.smooth(smoothing, options.rounds, context.part(0.6, 0.95));

  Result result =
      report(data, timeline, cluster_bases(timeline, smoother.bases(), context.part(0.95, 1)), options.time);
  result.set_score("smoothing", smoothing);
  result.set_score("rounds", rounds.value_or(options.rounds));
  result.set_score("converged", rounds ? 1 : 0);
  note_group_counts(result, counts, options.k, options.max_k);
  if (!rounds)
    result.notes.push_back(concat("The eigenvectors were still moving after ",
                                  counted(options.rounds, "round"), ". The last round is shown."));
  if (!scores.empty()) {
    result.notes.push_back(concat("The smoothing, ", smoothing, ", was chosen by cross-validation."));
    result.figures.push_back(validation_figure(std::move(scores), smoothing));
  }
  return result;
}

}  // namespace mesoscope::dynamic
