#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "figure/scene.hpp"
#include "graph/dataset.hpp"
#include "layout/forces.hpp"

/// Where to draw each node. Every layout is scaled to about one unit of area a node.
namespace mesoscope {

using Positions = std::vector<Point>;
/// x and y of each node in turn, as a project holds them.
[[nodiscard]] std::vector<float> flattened(std::span<const Point> points);
[[nodiscard]] Positions as_points(std::span<const float> coordinates);

/// A multilevel force layout of each component, packed side by side. If `groups` are given, the edges
/// between them are slackened until the groups stand apart. That helps to read them, but it also makes
/// any partition look convincing.
[[nodiscard]] Positions force_layout(const Graph& graph, std::span<const GroupId> groups = {},
                                     const Context& context = {});
/// Lets the forces work on from the given positions, around nodes that stay where they are.
[[nodiscard]] Positions relaxed_layout(const Graph& graph, std::span<const GroupId> groups,
                                       Positions positions, std::span<const NodeId> pinned,
                                       const Context& context = {});
/// The forces that those two layouts use.
[[nodiscard]] SpringSystem spring_system(const Graph& graph, std::span<const GroupId> groups = {});

/// Each group as a disc, with its best-connected nodes in the middle. It takes next to no time.
[[nodiscard]] Positions group_layout(const Graph& graph, std::span<const GroupId> groups);
/// Rows of coordinates as they are if they have two columns, or else along their two principal axes.
[[nodiscard]] Positions embedding_layout(const Matrix& coordinates);
/// Points at their coordinates; anything else by `force_layout`.
[[nodiscard]] Positions default_layout(const Dataset& data, std::span<const GroupId> groups = {},
                                       const Context& context = {});

}  // namespace mesoscope
