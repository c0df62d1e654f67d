#pragma once

#include <span>
#include <string>
#include <vector>

#include "figure/figure.hpp"
#include "graph/graph.hpp"

/// The usual panels, for methods to put into their figures.
namespace mesoscope {

/// A line through (x, y), with a dot on each point if they are few.
[[nodiscard]] Panel curve_panel(Axis x_axis, Axis y_axis, std::vector<double> x, std::vector<double> y);
/// One bar for each category.
[[nodiscard]] Panel bar_panel(std::vector<std::string> categories, std::vector<double> values,
                              std::string value_label);
[[nodiscard]] Panel heat_map_panel(Matrix values, std::string value_label, Axis columns, Axis rows);
/// A heat map whose rows and columns are the groups 0, 1, 2 and so on.
[[nodiscard]] Panel block_matrix_panel(Matrix values, std::string value_label);
/// A dashed line that points out a chosen value of x.
[[nodiscard]] Series marker(double x, std::string caption);

/// The outline of a Gaussian at two standard deviations, in the plane of two of its coordinates.
[[nodiscard]] Series ellipse(std::span<const double> mean, std::span<const double> covariance, std::size_t x,
                             std::size_t y, GroupId group);

/// Evenly spread nodes, at most `limit`, so that a figure of a large network stays light.
[[nodiscard]] std::vector<NodeId> sample_nodes(NodeId node_count, NodeId limit = 3000);
/// Two columns of a matrix that has a row for each node, as a scatter of `sample_nodes`.
[[nodiscard]] Panel scatter_panel(const Matrix& positions, std::uint32_t x_column, std::uint32_t y_column,
                                  std::span<const std::string> column_names);
/// Each of the first few columns against each other, as the lower triangle of a grid. The panel of
/// columns x < y is number (y - 1) * columns + x. A single column is drawn against node order.
[[nodiscard]] Figure pair_plot(const Matrix& positions, std::span<const std::string> column_names,
                               std::uint32_t most_columns = 4);
/// Nodes at the first two columns of `positions`, and the edges between them.
[[nodiscard]] Panel network_panel(const Graph& graph, const Matrix& positions);

/// How nodes flow between the groups of successive partitions, whose numbers give the colours.
[[nodiscard]] Panel alluvial_panel(std::span<const Partition> stages, std::vector<std::string> stage_names);

}  // namespace mesoscope
