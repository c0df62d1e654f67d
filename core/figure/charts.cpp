#include "figure/charts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/math.hpp"
#include "base/text.hpp"

namespace mesoscope {

Panel curve_panel(Axis x_axis, Axis y_axis, std::vector<double> x, std::vector<double> y) {
  Panel panel{.x = std::move(x_axis), .y = std::move(y_axis)};
  panel.series.push_back({.mark = Mark::line, .x = x, .y = y});
  if (x.size() <= 60) panel.series.push_back({.mark = Mark::points, .x = std::move(x), .y = std::move(y)});
  return panel;
}

Panel bar_panel(std::vector<std::string> categories, std::vector<double> values, std::string value_label) {
  Series bars{.mark = Mark::bars, .x = std::vector<double>(values.size()), .y = std::move(values)};
  std::iota(bars.x.begin(), bars.x.end(), 0);
  return {.x = {.categories = std::move(categories)},
          .y = {.label = std::move(value_label)},
          .series = {std::move(bars)}};
}

Panel heat_map_panel(Matrix values, std::string value_label, Axis columns, Axis rows) {
  rows.reversed = true;
  return {.x = std::move(columns),
          .y = std::move(rows),
          .series = {{.mark = Mark::cells, .name = std::move(value_label), .cells = std::move(values)}}};
}

Panel block_matrix_panel(Matrix values, std::string value_label) {
  const Axis axis{.label = "Group", .scale = Scale::whole, .names_groups = true};
  Panel panel = heat_map_panel(std::move(values), std::move(value_label), axis, axis);
  panel.equal_scales = true;
  Series& cells = panel.series[0];
  cells.groups.resize(cells.cells.rows);
  cells.column_groups.resize(cells.cells.columns);
  std::iota(cells.groups.begin(), cells.groups.end(), 0);
  std::iota(cells.column_groups.begin(), cells.column_groups.end(), 0);
  return panel;
}

Series marker(double x, std::string caption) {
  return {.mark = Mark::vertical_rule, .colour = 1, .dashed = true, .x = {x}, .texts = {std::move(caption)}};
}

Series ellipse(std::span<const double> mean, std::span<const double> covariance, std::size_t x, std::size_t y,
               GroupId group) {
  const auto entry = [&](std::size_t row, std::size_t column) {
    return covariance[row * mean.size() + column];
  };
  const double width = std::sqrt(entry(x, x));
  const double lean = entry(x, y) / width;
  const double height = std::sqrt(std::max(0.0, entry(y, y) - lean * lean));
  Series outline{.mark = Mark::line, .tint = Tint::group};
  constexpr int sides = 48;
  for (int corner = 0; corner <= sides; ++corner) {
    const math::Direction at = math::direction(static_cast<double>(corner) / sides);
    outline.x.push_back(mean[x] + 2 * width * at.x);
    outline.y.push_back(mean[y] + 2 * (lean * at.x + height * at.y));
    outline.groups.push_back(group);
  }
  return outline;
}

std::vector<NodeId> sample_nodes(NodeId node_count, NodeId limit) {
  std::vector<NodeId> nodes(std::min(node_count, limit));
  for (std::uint64_t index = 0; index < nodes.size(); ++index)
    nodes[index] = index * node_count / nodes.size();
  return nodes;
}

Panel scatter_panel(const Matrix& positions, std::uint32_t x_column, std::uint32_t y_column,
                    std::span<const std::string> column_names) {
  const auto axis = [&](std::uint32_t column) {
    return Axis{.label =
                    column < column_names.size() ? column_names[column] : concat("Dimension ", column + 1)};
  };
  Series points{.tint = Tint::node, .nodes = sample_nodes(positions.rows)};
  for (const NodeId node : points.nodes) {
    points.x.push_back(positions(node, x_column));
    points.y.push_back(positions(node, y_column));
  }
  return {.x = axis(x_column), .y = axis(y_column), .series = {std::move(points)}};
}

Figure pair_plot(const Matrix& positions, std::span<const std::string> column_names,
                 std::uint32_t most_columns) {
  Figure figure{.id = "pair-plot", .title = "Pair plot"};
  const std::uint32_t shown = std::min(positions.columns, most_columns);
  if (shown == 1) {
    Panel& panel = figure.panels.emplace_back(scatter_panel(positions, 0, 0, column_names));
    panel.x = {.label = "Nodes in order", .scale = Scale::whole};
    panel.series[0].x.assign(panel.series[0].nodes.begin(), panel.series[0].nodes.end());
  }
  for (std::uint32_t y = 1; y < shown; ++y) {
    figure.columns = shown - 1;
    for (std::uint32_t x = 0; x + 1 < shown; ++x) {
      figure.panels.push_back(x < y ? scatter_panel(positions, x, y, column_names) : Panel());
    }
  }
  return figure;
}

Panel network_panel(const Graph& graph, const Matrix& positions) {
  Panel panel = scatter_panel(positions, 0, 1, {});
  panel.x = panel.y = {.scale = Scale::hidden};
  panel.equal_scales = true;
  Series edges{.mark = Mark::segments, .tint = Tint::muted};
  const std::uint32_t stride = graph.edge_count / 20'000 + 1;
  std::uint32_t edge = 0;
  graph.for_each_edge([&](NodeId source, NodeId target, double) {
    if (edge++ % stride != 0) return;
    edges.x.push_back(positions(source, 0));
    edges.y.push_back(positions(source, 1));
    edges.x2.push_back(positions(target, 0));
    edges.y2.push_back(positions(target, 1));
  });
  panel.series.insert(panel.series.begin(), std::move(edges));
  return panel;
}

}  // namespace mesoscope
