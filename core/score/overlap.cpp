#include "score/overlap.hpp"

#include <algorithm>
#include <utility>

#include "base/math.hpp"

namespace mesoscope {
namespace {

struct Entropies {
  double total = 0;
  double explained = 0;
  double mean_share = 0;  ///< Of each group's entropy that is explained.
};

std::vector<std::vector<NodeId>> members_of(const Memberships& cover) {
  std::vector<std::vector<NodeId>> members(group_count(cover.groups));
  for (NodeId node = 0; node + 1 < cover.offsets.size(); ++node) {
    for (const GroupId group : cover.groups_of(node)) members[group].push_back(node);
  }
  return members;
}

/// How well each group of `cover` is explained by the best one of `other` that shares a node with it.
Entropies explain(const Memberships& cover, const Memberships& other, double nodes) {
  const auto term = [&](double count) { return -math::x_log_x(count / nodes); };
  const auto entropy = [&](double size) { return term(size) + term(nodes - size); };
  const std::vector<std::uint32_t> other_sizes = group_sizes(other.groups);
  std::vector<double> shared(other_sizes.size());
  Entropies sums;
  double groups = 0;
  for (const std::vector<NodeId>& members : members_of(cover)) {
    if (members.empty()) continue;
    std::vector<GroupId> met;
    for (const NodeId node : members) {
      for (const GroupId group : other.groups_of(node)) {
        if (shared[group]++ == 0) met.push_back(group);
      }
    }
    const auto size = static_cast<double>(members.size());
    const double own = entropy(size);
    double left = own;
    for (const GroupId group : met) {
      const double both = std::exchange(shared[group], 0), other_size = other_sizes[group];
      const double alike = term(both) + term(nodes - size - other_size + both);
      const double unlike = term(size - both) + term(other_size - both);
      if (alike > unlike)
        left = std::min(left, alike + unlike - entropy(other_size));  // Not so for a complement.
    }
    sums.total += own;
    sums.explained += own - left;
    sums.mean_share += own > 0 ? 1 - left / own : 0;
    ++groups;
  }
  sums.mean_share /= std::max(1.0, groups);
  return sums;
}

}  // namespace

CoverAgreement overlapping_nmi(const Memberships& first, const Memberships& second) {
  double nodes = 0;
  for (NodeId node = 0; node + 1 < first.offsets.size(); ++node)
    nodes += !first.groups_of(node).empty() || !second.groups_of(node).empty();
  const Entropies one = explain(first, second, nodes), two = explain(second, first, nodes);
  const double larger = std::max(one.total, two.total);
  if (larger == 0) return {1, 1};  // Both put all the nodes together.
  return {(one.explained + two.explained) / (2 * larger), (one.mean_share + two.mean_share) / 2};
}

Memberships cover_of(std::span<const GroupId> groups) {
  Memberships cover;
  for (const GroupId group : groups) cover.add_node({{group, group == no_group ? 0.0 : 1.0}});
  return cover;
}

Memberships cover_of(const Attribute& labels) {
  Memberships cover;
  NameIndex names;
  for (NodeId node = 0; node < labels.codes.size(); ++node) {
    std::vector<Memberships::Share> shares;
    const std::string_view text = labels.text(node);
    for (std::size_t begin = 0; (begin = text.find_first_not_of("; ", begin)) < text.size();) {
      const std::string_view name = text.substr(begin, text.find(';', begin) - begin);
      const auto group = static_cast<GroupId>(names.intern(name.substr(0, name.find_last_not_of(' ') + 1)));
      if (std::ranges::count(shares, group, &Memberships::Share::group) == 0) shares.push_back({group, 1});
      begin += name.size();
    }
    cover.add_node(std::move(shares));
  }
  return cover;
}

}  // namespace mesoscope
