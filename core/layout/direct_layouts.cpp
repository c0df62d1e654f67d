// Layouts that need no forces.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/math.hpp"
#include "layout/layout.hpp"
#include "layout/packing.hpp"

namespace mesoscope {
namespace {

/// Returns the rows' scores along their principal axis, and takes that part out of them. The axis comes
/// from power iteration, which is exact enough for a picture.
std::vector<double> take_principal_axis(Matrix& centred) {
  Random random(default_seed);
  std::vector<double> axis(centred.columns);
  for (double& value : axis) value = random.normal();
  std::vector<double> scores(centred.rows);
  for (int round = 0; round < 40; ++round) {
    const double length = std::sqrt(std::inner_product(axis.begin(), axis.end(), axis.begin(), 0.0));
    std::vector<double> next(axis.size());
    for (std::uint32_t row = 0; row < centred.rows && length > 0; ++row) {
      scores[row] = std::inner_product(axis.begin(), axis.end(), centred.row(row).begin(), 0.0) / length;
      for (std::uint32_t column = 0; column < centred.columns; ++column) {
        next[column] += scores[row] * centred(row, column);
        if (round == 39) centred(row, column) -= scores[row] * axis[column] / length;
      }
    }
    axis = std::move(next);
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
  double largest = 0;
  for (std::uint32_t column = 0; column < centred.columns; ++column) {
    double mean = 0;
    for (std::uint32_t row = 0; row < centred.rows; ++row) mean += centred(row, column) / centred.rows;
    for (std::uint32_t row = 0; row < centred.rows; ++row)
      largest = std::max(largest, std::abs(centred(row, column) -= mean));
  }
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
