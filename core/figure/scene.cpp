#include "figure/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/math.hpp"

namespace mesoscope {
namespace {

float distance(Point a, Point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

Point between(Point from, Point to, float share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

bool strip_contains(std::span<const Point> sides, Point point) {
  for (std::size_t at = 0; at + 3 < sides.size(); at += 2) {
    if (point.x < sides[at].x || point.x >= sides[at + 2].x) continue;
    const float share = (point.x - sides[at].x) / (sides[at + 2].x - sides[at].x);
    return (point.y - between(sides[at], sides[at + 2], share).y) *
               (point.y - between(sides[at + 1], sides[at + 3], share).y) <=
           0;
  }
  return false;
}

/// In ems, for one byte of UTF-8: a character's first byte carries its whole width.
float byte_width(char byte) {
  const auto code = static_cast<std::uint8_t>(byte);
  if (code >= 0xe3) return 1;  // CJK and emoji.
  if (code >= 0x80) return code >= 0xc0 ? 0.62F : 0;
  if (std::string_view(" .,:;'!|iljI").find(byte) != std::string_view::npos) return 0.27F;
  if (std::string_view("ftr()-1/").find(byte) != std::string_view::npos) return 0.39F;
  if (std::string_view("mwMW%@").find(byte) != std::string_view::npos) return 0.89F;
  if (byte >= 'A' && byte <= 'Z') return 0.68F;
  return byte >= 'a' ? 0.58F : 0.62F;
}

}  // namespace

void Scene::add(Shape::Kind kind, std::span<const Point> path, Colour colour, float size) {
  shapes.push_back({.kind = kind,
                    .colour = colour,
                    .size = size,
                    .first = static_cast<std::uint32_t>(points.size()),
                    .count = static_cast<std::uint32_t>(path.size()),
                    .mark = current});
  points.insert(points.end(), path.begin(), path.end());
}

void Scene::circle(Point centre, float radius, Colour colour) {
  add(Shape::Kind::circle, std::array{centre}, colour, radius);
}

void Scene::wedge(Point centre, float radius, double from, double to, Colour colour) {
  std::vector<Point> path = {centre};
  const int steps = 1 + static_cast<int>((to - from) * 32);
  for (int step = 0; step <= steps; ++step) {
    const auto [cosine, sine] = math::direction(from + (to - from) * step / steps);
    path.push_back(
        {centre.x + radius * static_cast<float>(sine), centre.y - radius * static_cast<float>(cosine)});
  }
  add(Shape::Kind::fan, path, colour, radius);
}

void Scene::rectangle(Box box, Colour colour) {
  const auto [left, right] = std::minmax(box.left, box.right);
  const auto [top, bottom] = std::minmax(box.top, box.bottom);
  add(Shape::Kind::rectangle, std::array{Point{left, top}, Point{right, bottom}}, colour);
}

void Scene::line(Point from, Point to, Colour colour, float line_width) {
  add(Shape::Kind::line, std::array{from, to}, colour, line_width);
}

void Scene::dashed_line(std::span<const Point> path, Colour colour, float line_width) {
  constexpr float dash = 5;
  constexpr float period = 9;
  float phase = 0;
  for (std::size_t at = 1; at < path.size(); ++at) {
    const float length = distance(path[at - 1], path[at]);
    for (int index = 0; static_cast<float>(index) * period - phase < length; ++index) {
      const float start = static_cast<float>(index) * period - phase;
      if (start + dash <= 0 || length == 0) continue;
      line(between(path[at - 1], path[at], std::max(start, 0.0F) / length),
           between(path[at - 1], path[at], std::min(start + dash, length) / length), colour, line_width);
    }
    phase = std::fmod(phase + length, period);
  }
}

void Scene::text(Point at, std::string_view content, TextStyle style) {
  if (content.empty()) return;
  add(Shape::Kind::text, std::array{at}, style.colour, style.size);
  shapes.back().text = static_cast<std::uint32_t>(texts.size());
  texts.push_back({std::string(content), style});
}

MarkRef Scene::mark_at(Point point) const {
  MarkRef nearest;
  float reach = 6;
  for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
    if (shape->mark.index < 0) continue;
    const std::span<const Point> path = points_of(*shape);
    if (shape->kind == Shape::Kind::circle || shape->kind == Shape::Kind::fan) {
      const float gap = distance(path[0], point) - shape->size;
      if (gap <= 0) return shape->mark;
      if (gap < reach) std::tie(reach, nearest) = std::pair(gap, shape->mark);
    } else if (nearest.index < 0 && shape->kind == Shape::Kind::rectangle) {
      if (Box{path[0].x, path[0].y, path[1].x, path[1].y}.contains(point)) return shape->mark;
    } else if (nearest.index < 0 && shape->kind == Shape::Kind::strip && strip_contains(path, point)) {
      return shape->mark;
    }
  }
  return nearest;
}

float text_width(std::string_view text, float size) {
  float ems = 0;
  for (const char byte : text) ems += byte_width(byte);
  return ems * size;
}

std::string shortened(std::string_view text, float size, float width) {
  if (text_width(text, size) <= width) return std::string(text);
  std::size_t length = 0;
  float room = width / size - 0.9F;
  for (; length < text.size() && byte_width(text[length]) <= std::max(room, 0.0F); ++length)
    room -= byte_width(text[length]);
  return std::string(text.substr(0, length)) + "…";
}

std::vector<std::string> wrapped(std::string_view text, float size, float width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::size_t end = std::min(text.find(' '), text.size());
    while (end < text.size()) {
      const std::size_t further = std::min(text.find(' ', end + 1), text.size());
      if (text_width(text.substr(0, further), size) > width) break;
      end = further;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace mesoscope
