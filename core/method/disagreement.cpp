#include "method/disagreement.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "score/agreement.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t most_labels = 40;

Figure spread_figure(const Attribute& labels, const Partition& groups) {
  const NodeLists members = group_members(labels.codes);
  Series boxes{.mark = Mark::boxes, .tint = Tint::group};
  Axis rows{.label = labels.name, .reversed = true};
  for (std::size_t label = 0; label < std::min(members.size(), most_labels); ++label) {
    rows.categories.emplace_back(labels.values[label]);
    std::vector<NodeId> nodes(members[label].begin(), members[label].end());
    std::vector<std::int64_t> sizes(group_count(groups));
    for (const NodeId node : nodes) ++sizes[groups[node]];
    std::ranges::stable_sort(nodes, {},
                             [&](NodeId node) { return std::pair(-sizes[groups[node]], groups[node]); });
    for (std::size_t first = 0, size = 0; first < nodes.size(); first += size) {
      size = sizes[groups[nodes[first]]];
      if (size * 2000 < nodes.size()) break;  // The rest could not be seen.
      boxes.x.push_back(static_cast<double>(first));
      boxes.x2.push_back(static_cast<double>(first + size));
      boxes.y.push_back(static_cast<double>(label) - 0.38);
      boxes.y2.push_back(static_cast<double>(label) + 0.38);
      boxes.groups.push_back(groups[nodes[first]]);
      boxes.texts.push_back(counted(static_cast<std::int64_t>(size), "node"));
      boxes.members.push_back(std::span(nodes).subspan(first, size));
    }
  }
  return {.id = "disagreement",
          .title = "Where labels and groups disagree",
          .caption =
              concat("The nodes with each label, coloured by the group found. A bar of several colours is a "
                     "label that the ties divide; a colour in several bars is a group that joins labels.",
                     members.size() > most_labels ? " Only the first 40 labels are shown." : ""),
          .panels = {{.x = {.label = "Nodes", .scale = Scale::whole, .low = 0},
                      .y = std::move(rows),
                      .series = {std::move(boxes)}}}};
}

}  // namespace

void add_disagreement(const Attribute& labels, Result& result) {
  std::vector<Overlap> commonest(group_count(result.groups));
  for (const Overlap& cell : contingency(labels.codes, result.groups).cells) {
    if (cell.amount > commonest[cell.column].amount) commonest[cell.column] = cell;
  }
  Table table{"disagreements",
              "Nodes with an unusual label for their group",
              {{"node"}, {"label"}, {"group"}, {"usual_label"}}};
  for (NodeId node = 0; node < result.groups.size(); ++node) {
    const GroupId usual = commonest[result.groups[node]].row;
    if (labels.codes[node] == no_group || labels.codes[node] == usual) continue;
    table.columns[0].nodes.push_back(node);
    table.columns[1].texts.emplace_back(labels.text(node));
    table.columns[2].numbers.push_back(result.groups[node]);
    table.columns[3].texts.emplace_back(labels.values[usual]);
  }
  std::erase_if(result.tables, [&](const Table& other) { return other.name == table.name; });
  std::erase_if(result.figures, [](const Figure& other) { return other.id == "disagreement"; });
  if (table.row_count() > 0) result.tables.push_back(std::move(table));
  result.figures.push_back(spread_figure(labels, result.groups));
}

}  // namespace mesoscope
