#include "figure/svg.hpp"

#include <cmath>

#include "base/text.hpp"

namespace mesoscope {
namespace {

std::string number(double value) { return exact_number(std::round(value * 100) / 100); }

std::string attribute(std::string_view name, double value) {
  return concat(' ', name, "=\"", number(value), '"');
}

/// `role` is fill or stroke.
std::string paint(std::string_view role, Colour colour) {
  std::string text = concat(' ', role, "=\"#");
  for (const int channel : {colour.red, colour.green, colour.blue}) {
    for (const int digit : {channel / 16, channel % 16}) text += "0123456789abcdef"[digit];
  }
  return concat(text, '"',
                colour.alpha == 255 ? "" : attribute(concat(role, "-opacity"), colour.alpha / 255.0));
}

std::string point_list(std::span<const Point> points, bool two_sided) {
  std::string text = " points=\"";
  const auto add = [&](Point point) { text += concat(number(point.x), ',', number(point.y), ' '); };
  for (std::size_t at = 0; at < points.size(); at += two_sided ? 2 : 1) add(points[at]);
  for (std::size_t end = points.size(); two_sided && end >= 2; end -= 2) add(points[end - 1]);
  text.back() = '"';
  return text;
}

std::string text_element(const Scene::Text& text, Point at) {
  const TextStyle& style = text.style;
  std::string element = concat("<text", attribute("x", at.x), attribute("y", at.y + 0.36 * style.size),
                               attribute("font-size", style.size), paint("fill", style.colour));
  if (style.align != Align::left)
    element += concat(" text-anchor=\"", style.align == Align::right ? "end" : "middle", '"');
  if (style.bold) element += " font-weight=\"600\"";
  if (style.upright) element += concat(" transform=\"rotate(-90 ", number(at.x), ' ', number(at.y), ")\"");
  return concat(element, '>', escape_markup(text.content), "</text>");
}

std::string element(const Scene& scene, const Shape& shape) {
  const std::span<const Point> points = scene.points_of(shape);
  switch (shape.kind) {
    case Shape::Kind::circle:
      return concat("<circle", attribute("cx", points[0].x), attribute("cy", points[0].y),
                    attribute("r", shape.size), paint("fill", shape.colour), "/>");
    case Shape::Kind::rectangle:
      return concat("<rect", attribute("x", points[0].x), attribute("y", points[0].y),
                    attribute("width", points[1].x - points[0].x),
                    attribute("height", points[1].y - points[0].y), paint("fill", shape.colour), "/>");
    case Shape::Kind::line:
      return concat("<polyline", point_list(points, false), paint("stroke", shape.colour),
                    attribute("stroke-width", shape.size), "/>");
    case Shape::Kind::text:
      return text_element(scene.texts[shape.text], points[0]);
    default:
      return concat("<polygon", point_list(points, shape.kind == Shape::Kind::strip),
                    paint("fill", shape.colour), "/>");
  }
}

}  // namespace

std::string to_svg(const Scene& scene) {
  std::string svg = concat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img")", attribute("width", scene.width),
      attribute("height", scene.height), " viewBox=\"0 0 ", number(scene.width), ' ', number(scene.height),
      R"(" font-family="Inter, Helvetica, Arial, sans-serif" fill="none" stroke-linejoin="round">)",
      "\n<title>", escape_markup(scene.title), "</title>\n", R"(<rect width="100%" height="100%")",
      paint("fill", scene.background), "/>\n");
  for (const Shape& shape : scene.shapes) {
    if (shape.colour.alpha > 0) svg += concat(element(scene, shape), '\n');
  }
  return svg + "</svg>\n";
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("&<>\"'\t\n\r").find(letter) != std::string_view::npos) {
      escaped += concat("&#", static_cast<int>(letter), ';');
    } else if (static_cast<std::uint8_t>(letter) < 0x20) {
      escaped += "\uFFFD";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

}  // namespace mesoscope
