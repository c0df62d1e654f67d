#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/fields.hpp"

namespace mesoscope {

using NodeId = std::uint32_t;
using GroupId = std::int32_t;
/// Marks a node that is absent from a slice, or whose label is unknown.
inline constexpr GroupId no_group = -1;

/// The group of each node.
using Partition = std::vector<GroupId>;

/// One more than the highest group.
[[nodiscard]] GroupId group_count(std::span<const GroupId> groups);
[[nodiscard]] std::vector<std::uint32_t> group_sizes(std::span<const GroupId> groups);

/// The new number of each group: from 0, largest first, equal sizes in the order of their first
/// nodes. An empty group gets `no_group`.
[[nodiscard]] std::vector<GroupId> canonical_numbers(std::span<const GroupId> groups);
/// The partition under `canonical_numbers`, which is how every result is numbered.
[[nodiscard]] Partition canonical(Partition groups);

/// Lists of nodes in compressed rows, such as the members of each group.
struct NodeLists {
  std::vector<std::uint32_t> offsets = {0};
  std::vector<NodeId> nodes;
  MESOSCOPE_FIELDS(offsets, nodes)

  std::size_t size() const { return offsets.size() - 1; }
  std::span<const NodeId> operator[](std::size_t list) const {
    return std::span(nodes).subspan(offsets[list], offsets[list + 1] - offsets[list]);
  }
  void push_back(std::span<const NodeId> list) {
    nodes.insert(nodes.end(), list.begin(), list.end());
    offsets.push_back(static_cast<std::uint32_t>(nodes.size()));
  }
};

/// The nodes of each group, ascending.
[[nodiscard]] NodeLists group_members(std::span<const GroupId> groups);

/// Several groups to a node, in compressed rows. A node's shares add up to 1, largest first.
struct Memberships {
  std::vector<std::uint32_t> offsets = {0};
  std::vector<GroupId> groups;
  std::vector<double> shares;
  MESOSCOPE_FIELDS(offsets, groups, shares)

  struct Share {
    GroupId group;
    double amount;
  };
  bool empty() const { return offsets.size() == 1; }
  std::span<const GroupId> groups_of(NodeId node) const {
    return std::span(groups).subspan(offsets[node], offsets[node + 1] - offsets[node]);
  }
  std::span<const double> shares_of(NodeId node) const {
    return std::span(shares).subspan(offsets[node], offsets[node + 1] - offsets[node]);
  }
  /// Adds the next node. The amounts are sorted and scaled here, and zeros are left out.
  void add_node(std::vector<Share> amounts);
};

}  // namespace mesoscope
