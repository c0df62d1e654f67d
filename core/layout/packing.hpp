#pragma once

#include <span>
#include <vector>

#include "figure/scene.hpp"

namespace mesoscope {

/// Centres for discs that do not overlap: the largest in the middle, the rest in rings around it.
[[nodiscard]] std::vector<Point> pack_discs(std::span<const float> radii);
/// Centres the points on the origin, and scales them to about one unit of area each.
void normalise(std::span<Point> places);
/// Nudges apart the points that are nearer than `least`.
void separate(std::span<Point> places, float least);

}  // namespace mesoscope
