#include "figure/png.hpp"

#include <utf8proc.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include "base/error.hpp"
#include "figure/canvas.hpp"
#include "figure/typeface.hpp"

namespace {

/// zlib packs better than stb's own deflate, and sooner. stb frees what this returns.
unsigned char* deflated(unsigned char* bytes, int size, int* packed_size, int) {
  uLongf room = compressBound(size);
  auto* packed = static_cast<unsigned char*>(std::malloc(room));
  if (packed != nullptr && compress2(packed, &room, bytes, size, 3) != Z_OK) {
    std::free(packed);
    return nullptr;
  }
  *packed_size = static_cast<int>(room);
  return packed;
}

}  // namespace

#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflated
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace mesoscope {
namespace {

/// Sets texts in the two fonts, drawing each character once.
class Typesetter {
 public:
  struct Placed {
    const GlyphBitmap* bitmap;
    int x, y;
  };

  explicit Typesetter(const PngStyle& style)
      : style_(style),
        regular_(style.regular_font),
        bold_(style.bold_font.empty() ? style.regular_font : style.bold_font) {
    if (!regular_.glyph(' ', 10)) throw UsageError("A picture needs a TrueType font.");
  }

  /// `at` is in the picture's pixels, at half the height of the line.
  std::vector<Placed> set(const Scene::Text& text, Point at) {
    const TextStyle& look = text.style;
    const float size = std::clamp(look.size * style_.scale, 1.0F, 1000.0F);
    std::vector<std::pair<char32_t, float>> pens;
    float pen = 0;
    for (std::string_view rest = text.content; !rest.empty();) {
      utf8proc_int32_t code = 0;
      const auto length =
          utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest), &code);
      rest.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
      code = length < 1 ? 0xfffd : std::max<utf8proc_int32_t>(code, ' ');
      pens.emplace_back(code, pen);
      pen += glyph(code, size, look.bold, 0).advance;
    }
    const float start = (look.upright ? -at.y : at.x) - pen * static_cast<float>(look.align) / 2;
    const auto baseline = static_cast<int>(std::lround((look.upright ? at.x : at.y) + 0.36F * size));
    std::vector<Placed> placed;
    for (const auto& [code, offset] : pens) {
      const float whole = std::floor(start + offset);
      const GlyphBitmap& bitmap =
          glyph(code, size, look.bold, static_cast<int>(shifts * (start + offset - whole)));
      placed.push_back(look.upright ? Placed{&bitmap, baseline, -static_cast<int>(whole)}
                                    : Placed{&bitmap, static_cast<int>(whole), baseline});
    }
    return placed;
  }

 private:
  static constexpr int shifts = 4;  ///< The places within a pixel at which a character can begin.

  const GlyphBitmap& glyph(char32_t code, float size, bool bold, int shift) {
    const auto [entry, is_new] = glyphs_.try_emplace({code, size, bold, shift});
    if (!is_new) return entry->second;
    std::optional<GlyphBitmap> own =
        (bold ? bold_ : regular_).glyph(code, size, 1, static_cast<float>(shift) / shifts);
    return entry->second = own ? std::move(*own) : stand_in(code, size, bold);
  }

  GlyphBitmap stand_in(char32_t code, float size, bool bold) const {
    const std::optional<GlyphBitmap> given =
        style_.missing_glyph ? style_.missing_glyph(code, size, bold) : std::nullopt;
    if (given && given->width >= 0 && given->height >= 0 &&
        given->coverage.size() == static_cast<std::size_t>(given->width) * given->height)
      return *given;
    if (utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)) == 0) return {};
    GlyphBitmap box{.width = static_cast<int>(0.45F * size) + 1,
                    .height = static_cast<int>(0.7F * size) + 1,
                    .left = static_cast<int>(0.08F * size),
                    .advance = 0.62F * size};
    box.top = -box.height;
    for (int y = 0; y < box.height; ++y) {
      for (int x = 0; x < box.width; ++x)
        box.coverage.push_back(x == 0 || y == 0 || x + 1 == box.width || y + 1 == box.height ? 255 : 0);
    }
    return box;
  }

  const PngStyle& style_;
  Typeface regular_, bold_;
  std::map<std::tuple<char32_t, float, bool, int>, GlyphBitmap> glyphs_;
};

/// A scene in the picture's pixels, with the rows that each shape reaches.
class Painter {
 public:
  Painter(const Scene& scene, const PngStyle& style)
      : scene_(scene), scale_(style.scale), typesetter_(style), texts_(scene.texts.size()) {
    constexpr float far = 1e7F;  // Anything further off, or not a number, is brought in to here.
    const auto near = [&](float place) { return std::min(far, std::max(-far, place * scale_)); };
    for (const Point point : scene.points) points_.push_back({near(point.x), near(point.y)});
    for (const Shape& shape : scene.shapes) {
      auto& [top, bottom] = reaches_.emplace_back(far, -far);
      if (shape.colour.alpha == 0 || shape.count == 0 || !std::isfinite(shape.size)) continue;
      for (const Point point : points_of(shape))
        top = std::min(top, point.y), bottom = std::max(bottom, point.y);
      if (shape.kind == Shape::Kind::text) {
        texts_[shape.text] = typesetter_.set(scene.texts[shape.text], points_[shape.first]);
        for (const auto& placed : texts_[shape.text])
          top = std::min(top, static_cast<float>(placed.y)),
          bottom = std::max(bottom, static_cast<float>(placed.y));
      }
      const float margin = (shape.kind == Shape::Kind::text ? 2 : 1) * shape.size * scale_ + 2;
      top -= margin;
      bottom += margin;
    }
  }

  void paint(Canvas& canvas, int top, int height) {
    canvas.start(top, height, scene_.background);
    for (std::size_t index = 0; index < reaches_.size(); ++index) {
      if (reaches_[index].first < static_cast<float>(top + height) &&
          reaches_[index].second > static_cast<float>(top))
        paint(canvas, scene_.shapes[index]);
    }
  }

 private:
  std::span<const Point> points_of(const Shape& shape) const {
    return std::span(points_).subspan(shape.first, shape.count);
  }

  void paint(Canvas& canvas, const Shape& shape) {
    const std::span<const Point> points = points_of(shape);
    const float size = shape.size * scale_;
    switch (shape.kind) {
      case Shape::Kind::circle:
        return canvas.circle(points[0], size, shape.colour);
      case Shape::Kind::rectangle:
        return canvas.rectangle({points[0].x, points[0].y, points[1].x, points[1].y}, shape.colour);
      case Shape::Kind::line:
        for (std::size_t at = 1; at < points.size(); ++at) {
          canvas.line(points[at - 1], points[at], size, shape.colour);
          if (at > 1 && shape.colour.alpha == 255) canvas.circle(points[at - 1], size / 2, shape.colour);
        }
        return;
      case Shape::Kind::fan:
        return canvas.polygon(points, shape.colour);
      case Shape::Kind::strip:
        outline_.clear();
        for (std::size_t at = 0; at < points.size(); at += 2) outline_.push_back(points[at]);
        for (std::size_t end = points.size() / 2; end > 0; --end) outline_.push_back(points[2 * end - 1]);
        return canvas.polygon(outline_, shape.colour);
      case Shape::Kind::text:
        for (const auto& [bitmap, x, y] : texts_[shape.text])
          canvas.glyph(*bitmap, x, y, scene_.texts[shape.text].style.upright, shape.colour);
    }
  }

  const Scene& scene_;
  float scale_;
  Typesetter typesetter_;
  std::vector<std::vector<Typesetter::Placed>> texts_;
  std::vector<Point> points_, outline_;
  std::vector<std::pair<float, float>> reaches_;
};

}  // namespace

std::string to_png(const Scene& scene, const PngStyle& style) {
  const float wide = std::max(std::round(scene.width * style.scale), 1.0F);
  const float high = std::max(std::round(scene.height * style.scale), 1.0F);
  if (!(wide * high <= 1e8F && wide <= 1e5F))
    throw UsageError("A PNG picture can have at most 100 million pixels. Choose a smaller size.");
  const auto width = static_cast<int>(wide);
  const auto height = static_cast<int>(high);
  const std::size_t stride = 3 * static_cast<std::size_t>(width);
  std::vector<std::uint8_t> pixels(stride * height);
  Painter painter(scene, style);
  Canvas canvas(width);
  for (int top = 0; top < height; top += Canvas::band_height) {
    const int rows = std::min(Canvas::band_height, height - top);
    painter.paint(canvas, top, rows);
    canvas.copy_to(std::span(pixels).subspan(stride * top, stride * rows));
  }
  std::string bytes;
  const auto keep = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(keep, &bytes, width, height, 3, pixels.data(), 0) == 0) throw std::bad_alloc();
  return bytes;
}

}  // namespace mesoscope
