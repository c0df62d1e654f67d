#pragma once

#include <utility>

#include "figure/arrange.hpp"

namespace mesoscope {

/// Draws one series into its panel's frame, tagging each shape with `scene.current` and its index.
void draw_series(Scene& scene, const Series& series, const Arrangement::Frame& frame,
                 const Presentation& presentation);

/// The values at the two ends of a heat map's colour ramp.
[[nodiscard]] std::pair<double, double> cell_range(const Matrix& cells);

}  // namespace mesoscope
