#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "figure/png.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {

/// A few rows of a picture, on which shapes are painted with smooth edges. Painting a picture band by
/// band keeps its pixels in the processor's cache, and lets them be floats, so that faint lines add up.
class Canvas {
 public:
  static constexpr int band_height = 32;

  explicit Canvas(int width);
  /// Moves on to the rows from `top`, and clears them.
  void start(int top, int height, Colour background);
  /// Red, green and blue for each of its pixels.
  void copy_to(std::span<std::uint8_t> bytes) const;

  void circle(Point centre, float radius, Colour colour);
  void rectangle(Box box, Colour colour);
  void line(Point from, Point to, float line_width, Colour colour);
  void polygon(std::span<const Point> corners, Colour colour);
  /// With its pen at a pixel. `upright` turns it to read from bottom to top.
  void glyph(const GlyphBitmap& bitmap, int x, int y, bool upright, Colour colour);

 private:
  using Pixel = FourFloats;
  struct Run {
    int begin, end;
  };
  /// The rows or the columns that an interval touches.
  [[nodiscard]] Run rows(float low, float high) const;
  [[nodiscard]] Run columns(float low, float high) const;
  Pixel* row(int y) { return pixels_.data() + static_cast<std::size_t>(y - top_) * width_; }
  static Pixel ink(Colour colour);

  int width_, top_ = 0, bottom_ = 0;
  std::vector<Pixel> pixels_;
  std::vector<float> coverage_;
};

}  // namespace mesoscope
