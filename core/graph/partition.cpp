#include "graph/partition.hpp"

#include <algorithm>
#include <numeric>

namespace mesoscope {

GroupId group_count(std::span<const GroupId> groups) {
  return groups.empty() ? 0 : std::ranges::max(groups) + 1;
}

std::vector<std::uint32_t> group_sizes(std::span<const GroupId> groups) {
  std::vector<std::uint32_t> sizes(group_count(groups));
  for (const GroupId group : groups) {
    if (group != no_group) ++sizes[group];
  }
  return sizes;
}

std::vector<GroupId> canonical_numbers(std::span<const GroupId> groups) {
  std::vector<std::uint32_t> sizes(group_count(groups));
  std::vector<GroupId> order;
  for (const GroupId group : groups) {
    if (group != no_group && sizes[group]++ == 0) order.push_back(group);
  }
  std::ranges::stable_sort(order, [&](GroupId a, GroupId b) { return sizes[a] > sizes[b]; });
  std::vector<GroupId> numbers(sizes.size(), no_group);
  for (std::size_t rank = 0; rank < order.size(); ++rank) numbers[order[rank]] = static_cast<GroupId>(rank);
  return numbers;
}

Partition canonical(Partition groups) {
  const std::vector<GroupId> numbers = canonical_numbers(groups);
  for (GroupId& group : groups) {
    if (group != no_group) group = numbers[group];
  }
  return groups;
}

NodeLists group_members(std::span<const GroupId> groups) {
  std::vector<std::uint32_t> cursors = group_sizes(groups);
  NodeLists members;
  members.offsets.resize(cursors.size() + 1);
  std::partial_sum(cursors.begin(), cursors.end(), members.offsets.begin() + 1);
  std::copy_n(members.offsets.begin(), cursors.size(), cursors.begin());
  members.nodes.resize(members.offsets.back());
  for (NodeId node = 0; node < groups.size(); ++node) {
    if (groups[node] != no_group) members.nodes[cursors[groups[node]]++] = node;
  }
  return members;
}

void Memberships::add_node(std::vector<Share> amounts) {
  std::erase_if(amounts, [](const Share& share) { return share.amount <= 0; });
  std::ranges::sort(amounts, [](const Share& a, const Share& b) {
    return a.amount != b.amount ? a.amount > b.amount : a.group < b.group;
  });
  double total = 0;
  for (const Share& share : amounts) total += share.amount;
  for (const Share& share : amounts) {
    groups.push_back(share.group);
    shares.push_back(share.amount / total);
  }
  offsets.push_back(static_cast<std::uint32_t>(groups.size()));
}

}  // namespace mesoscope
