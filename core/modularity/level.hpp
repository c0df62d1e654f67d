#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "graph/graph.hpp"

/// The graphs that the modularity search works on, one for each level of merging. They are symmetric
/// and have no loops, since a loop goes wherever its node goes. Rows may be in any order.
namespace mesoscope {

/// Adds up one node's edges by the group at their far end.
class GroupTally {
 public:
  explicit GroupTally(std::size_t group_count)
      : weights_(group_count), seen_(group_count), met_(group_count + 1) {}

  void add_row(const Adjacency& rows, NodeId node, const GroupId* groups) {
    weighted_ = !rows.weights.empty();
    weighted_ ? add_entries<true>(rows, node, groups) : add_entries<false>(rows, node, groups);
  }

  /// The weight to one group, which `drain` will then give as 0. No row may be added before that.
  double take_weight(GroupId group) {
    return weighted_ ? std::exchange(weights_[group], 0) : std::exchange(seen_[group], 0);
  }

  /// Calls `visit(group, weight)` for each group met, in the order met, and starts afresh.
  /// Inlined, so that what the caller keeps from one group to the next stays in registers.
  [[gnu::always_inline]] void drain(auto&& visit) {
    const std::span<const GroupId> met(met_.data(), std::exchange(count_, 0));
    if (weighted_) {
      for (const GroupId group : met) {
        seen_[group] = 0;
        visit(group, std::exchange(weights_[group], 0));
      }
    } else {
      for (const GroupId group : met) visit(group, static_cast<double>(std::exchange(seen_[group], 0)));
    }
  }

 private:
  // Whether a group is new cannot be predicted, so each is written down and kept only if it is. A load may
  // have to wait until the place of each such write is known, so four entries are looked up before any is
  // written.
  template <bool Weighted>
  [[gnu::always_inline]] void add_entries(const Adjacency& rows, NodeId node, const GroupId* groups) {
    const NodeId* neighbours = rows.neighbours.data();
    const double* weights = rows.weights.data();
    double* sums = weights_.data();
    std::uint32_t* seen = seen_.data();
    GroupId* met = met_.data() + count_;
    std::size_t entry = rows.offsets[node];
    const std::size_t end = rows.offsets[node + 1];
    const auto add = [&]<std::size_t Count>(std::array<GroupId, Count> found) {
      std::array<bool, Count> fresh{};
      for (std::size_t at = 0; at < Count; ++at) found[at] = groups[neighbours[entry + at]];
      for (std::size_t at = 0; at < Count; ++at) {
        fresh[at] = seen[found[at]]++ == 0;
        if constexpr (Weighted) sums[found[at]] += weights[entry + at];
      }
      for (std::size_t at = 0; at < Count; ++at) *met = found[at], met += fresh[at] ? 1 : 0;
    };
    for (; entry + 4 <= end; entry += 4) add(std::array<GroupId, 4>());
    for (; entry < end; ++entry) add(std::array<GroupId, 1>());
    count_ = met - met_.data();
  }

  std::vector<double> weights_;
  std::vector<std::uint32_t> seen_;
  std::vector<GroupId> met_;
  std::size_t count_ = 0;
  bool weighted_ = false;
};

/// The lowest level for a graph: its own rows if they will do, or else `storage`, filled here.
[[nodiscard]] const Adjacency& base_level(const Graph& graph, Adjacency& storage);
/// The level whose nodes are the groups, which must be numbered without gaps.
[[nodiscard]] Adjacency merge_level(const Adjacency& rows, std::span<const GroupId> groups);
/// Numbers the groups without gaps, in the order of their first nodes, and returns how many there are.
GroupId close_gaps(Partition& groups);
/// Each of `count` nodes in a group of its own.
[[nodiscard]] Partition singletons(std::size_t count);
/// A random order in which to visit nodes. On large graphs it keeps short runs of consecutive nodes
/// together, so that their rows are read from memory in one go.
[[nodiscard]] std::vector<NodeId> visiting_order(NodeId count, Random& random);

}  // namespace mesoscope
