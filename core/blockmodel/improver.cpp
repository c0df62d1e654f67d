#include "blockmodel/improver.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "blockmodel/climber.hpp"
#include "blockmodel/clusters.hpp"
#include "blockmodel/splits.hpp"

namespace mesoscope::blockmodel {
namespace {

NodeLists parts_by(Split split, const State& state, Climber& climber, Random& random) {
  switch (split) {
    case Split::degree:
      return low_degree_parts(state, random);
    case Split::clusters:
      return climber.move_clusters();
    case Split::profile:
      return profile_parts(state, random);
    case Split::spectral:
      return spectral_parts(state, random);
    default:
      return random_parts(state, random);
  }
}

void cool(Climber& climber, int sweeps, double hot, double cold) {
  for (int done = 0; done < sweeps; ++done) {
    climber.sweep(std::lerp(hot, cold, static_cast<double>(done) / sweeps));
    climber.stir();
  }
  climber.settle(4);
}

}  // namespace

Improver::Improver(const Model& model, std::optional<int> k, Random& random, const Context& context)
    : model_(model),
      network_(model.network()),
      k_(k),
      fewest_(k.value_or(1)),
      random_(random),
      context_(context) {}

Fit Improver::from_below(bool nested) {
  // A flat model can hardly resolve more groups than the square root of the edges.
  const Partition types = network_.coarsest();
  const double wanted =
      std::min<double>(std::max(std::sqrt(network_.edges()), 2.0 * fewest_),
                       std::floor(group_limit(network_) / static_cast<double>(group_count(types))));
  const Partition whole(network_.node_count(), 0);
  const double volume = 2.0 * network_.edges() + network_.node_count();
  Clusters clusters(network_);
  double limit = 2 * volume / wanted;
  while (limit > 8 * volume / network_.node_count()) limit /= 3;
  while (static_cast<double>(clusters.members().size()) > wanted) {
    clusters.grow(whole, std::array{static_cast<std::int64_t>(limit)}, 2, random_, context_);
    limit *= limit * wanted < 1.9 * volume ? 3 : 1.5;
  }
  Levels levels = {intersection(clusters.labels(), types)};
  if (nested) levels.emplace_back(group_count(levels[0]), 0);
  return from(std::move(levels), std::numeric_limits<GroupId>::max());
}

Fit Improver::from_above() {
  constexpr GroupId wanted = 16;
  const Levels coarsest = {network_.coarsest()};
  State state(model_, {coarsest, model_.length(coarsest)}, 2 * wanted);
  Climber climber(state, fewest_, random_, context_);
  Fit best{coarsest, unreachable};
  keep(state, best);
  for (const Split split : {Split::spectral, Split::profile, Split::spectral, Split::profile}) {
    if (state.blocks().count >= wanted) break;
    climber.split(parts_by(split, state, climber, random_));
    climber.settle(2);
    keep(state, best);
  }
  Fit found = descend(state, climber);
  return found.length < best.length ? found : best;
}

Fit Improver::patiently(int sweeps) {
  const Levels coarsest = {network_.coarsest()};
  State state(model_, {coarsest, model_.length(coarsest)}, 7 * group_count(coarsest[0]));
  Climber climber(state, fewest_, random_, context_);
  Fit best{coarsest, unreachable};
  const auto anneal_and_keep = [&](int count) {
    cool(climber, count, 0.9, 0.4);
    keep(state, best);
  };
  for (int round = 0; round < 3; ++round) {
    climber.split(spectral_parts(state, random_));
    anneal_and_keep(sweeps);
  }
  while (state.blocks().count > 2 && climber.merge(1 + state.blocks().count / 8, true) > 0)
    anneal_and_keep(sweeps / 2);
  return best;
}

Fit Improver::from(Levels levels, GroupId most) {
  const double length = model_.length(levels);
  const GroupId missing = std::max(0, fewest_ - group_count(levels[0]));
  State state(model_, {std::move(levels), length}, missing);
  Climber climber(state, fewest_, random_, context_);
  while (state.blocks().count < fewest_) climber.split(random_parts(state, random_));
  climber.settle(3);
  return descend(state, climber, most);
}

void Improver::improve(Fit& fit, Split split, const std::function<void(Fit&)>& after_split) {
  auto state = std::make_unique<State>(model_, fit, fit.groups());
  auto climber = std::make_unique<Climber>(*state, fewest_, random_, context_);
  const NodeLists parts = parts_by(split, *state, *climber, random_);
  keep(*state, fit);
  climber->split(parts);
  for (int pass = 0; pass < 2; ++pass) {
    climber->sweep(0.6);
    climber->stir();
  }
  climber->settle(1);
  if (after_split) {
    Fit grown = state->fit();
    climber.reset();
    state.reset();
    after_split(grown);
    state = std::make_unique<State>(model_, grown, 0);
    climber = std::make_unique<Climber>(*state, fewest_, random_, context_);
  }
  if (Fit found = descend(*state, *climber); found.length < fit.length) fit = std::move(found);
}

void Improver::anneal(Fit& fit, int sweeps) {
  State state(model_, fit, 0);
  Climber climber(state, fewest_, random_, context_);
  cool(climber, sweeps, 1, 0);
  climber.stir();
  climber.settle(4);
  keep(state, fit);
}

void Improver::survey(Fit& fit) {
  State state(model_, fit, 0);
  Climber climber(state, 1, random_, context_);
  while (climber.merge(std::max(1, state.blocks().count / 4), true) > 0) keep(state, fit);
}

void Improver::keep(const State& state, Fit& best) {
  const auto place = lengths_.try_emplace(state.blocks().count, state.length()).first;
  place->second = std::min(place->second, state.length());
  if ((!k_ || state.blocks().count == *k_) && state.length() < best.length) best = state.fit();
}

Fit Improver::descend(State& state, Climber& climber, GroupId most) {
  Fit best{.length = unreachable};
  keep(state, best);
  while (state.blocks().count > fewest_) {
    const GroupId count = state.blocks().count;
    const double before = best.length;
    const bool forced = k_ || count > most || best.length > bar_;
    const GroupId merges = climber.merge(std::max(1, count * 3 / 10), forced);
    // A merge that does not pay at once may do so when the nodes have settled, so a few more are tried.
    const bool stalled = merges <= count / 50;
    if (stalled && climber.merge(1 + count / 50, true) + merges == 0) break;
    climber.settle(1);
    keep(state, best);
    if (stalled && !forced && (best.length == before || count > 50)) break;
  }
  return best;
}

}  // namespace mesoscope::blockmodel
