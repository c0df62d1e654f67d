#pragma once

#include <algorithm>
#include <span>

#include "figure/scene.hpp"

namespace mesoscope {

[[nodiscard]] inline float squared_distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

[[nodiscard]] inline Box around(Point centre, float reach) {
  return {centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach};
}

[[nodiscard]] inline Box joined(const Box& a, const Box& b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

[[nodiscard]] inline Box bounds_of(std::span<const Point> points) {
  if (points.empty()) return {};
  Box bounds = {points[0].x, points[0].y, points[0].x, points[0].y};
  for (const Point point : points) bounds = joined(bounds, {point.x, point.y, point.x, point.y});
  return bounds;
}

/// Which part of a plane is shown in a picture of some size.
struct Camera {
  double x = 0, y = 0;  ///< The point in the middle of the picture.
  double scale = 1;     ///< Pixels a unit.
  float width = 0, height = 0;
  MESOSCOPE_FIELDS(x, y, scale, width, height)
  bool operator==(const Camera&) const = default;

  Point to_picture(Point place) const {
    return {static_cast<float>((place.x - x) * scale + width / 2),
            static_cast<float>((place.y - y) * scale + height / 2)};
  }
  Point to_plane(Point pixel) const {
    return {static_cast<float>((pixel.x - width / 2) / scale + x),
            static_cast<float>((pixel.y - height / 2) / scale + y)};
  }
  /// What is in view, and `margin` pixels beyond.
  Box view(float margin = 0) const {
    const Point first = to_plane({-margin, -margin});
    const Point last = to_plane({width + margin, height + margin});
    return {first.x, first.y, last.x, last.y};
  }
  /// Shows all of `bounds`, with `margin` pixels to spare, at no more than `most_scale`.
  void fit(Box bounds, float margin, double most_scale) {
    x = bounds.centre().x;
    y = bounds.centre().y;
    const auto room = [&](float pixels, float units) {
      return std::max(pixels - 2.0 * margin, 10.0) / std::max(units, 1e-6F);
    };
    scale = std::min({room(width, bounds.width()), room(height, bounds.height()), most_scale});
  }
  /// Changes the scale, and keeps what is at `pixel` there.
  void zoom_to(double new_scale, Point pixel) {
    x += (pixel.x - width / 2) * (1 / scale - 1 / new_scale);
    y += (pixel.y - height / 2) * (1 / scale - 1 / new_scale);
    scale = new_scale;
  }
};

}  // namespace mesoscope
