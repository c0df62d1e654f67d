#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "figure/scene.hpp"

namespace mesoscope {

/// The push on each body from all the others, which falls off as mass / distance. Far bodies are taken
/// in lumps (Barnes and Hut, doi:10.1038/324446a0), and the bodies of one leaf share one list of
/// lumps (Barnes, doi:10.1016/0021-9991(90)90232-P), so that the inner loop runs four at a time.
class Repulsion {
 public:
  /// Sets `fields[i]` to the force on a unit mass at body i.
  void compute(std::span<const Point> places, std::span<const float> masses, std::span<Point> fields,
               const Context& context);

 private:
  struct Body {
    Point place;
    float mass;
  };
  struct Cell {
    Body lump;
    Box bounds;
    std::uint32_t first, last;  ///< Its run of `bodies_`.
    std::uint32_t next;         ///< The cell after its descendants, which follow it directly.
  };
  void sort_bodies(std::span<const Point> places, std::span<const float> masses);
  void add_cell(std::uint32_t first, std::uint32_t last);
  void push_leaf(const Cell& leaf, std::vector<Body>& sources, std::span<Point> fields) const;

  std::vector<std::uint64_t> keys_, spare_;  ///< A position along the Z-order curve, then the body's number.
  std::vector<Body> bodies_;
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> leaves_;
};

}  // namespace mesoscope
