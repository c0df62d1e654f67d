#pragma once

#include <utility>

#include "figure/arrange.hpp"

namespace mesoscope {

/// Draws one series into its panel's frame, tagging each shape with `scene.current` and its index.
void draw_series(Scene& scene, const Series& series, const Arrangement::Frame& frame,
                 const Presentation& presentation);

/// The values at the two ends of a heat map's colour ramp.
[[nodiscard]] std::pair<double, double> cell_range(const Matrix& cells);

/// For a value from 0 to 1. The highest is always the furthest from the paper's own colour.
[[nodiscard]] inline Colour heat_colour(double value, const Paper& paper) {
  return ramp_colour(is_dark(paper.background) ? 1 - value : value);
}

}  // namespace mesoscope
