#include "dynamic/figures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "figure/charts.hpp"

namespace mesoscope::dynamic {

Axis slice_axis(std::span<const Slice> slices) {
  Axis axis{.label = slices[0].layer == no_group ? "Time" : "Layer"};
  for (const Slice& slice : slices) axis.categories.push_back(slice.name);
  return axis;
}

Panel over_time_panel(std::span<const Slice> slices, std::string label, std::vector<double> values) {
  std::vector<double> steps(slices.size());
  std::iota(steps.begin(), steps.end(), 0);
  return curve_panel(slice_axis(slices), {.label = std::move(label)}, std::move(steps), std::move(values));
}

Figure alluvial_figure(const Timeline& timeline, const History& history) {
  constexpr NodeId most_stages = 40;
  const std::size_t count = std::min<std::size_t>(history.size(), most_stages);
  History stages;
  std::vector<std::string> names;
  for (std::size_t stage = 0; stage < count; ++stage) {
    const std::size_t step = stage * (history.size() - 1) / (count - 1);
    stages.push_back(history[step]);
    names.push_back(timeline.slices[step].name);
  }
  Panel panel = alluvial_panel(stages, std::move(names));
  panel.x.label = slice_axis(timeline.slices).label;
  return {.id = "alluvial",
          .title = "Flows between groups",
          .caption = concat(
              "Each box is a group, as tall as it is large, and the ribbons carry its nodes on to the next "
              "snapshot.",
              count < history.size() ? concat(" Only ", count, " evenly spread snapshots are shown.") : ""),
          .panels = {std::move(panel)}};
}

Figure membership_figure(const Dataset& data, const Timeline& timeline, const History& history,
                         const Partition& main_groups) {
  constexpr NodeId most_rows = 500;
  constexpr NodeId most_named_rows = 60;
  std::vector<NodeId> nodes = sample_nodes(timeline.node_count, most_rows);
  std::ranges::stable_sort(nodes, [&](NodeId first, NodeId second) {
    if (main_groups[first] != main_groups[second]) return main_groups[first] < main_groups[second];
    const auto differs = std::ranges::find_if(
        history, [&](const Partition& groups) { return groups[first] != groups[second]; });
    return differs != history.end() && (*differs)[first] < (*differs)[second];
  });
  Series cells{.mark = Mark::group_cells,
               .name = "Group",
               .cells = Matrix(nodes.size(), history.size()),
               .nodes = nodes};
  Axis rows{.label = "Nodes", .scale = Scale::hidden, .reversed = true};
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    for (std::size_t step = 0; step < history.size(); ++step)
      cells.cells(row, step) = history[step][nodes[row]];
    if (nodes.size() <= most_named_rows) rows.categories.emplace_back(data.label(nodes[row]));
  }
  if (!rows.categories.empty()) rows.scale = Scale::linear;
  return {.id = "node-by-time",
          .title = "Each node's groups",
          .caption =
              concat("A row is a node, coloured by its group in each snapshot and blank where it is absent.",
                     nodes.size() < timeline.node_count
                         ? concat(" Only ", most_rows, " evenly spread nodes are shown.")
                         : ""),
          .panels = {{.x = slice_axis(timeline.slices), .y = std::move(rows), .series = {std::move(cells)}}}};
}

Figure score_figure(const Timeline& timeline, const Table& snapshots) {
  Figure figure{.id = "scores-over-time",
                .title = "Scores of the snapshots",
                .caption =
                    "The size of each snapshot, how well its groups divide it, and the share of its nodes "
                    "that have changed group since they were last seen.",
                .columns = 2};
  for (const TableColumn& column : snapshots.columns) {
    if (column.numbers.empty() || column.name == "edges") continue;
    Panel& panel = figure.panels.emplace_back(
        over_time_panel(timeline.slices, title_from_name(column.name), column.numbers));
    if (column.name == "nodes" || column.name == "groups") panel.y.scale = Scale::whole;
    if (column.name != "modularity") panel.y.low = 0;
  }
  return figure;
}

Figure activity_figure(const Events& events, std::span<const Slice> slices) {
  constexpr std::size_t bins = 150;
  constexpr std::size_t most_marked = 60;
  const std::vector<double>& times = events.times;
  Series bars{.mark = Mark::bars};
  double width = INFINITY;  // Where times are few, each has a bar, a little narrower than the closest two.
  for (auto first = times.begin(); first != times.end() && bars.x.size() <= bins;) {
    const auto last = std::upper_bound(first, times.end(), *first);
    if (!bars.x.empty()) width = std::min(width, 0.8 * (*first - bars.x.back()));
    bars.x.push_back(*first);
    bars.y.push_back(static_cast<double>(last - first));
    first = last;
  }
  const bool binned = bars.x.size() > bins;
  const double bin_width = (times.back() - times.front()) / bins;
  width = bars.x.size() == 1 ? 1 : binned ? bin_width : std::max(width, bin_width / 2);
  if (binned) {
    bars.x.resize(bins);
    bars.y.assign(bins, 0);
    for (std::size_t bin = 0; bin < bins; ++bin)
      bars.x[bin] = times.front() + (static_cast<double>(bin) + 0.5) * width;
    for (const double time : times)
      ++bars.y[std::min(bins - 1, static_cast<std::size_t>((time - times.front()) / width))];
  }
  bars.sizes.assign(bars.x.size(), width);

  const bool windowed = slices.size() < bars.x.size() && slices.size() <= most_marked;
  Panel panel{.x = {.label = "Time", .scale = events.dated ? Scale::dates : Scale::linear},
              .y = {.label = events.ends.empty() ? "Events" : "Ties that begin", .scale = Scale::whole},
              .series = {std::move(bars)}};
  if (windowed) {
    Series& starts =
        panel.series.emplace_back(Series{.mark = Mark::vertical_rule, .tint = Tint::muted, .dashed = true});
    for (const Slice& slice : slices) starts.x.push_back(*slice.from);
  }
  return {.id = "activity",
          .title = "Activity",
          .caption = concat(
              "How many events there are at each time.",
              windowed ? " A window begins at each dashed line; good ones cut where little happens." : ""),
          .panels = {std::move(panel)}};
}

}  // namespace mesoscope::dynamic
