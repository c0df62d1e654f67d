#pragma once

#include <optional>
#include <vector>

#include "figure/network.hpp"

namespace mesoscope {

/// The adjacency matrix, sorted by group and within each group by degree. In the camera's plane, the
/// cell of row r and column c is the unit square at (c, r). It keeps references to all that it is given.
class MatrixPicture {
 public:
  MatrixPicture(const Dataset& data, const Graph& graph, const NetworkStyle& style);

  [[nodiscard]] Camera overview(float width, float height) const;
  /// The row, and the column, of each node.
  [[nodiscard]] const std::vector<NodeId>& ranks() const { return ranks_; }
  /// The node of the row or column at a coordinate of the plane.
  [[nodiscard]] std::optional<NodeId> node_at(float coordinate) const;
  /// How strongly one edge marks its pixel: less, where many share one.
  [[nodiscard]] float cell_opacity(const Camera& camera) const;

  /// Takes a pass over the edges.
  void draw_cells(Scene& scene, const Camera& camera) const;
  /// The groups' boundaries and colour bars, and names if the rows are high enough.
  void draw_frame(Scene& scene, const Camera& camera) const;
  /// All that the camera sees, with a legend beside it.
  [[nodiscard]] Scene scene(const Camera& camera) const;

 private:
  const Dataset& data_;
  const Graph& graph_;
  const NetworkStyle& style_;
  NodeLists blocks_;
  std::vector<NodeId> ranks_;
};

}  // namespace mesoscope
