#include "dynamic/topics.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "dynamic/tracking.hpp"

namespace mesoscope::dynamic {

Result report_topics(const Dataset& data, const Timeline& timeline, std::span<const Matrix> amounts,
                     bool matched, const TimeOptions& options) {
  const History topics = likeliest_groups(timeline, amounts);
  History history = topics;
  if (!matched) match_labels(history, true);
  Result result = report(data, timeline, std::move(history), options);

  // A topic that leads in no node is no group, and its amounts are left out.
  Matrix shares(timeline.node_count, total_group_count(topics) + 1);
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    Partition group_of(amounts[step].columns, no_group);
    for (const NodeId node : timeline[step].nodes)
      group_of[topics[step][node]] = result.slices[step].groups[node];
    for (const NodeId node : timeline[step].nodes) {
      const std::span<const double> row = amounts[step].row(node);
      const double sum = std::accumulate(row.begin(), row.end(), 0.0);
      for (std::size_t topic = 0; topic < row.size(); ++topic) {
        if (group_of[topic] != no_group) shares(node, group_of[topic]) += row[topic] / sum;
      }
    }
  }
  for (NodeId node = 0; node < timeline.node_count; ++node) {
    std::vector<Memberships::Share> own;
    for (std::uint32_t group = 0; group < shares.columns; ++group) {
      if (shares(node, group) > 0) own.push_back({static_cast<GroupId>(group), shares(node, group)});
    }
    if (own.empty()) own.push_back({result.groups[node], 1});
    result.memberships.add_node(std::move(own));
    result.groups[node] = result.memberships.groups_of(node)[0];
  }
  if (!needs_slices(data).empty()) {
    result.verdict =
        concat("Each node is a mixture of ", counted(group_count(result.slices[0].groups), "group"), '.');
    result.slices.clear();
    result.tables.clear();
    result.scores.resize(1);
  }
  return result;
}

}  // namespace mesoscope::dynamic
