#pragma once

#include <vector>

#include "figure/camera.hpp"
#include "ui/kit/widgets.hpp"

namespace mesoscope::ui {

/// The pointer over a picture, in the picture's own pixels.
struct Canvas {
  /// Fills `area` of the current window, and clips what is drawn to it while it lives.
  Canvas(std::string_view label, Box area);
  ~Canvas();
  Canvas(const Canvas&) = delete;

  /// Wheel, pinch and keys move the camera, and so does a drag if `pans`. True if it moved.
  bool steer(Camera& camera, bool pans, double least_scale, double most_scale) const;
  /// Shades the outline that a drag has drawn.
  void shade(std::span<const Point> outline) const;
  /// The corners of the box between the press and the pointer.
  [[nodiscard]] std::vector<Point> dragged_box() const;

  ImVec2 origin;
  float width, height;
  Point pointer, press;
  bool hovered, focused;
  bool began;     ///< The button has just gone down here.
  bool dragging;  ///< It is down, and has moved.
  bool clicked;   ///< It came up without having moved.
  bool dropped;   ///< It came up after a drag.
  bool adding;    ///< Shift, Ctrl or Cmd is held.
  float slack;    ///< How far off a press may be: more for a finger.
};

[[nodiscard]] bool encloses(std::span<const Point> outline, Point point);

/// Buttons to zoom and to fit, in a corner of `area`. Returns true if the view is to be fitted.
bool zoom_buttons(Box area, Camera& camera, double least_scale, double most_scale);

}  // namespace mesoscope::ui
