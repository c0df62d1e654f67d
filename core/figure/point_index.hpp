#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "figure/scene.hpp"

namespace mesoscope {

/// A quadtree in which each cell keeps its most important point and hands the rest down. A question
/// costs in proportion to its answer, however many points there are.
class PointIndex {
 public:
  PointIndex() = default;
  /// `order` lists the points to index, most important first.
  PointIndex(std::span<const Point> places, std::span<const NodeId> order);

  [[nodiscard]] const Box& bounds() const { return bounds_; }
  /// Up to `limit` of the points in `area`, most important first. Of those that share a cell smaller
  /// than `least_cell`, only the first is given.
  [[nodiscard]] std::vector<NodeId> within(Box area, std::size_t limit, float least_cell = 0) const;
  /// The point nearest to `place`, if one is within `reach`.
  [[nodiscard]] std::optional<NodeId> nearest(Point place, float reach) const;

 private:
  struct Cell {
    Point place;
    NodeId node;
    std::array<std::uint32_t, 4> children;  ///< 0 for none. A cell's number is its rank.
  };
  void search(std::uint32_t cell, const Box& box, Point place, float& reach,
              std::optional<NodeId>& best) const;

  std::vector<Cell> cells_;
  Box bounds_, square_;
};

}  // namespace mesoscope
