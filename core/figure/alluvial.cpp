// The alluvial diagram (Rosvall and Bergstrom, doi:10.1371/journal.pone.0008694).
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "figure/charts.hpp"

namespace mesoscope {
namespace {

constexpr double half_width = 0.06;

/// The top of each group's box. A group stands at the mean height at which its nodes stood before,
/// which keeps ribbons from crossing.
std::vector<double> stack_groups(const NodeLists& members, std::vector<double>& node_heights) {
  std::vector<double> wanted(members.size());
  std::vector<std::uint32_t> order;
  for (std::uint32_t group = 0; group < members.size(); ++group) {
    if (members[group].empty()) continue;
    for (const NodeId node : members[group]) wanted[group] += node_heights[node];
    wanted[group] /= static_cast<double>(members[group].size());
    order.push_back(group);
  }
  std::ranges::stable_sort(order, {}, [&](std::uint32_t group) { return wanted[group]; });
  const double gap =
      0.2 * static_cast<double>(node_heights.size()) / std::max(8.0, static_cast<double>(order.size()));
  std::vector<double> tops(members.size());
  double top = 0;
  for (const std::uint32_t group : order) {
    const auto size = static_cast<double>(members[group].size());
    tops[group] = top;
    for (const NodeId node : members[group]) node_heights[node] = top + size / 2;
    top += size + gap;
  }
  return tops;
}

void add_ribbons(Series& ribbons, double stage, const Partition& from, const Partition& to,
                 std::vector<double> from_tops, std::vector<double> to_tops) {
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < from.size(); ++node) {
    if (from[node] != no_group && to[node] != no_group) nodes.push_back(node);
  }
  std::ranges::stable_sort(nodes, {},
                           [&](NodeId node) { return std::pair(from_tops[from[node]], to_tops[to[node]]); });
  for (auto first = nodes.begin(); first != nodes.end();) {
    const GroupId source = from[*first];
    const GroupId target = to[*first];
    const auto last = std::find_if(first, nodes.end(),
                                   [&](NodeId node) { return from[node] != source || to[node] != target; });
    const auto size = static_cast<double>(last - first);
    if (size * 2000 >= static_cast<double>(from.size())) {  // Thinner ones could not be seen.
      ribbons.x.push_back(stage + half_width);
      ribbons.x2.push_back(stage + 1 - half_width);
      ribbons.y.push_back(from_tops[source]);
      ribbons.y2.push_back(to_tops[target]);
      ribbons.sizes.push_back(size);
      ribbons.groups.push_back(source);
      ribbons.texts.push_back(counted(last - first, "node"));
      ribbons.members.push_back({first, last});
    }
    from_tops[source] += size;
    to_tops[target] += size;
    first = last;
  }
}

}  // namespace

Panel alluvial_panel(std::span<const Partition> stages, std::vector<std::string> stage_names) {
  Series ribbons{.mark = Mark::ribbons, .tint = Tint::group};
  Series boxes{.mark = Mark::boxes, .tint = Tint::group};
  std::vector<double> node_heights(stages.empty() ? 0 : stages[0].size());
  std::vector<double> earlier_tops;
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    const auto x = static_cast<double>(stage);
    const NodeLists members = group_members(stages[stage]);
    const std::vector<double> tops = stack_groups(members, node_heights);
    for (std::uint32_t group = 0; group < members.size(); ++group) {
      const auto size = static_cast<std::int64_t>(members[group].size());
      if (size == 0) continue;
      boxes.x.push_back(x - half_width);
      boxes.x2.push_back(x + half_width);
      boxes.y.push_back(tops[group]);
      boxes.y2.push_back(tops[group] + static_cast<double>(size));
      boxes.groups.push_back(static_cast<GroupId>(group));
      boxes.texts.push_back(counted(size, "node"));
      boxes.members.push_back(members[group]);
    }
    if (stage > 0) add_ribbons(ribbons, x - 1, stages[stage - 1], stages[stage], earlier_tops, tops);
    earlier_tops = tops;
  }
  return {.x = {.low = -0.2,
                .high = static_cast<double>(stages.size()) - 0.8,
                .categories = std::move(stage_names)},
          .y = {.scale = Scale::hidden, .reversed = true},
          .series = {std::move(ribbons), std::move(boxes)}};
}

}  // namespace mesoscope
