#include "generate/evolving.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "generate/blocks.hpp"
#include "generate/generator.hpp"
#include "graph/builder.hpp"

namespace mesoscope {
namespace {

/// Collects the steps of a network in time.
class Recording {
 public:
  Recording(int nodes, int k, int steps, double edges_a_step) : steps_(steps) {
    if (k > nodes)
      throw UsageError(concat("There cannot be ", k, " groups among ", counted(nodes, "node"), '.'));
    check_generated_size(edges_a_step * steps, "edges");
    check_generated_size(static_cast<double>(nodes) * steps, "labels");
  }

  void add(int step, const Partition& groups, const EdgeList& edges, const Context& context) {
    context.progress(static_cast<double>(step) / steps_, "Drawing edges");
    if (step == 0) first_ = groups;
    for (std::size_t edge = 0; edge < edges.size(); ++edge)
      events_.edges.add(edges.sources[edge], edges.targets[edge]);
    events_.times.resize(events_.edges.size(), step);
    for (NodeId node = 0; node < groups.size(); ++node) labels_.nodes.push_back(node);
    labels_.times.resize(labels_.nodes.size(), step);
    groups_.insert(groups_.end(), groups.begin(), groups.end());
  }

  Dataset finish() && {
    Dataset data = make_dataset(make_graph(first_.size(), events_.edges));
    sort_events(events_, false);
    data.events = std::move(events_);
    data.attributes.push_back(make_attribute("group", std::move(first_)));
    labels_.labels = make_attribute("group", std::move(groups_));
    data.sliced_attributes.push_back(std::move(labels_));
    return data;
  }

 private:
  int steps_;
  Events events_;
  SlicedAttribute labels_;
  Partition first_, groups_;
};

Partition equal_groups(int nodes, int k, Random& random) {
  Partition groups(nodes);
  for (int node = 0; node < nodes; ++node) groups[node] = node % k;
  random.shuffle(groups);
  return groups;
}

/// A set of edges that follows changing groups.
class Editor {
 public:
  Editor(const EditedOptions& options, Random random)
      : random_(random),
        mixing_(options.mixing),
        groups_(equal_groups(options.nodes, options.k, random_)),
        members_(group_members(groups_)) {
    for (auto left = std::llround(options.nodes * options.mean_degree / 2); left > 0; --left) add_anywhere();
  }

  const Partition& groups() const { return groups_; }
  EdgeList edges() const {
    EdgeList list;
    for (const std::uint64_t pair : pairs_) list.add(pair >> 32, static_cast<NodeId>(pair));
    return list;
  }

  void renew(double share) {
    const auto count = static_cast<std::size_t>(std::llround(share * static_cast<double>(pairs_.size())));
    for (std::size_t done = 0; done < count; ++done)
      pairs_.erase(pairs_.begin() + random_.below(pairs_.size()));
    for (std::size_t done = 0; done < count; ++done) add_anywhere();
  }

  /// Joins the two smallest groups.
  void merge() {
    const std::vector<GroupId> order = by_size();
    if (order.size() < 2) throw UsageError("There are too few groups for so many mergers.");
    std::ranges::replace(groups_, order[1], order[0]);
    rewire([&](GroupId first, GroupId second) { return first == order[0] && second == order[0]; });
  }

  /// Halves the largest group; or the next, so as not to undo a merger at once.
  void split(GroupId fresh, bool spare_largest) {
    const std::vector<GroupId> order = by_size();
    const GroupId parent = order[order.size() - (order.size() > 1 && spare_largest ? 2 : 1)];
    std::vector<NodeId> nodes(members_[parent].begin(), members_[parent].end());
    random_.shuffle(nodes);
    for (const NodeId node : std::span(nodes).first(nodes.size() / 2)) groups_[node] = fresh;
    rewire([&](GroupId first, GroupId second) {
      return std::minmax(first, second) == std::minmax(parent, fresh);
    });
  }

 private:
  std::vector<GroupId> by_size() const {
    std::vector<GroupId> order;
    for (GroupId group = 0; group < std::ssize(members_); ++group) {
      if (!members_[group].empty()) order.push_back(group);
    }
    std::ranges::stable_sort(order, {}, [&](GroupId group) { return members_[group].size(); });
    return order;
  }

  /// Draws each edge between these groups again, inside the group of one of its ends.
  void rewire(const auto& affects) {
    members_ = group_members(groups_);
    std::vector<std::uint64_t> affected;
    std::ranges::copy_if(pairs_, std::back_inserter(affected), [&](std::uint64_t pair) {
      return affects(groups_[pair >> 32], groups_[static_cast<NodeId>(pair)]);
    });
    for (const std::uint64_t pair : affected) pairs_.erase(pair);
    for (const std::uint64_t pair : affected)
      add_from(static_cast<NodeId>(random_.chance(0.5) ? pair >> 32 : pair), true);
  }

  void add_anywhere() {
    const bool inside = !random_.chance(mixing_);
    add_from(random_.below(groups_.size()), inside);
  }

  /// A node that is tied to nearly all that it could be gives up.
  void add_from(NodeId source, bool inside) {
    const std::span<const NodeId> others = inside ? members_[groups_[source]] : members_.nodes;
    for (int attempt = 0; attempt < 100; ++attempt) {
      const NodeId target = others[random_.below(others.size())];
      if (target == source || (groups_[target] == groups_[source]) != inside) continue;
      if (pairs_.insert(std::uint64_t{std::min(source, target)} << 32 | std::max(source, target)).second)
        return;
    }
  }

  Random random_;
  double mixing_;
  Partition groups_;
  NodeLists members_;
  ankerl::unordered_dense::set<std::uint64_t>
      pairs_;  ///< Its order follows from the insertions, not from the hash.
};

}  // namespace

Dataset dynamic_planted_graph(const DynamicPlantedOptions& options, const Context& context) {
  const auto [nodes, k, steps, switching] = options.groups;
  Recording recording(nodes, k, steps, nodes * options.mean_degree / 2);
  const double size = static_cast<double>(nodes) / k;
  const BlockGraphOptions chances{
      .inside = options.mean_degree * (1 - options.mixing) / std::max(1.0, size - 1),
      .between = options.mean_degree * options.mixing / std::max(1.0, nodes - size)};
  if (chances.inside > 1 || chances.between > 1)
    throw UsageError("The groups are too small for so many edges. Lower --mean-degree or --k.");
  Random random = context.random();
  Partition groups = equal_groups(nodes, k, random);
  const std::vector<double> propensities(nodes, 1);
  for (int step = 0; step < steps; ++step) {
    const std::vector<NodeId> order = random.permutation(nodes);
    for (const NodeId node : std::span(order).first(step == 0 ? 0 : std::llround(switching * nodes)))
      groups[node] = static_cast<GroupId>((groups[node] + 1 + random.below(k - 1)) % k);
    recording.add(
        step, groups,
        draw_block_edges(chances, {}, group_members(groups), propensities, context.fork(step).part(0, 0)),
        context);
  }
  return std::move(recording).finish();
}

Dataset dynamic_corrected_graph(const DynamicCorrectedOptions& options, const Context& context) {
  const auto [nodes, k, steps, switching] = options.groups;
  if (options.inside_low > options.inside_high)
    throw UsageError("--inside-low cannot be above --inside-high.");
  Recording recording(nodes, k, steps, 0.5 * nodes * nodes * (options.between + options.inside_high / k));
  Random random = context.random();
  Partition groups(nodes);
  for (int step = 0; step < steps; ++step) {
    for (GroupId& group : groups) {
      if (step == 0 || random.chance(switching)) group = static_cast<GroupId>(random.below(k));
    }
    Matrix chances(k, k, options.between);
    for (int group = 0; group < k; ++group)
      chances(group, group) = random.uniform(options.inside_low, options.inside_high);
    std::vector<double> propensities;
    for (const std::uint32_t rank : random.permutation(nodes))
      propensities.push_back(0.5 + static_cast<double>(rank) / nodes);
    NodeLists members = group_members(groups);
    members.offsets.resize(k + 1, nodes);
    recording.add(
        step, groups,
        draw_block_edges({}, chances, std::move(members), propensities, context.fork(step).part(0, 0)),
        context);
  }
  return std::move(recording).finish();
}

Dataset edited_graph(const EditedOptions& options, const Context& context) {
  const int events = options.merges + options.splits;
  if (events >= options.steps)
    throw UsageError("Each merger and split needs a step of its own after the first. Raise --steps.");
  Recording recording(options.nodes, options.k, options.steps, options.nodes * options.mean_degree / 2);
  Editor editor(options, context.random());
  int merges = 0;
  int splits = 0;
  bool merged_last = false;
  for (int step = 0; step < options.steps; ++step) {
    if (step > 0) editor.renew(options.renewal);
    if (merges + splits < events && step == (merges + splits + 1) * options.steps / (events + 1)) {
      const bool merging = splits == options.splits || (merges < options.merges && !merged_last);
      merging ? editor.merge() : editor.split(options.k + splits, merged_last);
      ++(merging ? merges : splits);
      merged_last = merging;
    }
    recording.add(step, editor.groups(), editor.edges(), context);
  }
  return std::move(recording).finish();
}

}  // namespace mesoscope
