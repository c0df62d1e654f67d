// Layouts that need no forces.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/math.hpp"
#include "layout/layout.hpp"
#include "layout/packing.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

/// Returns the rows' scores along their principal axis, and takes that part out of them. The axis comes
/// from power iteration on a sample of the rows, which is exact enough for a picture.
std::vector<double> take_principal_axis(Matrix& centred) {
  constexpr std::uint32_t most_rows = 10'000;
  const std::size_t width = centred.columns;
  Random random(default_seed);
  std::vector<double> axis(width);
  for (double& value : axis) value = random.normal();
  std::vector<std::uint32_t> chosen(std::min<std::uint32_t>(centred.rows, most_rows));
  for (std::uint32_t at = 0; at < chosen.size(); ++at)
    chosen[at] = centred.rows > most_rows ? random.below(centred.rows) : at;
  const Matrix sample = select_rows(centred, chosen);
  for (int round = 0; round < 40; ++round) {
    std::vector<double> next(width);
    for (std::uint32_t row = 0; row < sample.rows; ++row)
      add_multiple(next.data(), dot(axis.data(), sample.row(row).data(), width), sample.row(row).data(),
                   width);
    const double length = std::sqrt(dot(next.data(), next.data(), width));
    multiply_by(next.data(), length > 0 ? 1 / length : 0, width);
    axis = std::move(next);
  }
  std::vector<double> scores(centred.rows);
  for (std::uint32_t row = 0; row < centred.rows; ++row) {
    scores[row] = dot(axis.data(), centred.row(row).data(), width);
    add_multiple(centred.row(row).data(), -scores[row], axis.data(), width);
  }
  return scores;
}

}  // namespace

Positions group_layout(const Graph& graph, std::span<const GroupId> groups) {
  constexpr double spacing = 0.42;
  const NodeLists members = group_members(groups);
  std::vector<float> radii(members.size());
  for (std::size_t group = 0; group < members.size(); ++group) {
    radii[group] = static_cast<float>(1.15 * spacing * std::sqrt(members[group].size()) + 0.3);
  }
  const std::vector<Point> centres = pack_discs(radii);
  Positions positions(groups.size());
  for (std::size_t group = 0; group < members.size(); ++group) {
    std::vector<NodeId> nodes(members[group].begin(), members[group].end());
    std::ranges::stable_sort(nodes, std::greater(), [&](NodeId node) { return graph.degree(node); });
    for (NodeId rank = 0; rank < nodes.size(); ++rank) {  // A sunflower's spiral fills a disc evenly.
      const auto [x, y] = math::direction(rank / std::numbers::phi);
      const double distance = spacing * std::sqrt(rank + (nodes.size() > 1 ? 0.5 : 0));
      positions[nodes[rank]] = {centres[group].x + static_cast<float>(x * distance),
                                centres[group].y + static_cast<float>(y * distance)};
    }
  }
  return positions;
}

Positions embedding_layout(const Matrix& coordinates) {
  Matrix centred = coordinates;
  centre_columns(centred);
  double largest = 0;
  for (const double value : centred.values) largest = std::max(largest, std::abs(value));
  for (double& value : centred.values) value = largest > 0 ? value / largest : 0;
  const bool plane = centred.columns == 2;
  const std::vector<double> first = plane ? std::vector<double>() : take_principal_axis(centred);
  const std::vector<double> second = plane ? std::vector<double>() : take_principal_axis(centred);
  Positions positions(centred.rows);
  Random random(default_seed);
  for (std::uint32_t row = 0; row < centred.rows; ++row) {
    // Points on a line would hide each other, so they are scattered a little across it.
    const double y = plane ? centred(row, 1) : centred.columns > 2 ? second[row] : random.uniform(-0.1, 0.1);
    positions[row] = {static_cast<float>(plane ? centred(row, 0) : first[row]), static_cast<float>(-y)};
  }
  normalise(positions);
  return positions;
}

Positions default_layout(const Dataset& data, std::span<const GroupId> groups, const Context& context) {
  return data.kind == DataKind::points ? embedding_layout(data.points)
                                       : force_layout(data.graph, groups, context);
}

std::vector<float> flattened(std::span<const Point> points) {
  std::vector<float> coordinates;
  coordinates.reserve(2 * points.size());
  for (const Point point : points) coordinates.insert(coordinates.end(), {point.x, point.y});
  return coordinates;
}

Positions as_points(std::span<const float> coordinates) {
  Positions points(coordinates.size() / 2);
  for (std::size_t index = 0; index < points.size(); ++index)
    points[index] = {coordinates[2 * index], coordinates[2 * index + 1]};
  return points;
}

}  // namespace mesoscope
