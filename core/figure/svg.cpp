#include "figure/svg.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/text_builder.hpp"

namespace mesoscope {
namespace {

double rounded(double value) { return std::round(value * 100) / 100; }

class SvgWriter {
 public:
  explicit SvgWriter(const Scene& scene) : scene_(scene) {}

  std::string write() && {
    svg_.add(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img")");
    attribute("width", scene_.width);
    attribute("height", scene_.height);
    svg_.add(" viewBox=\"0 0 ", rounded(scene_.width), ' ', rounded(scene_.height),
             R"(" font-family="Inter, Helvetica, Arial, sans-serif" fill="none" stroke-linejoin="round">)",
             "\n<title>", escape_markup(scene_.title), "</title>\n", R"(<rect width="100%" height="100%")");
    paint("fill", scene_.background);
    svg_.add("/>\n");
    for (const Shape& shape : scene_.shapes) {
      if (shape.colour.alpha > 0) element(shape);
    }
    svg_.add("</svg>\n");
    return std::move(svg_).finish();
  }

 private:
  void attribute(std::string_view name, double value) { svg_.add(' ', name, "=\"", rounded(value), '"'); }

  /// `role` is fill or stroke.
  void paint(std::string_view role, Colour colour) {
    const auto high = [](int channel) { return "0123456789abcdef"[channel / 16]; };
    const auto low = [&](int channel) { return high(channel % 16 * 16); };
    svg_.add(' ', role, "=\"#", high(colour.red), low(colour.red), high(colour.green), low(colour.green),
             high(colour.blue), low(colour.blue), '"');
    if (colour.alpha < 255) svg_.add(' ', role, "-opacity=\"", rounded(colour.alpha / 255.0), '"');
  }

  void point_list(std::span<const Point> points, bool two_sided) {
    svg_.add(" points=\"");
    const auto add = [&](Point point) { svg_.add(rounded(point.x), ',', rounded(point.y), ' '); };
    for (std::size_t at = 0; at < points.size(); at += two_sided ? 2 : 1) add(points[at]);
    for (std::size_t end = points.size(); two_sided && end >= 2; end -= 2) add(points[end - 1]);
    svg_.back() = '"';
  }

  void text_element(const Scene::Text& text, Point at) {
    const TextStyle& style = text.style;
    svg_.add("<text");
    attribute("x", at.x);
    attribute("y", at.y + 0.36 * style.size);
    attribute("font-size", style.size);
    paint("fill", style.colour);
    if (style.align != Align::left)
      svg_.add(" text-anchor=\"", style.align == Align::right ? "end" : "middle", '"');
    if (style.bold) svg_.add(" font-weight=\"600\"");
    if (style.upright) svg_.add(" transform=\"rotate(-90 ", rounded(at.x), ' ', rounded(at.y), ")\"");
    svg_.add('>', escape_markup(text.content), "</text>\n");
  }

  void element(const Shape& shape) {
    const std::span<const Point> points = scene_.points_of(shape);
    switch (shape.kind) {
      case Shape::Kind::text:
        return text_element(scene_.texts[shape.text], points[0]);
      case Shape::Kind::circle:
        svg_.add("<circle cx=\"", rounded(points[0].x), "\" cy=\"", rounded(points[0].y), "\" r=\"",
                 rounded(shape.size), '"');
        break;
      case Shape::Kind::rectangle:
        svg_.add("<rect x=\"", rounded(points[0].x), "\" y=\"", rounded(points[0].y), "\" width=\"",
                 rounded(points[1].x - points[0].x), "\" height=\"", rounded(points[1].y - points[0].y), '"');
        break;
      default:
        svg_.add(shape.kind == Shape::Kind::line ? "<polyline" : "<polygon");
        point_list(points, shape.kind == Shape::Kind::strip);
    }
    paint(shape.kind == Shape::Kind::line ? "stroke" : "fill", shape.colour);
    if (shape.kind == Shape::Kind::line) attribute("stroke-width", shape.size);
    svg_.add("/>\n");
  }

  const Scene& scene_;
  TextBuilder svg_;
};

bool is_markup(char letter) {
  return letter == '&' || letter == '<' || letter == '>' || letter == '"' || letter == '\'' ||
         static_cast<std::uint8_t>(letter) < ' ';
}

}  // namespace

std::string to_svg(const Scene& scene) { return SvgWriter(scene).write(); }

std::string escape_markup(std::string_view text) {
  if (std::ranges::none_of(text, is_markup)) return std::string(text);
  std::string escaped;
  for (const char letter : text) {
    if (!is_markup(letter)) {
      escaped += letter;
    } else if (letter >= ' ' || letter == '\t' || letter == '\n' || letter == '\r') {
      escaped += concat("&#", static_cast<int>(letter), ';');
    } else {
      escaped += "\uFFFD";
    }
  }
  return escaped;
}

}  // namespace mesoscope
