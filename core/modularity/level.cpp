#include "modularity/level.hpp"

#include <algorithm>
#include <numeric>

#include "graph/operations.hpp"

namespace mesoscope {

const Adjacency& base_level(const Graph& graph, Adjacency& storage) {
  const bool has_loops = graph.out.neighbours.size() != std::size_t{2} * graph.edge_count;
  if (!graph.directed && !has_loops) return graph.out;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    graph.for_each_neighbour(node, [&](NodeId neighbour, double weight) {
      if (neighbour == node) return;
      storage.neighbours.push_back(neighbour);
      if (graph.weighted()) storage.weights.push_back(weight);
    });
    storage.offsets.push_back(static_cast<std::uint32_t>(storage.neighbours.size()));
  }
  return storage;
}

Adjacency merge_level(const Adjacency& rows, std::span<const GroupId> groups) {
  const NodeLists members = group_members(groups);
  GroupTally tally(members.size());
  Adjacency merged;
  const auto most = static_cast<std::size_t>(
      std::min<std::uint64_t>(rows.neighbours.size(), std::uint64_t{members.size()} * members.size()));
  merged.neighbours.reserve(most);
  merged.weights.reserve(most);
  merged.offsets.reserve(members.size() + 1);
  for (std::size_t group = 0; group < members.size(); ++group) {
    for (const NodeId node : members[group]) tally.add_row(rows, node, groups.data());
    tally.drain([&](GroupId other, double weight) {
      if (std::cmp_equal(other, group)) return;
      merged.neighbours.push_back(other);
      merged.weights.push_back(weight);
    });
    merged.offsets.push_back(static_cast<std::uint32_t>(merged.neighbours.size()));
  }
  return merged;
}

GroupId close_gaps(Partition& groups) {
  std::vector<GroupId> numbers(group_count(groups), no_group);
  GroupId count = 0;
  for (GroupId& group : groups) {
    if (numbers[group] == no_group) numbers[group] = count++;
    group = numbers[group];
  }
  return count;
}

Partition singletons(std::size_t count) {
  Partition groups(count);
  std::iota(groups.begin(), groups.end(), 0);
  return groups;
}

std::vector<NodeId> visiting_order(NodeId count, Random& random) {
  const NodeId run = std::clamp<NodeId>(count / 1024, 1, 32);
  std::vector<NodeId> order;
  order.reserve(count);
  for (const NodeId block : random.permutation((count + run - 1) / run)) {
    for (NodeId node = block * run; node < std::min(count, (block + 1) * run); ++node) order.push_back(node);
  }
  return order;
}

}  // namespace mesoscope
