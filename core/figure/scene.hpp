#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "figure/colour.hpp"

namespace mesoscope {

/// In pixels, from the top left.
struct Point {
  float x = 0, y = 0;
};

struct Box {
  float left = 0, top = 0, right = 0, bottom = 0;

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool contains(Point point) const {
    return point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
  }
  bool overlaps(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
};

/// Which mark of a figure a shape draws. A legend entry has a group and no series.
struct MarkRef {
  std::int32_t panel = -1;
  std::int32_t series = -1;
  std::int32_t index = -1;

  bool operator==(const MarkRef&) const = default;
  bool is_legend() const { return series < 0 && index >= 0; }
};

enum class Align { left, centre, right };

struct TextStyle {
  float size = 12;
  Colour colour;
  Align align = Align::left;
  bool bold = false;
  bool upright = false;  ///< Turned to read from bottom to top.
};

struct Shape {
  enum class Kind : std::uint8_t {
    circle,     ///< One point, the centre; `size` is the radius.
    rectangle,  ///< Two corners.
    line,       ///< A path; `size` is its width.
    fan,        ///< A filled polygon, all of which can be seen from its first point.
    strip,      ///< A filled band: its points alternate between the two sides.
    text,       ///< One point, at half the height of the line; `text` indexes the scene's texts.
  };
  Kind kind;
  Colour colour;
  float size = 0;
  std::uint32_t first = 0, count = 0;  ///< Its run of the scene's points.
  std::uint32_t text = 0;
  MarkRef mark;
};

/// A picture as plain shapes in drawing order: all that a painter needs to know.
struct Scene {
  struct Text {
    std::string content;
    TextStyle style;
  };
  float width = 0, height = 0;
  Colour background;
  std::string title;  ///< For screen readers; it is not drawn.
  std::vector<Shape> shapes;
  std::vector<Point> points;
  std::vector<Text> texts;
  MarkRef current;  ///< Given to the shapes that are added next.

  std::span<const Point> points_of(const Shape& shape) const {
    return std::span(points).subspan(shape.first, shape.count);
  }

  void add(Shape::Kind kind, std::span<const Point> path, Colour colour, float size = 0);
  void circle(Point centre, float radius, Colour colour);
  /// A slice of a pie, clockwise from the top, in whole turns.
  void wedge(Point centre, float radius, double from, double to, Colour colour);
  void rectangle(Box box, Colour colour);
  void line(Point from, Point to, Colour colour, float line_width = 1);
  void dashed_line(std::span<const Point> path, Colour colour, float line_width = 1);
  void text(Point at, std::string_view content, TextStyle style);

  /// The topmost mark at a point, or else the nearest dot within a few pixels.
  [[nodiscard]] MarkRef mark_at(Point point) const;
};

/// About how wide the project's font draws a text. Every painter lays out by this one estimate.
[[nodiscard]] float text_width(std::string_view text, float size);
/// Cut to a width, ending in an ellipsis if it had to be.
[[nodiscard]] std::string shortened(std::string_view text, float size, float width);
/// Broken into lines at spaces.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, float size, float width);

}  // namespace mesoscope
