// The first node of a mixture pays for naming it, so overlap does not grow one move at a time. The search
// starts from ordinary fits with ever fewer groups, lets all their nodes overlap at once, and then takes back
// what does not pay.
#include "blockmodel/overlap_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "blockmodel/blend.hpp"
#include "blockmodel/climber.hpp"
#include "blockmodel/improver.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

/// Moves the ends of each node in bundles: all that are in one group, and those of them that lead to one
/// group.
class Bundler {
 public:
  Bundler(const OverlapModel& model, const Fit& fit, GroupId fewest, Random& random, const Context& context)
      : model_(model),
        state_(model, fit, 0),
        climber_(state_, fewest, random, context),
        random_(random),
        context_(context),
        stale_(model.ends().size(), true) {}

  /// Sweeps and merges until little is gained. Unless `may_divide`, no node gains a group.
  Fit climb(int sweeps, bool may_divide, double temperature = 0) {
    for (int pass = 0; pass < sweeps; ++pass) {
      const double before = state_.length();
      const double heat = temperature * std::max(0.0, 1 - 2.0 * pass / sweeps);
      if (heat > 0) std::fill(stale_.begin(), stale_.end(), true);
      suitors_ = suitors(state_.blocks());
      for (NodeId node = 0; node < stale_.size(); ++node) {
        if (node % 256 == 0) context_.checkpoint();
        if (stale_[node]) visit(node, may_divide, heat);
      }
      const bool settled = heat == 0 && before - state_.length() < 2e-4 * model_.network().edges();
      if (settled && climber_.merge(1 + state_.blocks().count / 4, false) == 0) break;
      if (settled) std::fill(stale_.begin(), stale_.end(), true);
    }
    Fit fit = state_.fit();
    fit.length = model_.length(fit.levels);
    return fit;
  }

  /// The groups after the merge that costs least.
  Partition merged() {
    climber_.merge(1, true);
    return state_.fit().levels[0];
  }

 private:
  GroupId group(NodeId end) const { return state_.groups()[end]; }
  GroupId far_group(NodeId end) const { return group(model_.far_end(end)); }

  /// Calls `visit` with each run of `ends_` that has one value of the key, which it may change.
  void for_each_bundle(const auto& key, const auto& visit) {
    std::ranges::sort(ends_, {}, [&](NodeId end) { return std::pair(key(end), end); });
    for (auto first = ends_.begin(); first != ends_.end();) {
      const auto last = std::find_if(first, ends_.end(), [&](NodeId end) { return key(end) != key(*first); });
      visit(std::span<const NodeId>(first, last));
      first = last;
    }
  }

  void offer(std::span<const NodeId> bundle, double temperature) {
    if (!climber_.offer(bundle, targets_, temperature)) return;
    stale_[model_.owner(bundle[0])] = true;
    for (const NodeId end : bundle) stale_[model_.owner(model_.far_end(end))] = true;
  }

  void list_own_groups() {
    own_.clear();
    for (const NodeId end : ends_) {
      if (std::ranges::count(own_, group(end)) == 0) own_.push_back(group(end));
    }
  }

  void visit(NodeId node, bool may_divide, double temperature) {
    stale_[node] = false;
    ends_.assign(model_.ends()[node].begin(), model_.ends()[node].end());
    list_own_groups();
    for_each_bundle([&](NodeId end) { return group(end); },
                    [&](std::span<const NodeId> bundle) {
                      targets_ = own_;
                      for (std::size_t draw = 0; draw < std::min<std::size_t>(bundle.size() + 1, 3); ++draw) {
                        const NodeId end = bundle[random_.below(bundle.size())];
                        targets_.insert(targets_.end(),
                                        {far_group(end), group(model_.network().kin(end, random_))});
                      }
                      offer(bundle, temperature);
                    });
    if (!may_divide) return;
    list_own_groups();
    for_each_bundle([&](NodeId end) { return std::pair(group(end), far_group(end)); },
                    [&](std::span<const NodeId> bundle) {
                      targets_ = own_;
                      if (bundle.size() > 2) targets_.push_back(suitors_[far_group(bundle[0])]);
                      offer(bundle, temperature);
                    });
    for (std::size_t at = 0; at < ends_.size() && own_.size() > 1; ++at) relabel_edge(ends_[at], temperature);
  }

  /// An edge between two nodes that share several groups can change group only at both ends at once.
  void relabel_edge(NodeId end, double temperature) {
    const NodeId far = model_.far_end(end);
    if (group(end) != group(far) || model_.network().type(end) != model_.network().type(far)) return;
    const std::span<const NodeId> beyond = model_.ends()[model_.owner(far)];
    const GroupId other = group(beyond[random_.below(beyond.size())]);
    if (std::ranges::count(own_, other) == 0) return;
    targets_ = {other};
    offer(std::array{end, far}, temperature);
  }

  const OverlapModel& model_;
  State state_;
  Climber climber_;
  Random& random_;
  const Context& context_;
  std::vector<bool> stale_;
  Partition suitors_;
  std::vector<NodeId> ends_;
  std::vector<GroupId> own_, targets_;
};

/// Takes the ends that a node has in one group as a node of their own, and lets the ordinary search split and
/// merge. Two groups that were blended into one come apart here.
Partition regrouped(const OverlapModel& model, Partition groups, const SearchOptions& options,
                    const Context& context) {
  const Partition parts = model.parts(groups);
  Dataset data{.graph = quotient(model.network().graph, parts), .multigraph = true};
  Partition start(data.graph.node_count());
  data.sides.resize(model.network().types.empty() ? 0 : start.size());
  for (NodeId end = 0; end < parts.size(); ++end) {
    start[parts[end]] = groups[end];
    if (data.two_mode()) data.sides[parts[end]] = model.network().type(end);
  }
  const Partition found =
      search_flat(BlockModel(data, {}), {options.k, options.effort / 2}, context, start).best.levels[0];
  for (NodeId end = 0; end < parts.size(); ++end) groups[end] = found[parts[end]];
  return groups;
}

bool overlaps(const OverlapModel& model, const Partition& groups) {
  for (NodeId end = 1; end < groups.size(); ++end) {
    if (model.owner(end) == model.owner(end - 1) && groups[end] != groups[end - 1]) return true;
  }
  return false;
}

}  // namespace

OverlapOutcome search_overlap(const OverlapModel& model, const Model& ordinary, const SearchOptions& options,
                              const Context& context) {
  Random random = context.random(6);
  const auto scored = [&](Partition groups) {
    Fit fit{{std::move(groups)}};
    fit.length = model.length(fit.levels);
    return fit;
  };
  const auto climbed = [&](const Fit& fit, double sweeps, bool may_divide, double temperature = 0) {
    return Bundler(model, fit, options.k.value_or(1), random, context)
        .climb(static_cast<int>(std::ceil(sweeps * options.effort)), may_divide, temperature);
  };
  const auto blended = [&](const Partition& groups) {
    return climbed(scored(blend(model, groups, context)), 2, true);
  };
  Fit rung = search_flat(ordinary, options, context.part(0, 0.2)).best;
  OverlapOutcome outcome{.separate = climbed(scored(model.spread(rung.levels[0])), 3, false)};
  const auto offer = [&](Fit fit) {
    if (options.k && fit.groups() != *options.k) return;
    if (!overlaps(model, fit.levels[0])) {
      if (fit.length < outcome.separate.length) outcome.separate = std::move(fit);
    } else if (!outcome.overlapping || fit.length < outcome.overlapping->length) {
      outcome.overlapping = std::move(fit);
    }
  };
  const Fit none = scored(model.network().coarsest());
  offer(none);
  offer(climbed(outcome.separate, 4, true));

  const GroupId fewest = std::max(2, options.k.value_or(2));
  const GroupId first = rung.groups();
  for (GroupId count = first; count >= fewest; count = std::min(count - 1, count * 4 / 5)) {
    context.progress(0.2 + 0.6 * (first - count) / first, "Letting the groups overlap");
    if (count < rung.groups()) rung = Improver(ordinary, count, random, context).from(rung.levels, count);
    if (rung.levels.empty()) break;
    const Fit separate = scored(model.spread(rung.levels[0]));
    offer(separate);
    const Fit fit = blended(separate.levels[0]);
    offer(fit);
    // Once much of what the groups saved is lost again, fewer groups still will not bring it back.
    const double best = std::min(outcome.separate.length, outcome.overlapping.value_or(none).length);
    if (fit.length - best > std::max(30.0, (count > 30 ? 0.03 : 0.25) * (none.length - best))) break;
  }
  context.progress(0.8, "Letting the groups overlap");
  if (!outcome.overlapping) return outcome;
  const auto improves = [&](const Partition& groups) {
    const double before = outcome.overlapping->length;
    offer(blended(groups));
    return outcome.overlapping->length < before - 1;
  };
  for (int round = 0; round < 3; ++round) {
    // A group may be no more than an overlap of others. Merging it costs much, until its nodes are blended
    // again.
    for (int merges = 0; merges < 8 && outcome.overlapping->groups() > fewest; ++merges) {
      if (!improves(Bundler(model, *outcome.overlapping, fewest, random, context).merged())) break;
    }
    if (!improves(
            regrouped(model, outcome.overlapping->levels[0], options, context.fork(round).part(0.8, 0.8))))
      break;
  }
  offer(climbed(*outcome.overlapping, 8, true, 0.7));
  offer(climbed(*outcome.overlapping, 4, true));
  return outcome;
}

}  // namespace mesoscope::blockmodel
