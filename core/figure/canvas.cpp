#include "figure/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace mesoscope {
namespace {

float share(float amount) { return std::min(std::max(amount, 0.0F), 1.0F); }
float opacity_of(Colour colour) { return static_cast<float>(colour.alpha) / 255; }
/// How much of the pixel that begins at `at` lies between `low` and `high`.
float overlap(int at, float low, float high) {
  return share(std::min(high, static_cast<float>(at + 1)) - std::max(low, static_cast<float>(at)));
}
FourFloats most(FourFloats first, FourFloats second) { return second < first ? first : second; }
FourFloats least(FourFloats first, FourFloats second) { return second < first ? second : first; }
int clamped(float value, int low, int high) {
  return static_cast<int>(std::min(static_cast<float>(high), std::max(static_cast<float>(low), value)));
}

}  // namespace

Canvas::Canvas(int width)
    : width_(width), pixels_(static_cast<std::size_t>(width) * band_height), coverage_(width) {}

Canvas::Pixel Canvas::ink(Colour colour) {
  return Pixel{static_cast<float>(colour.red), static_cast<float>(colour.green),
               static_cast<float>(colour.blue), 0};
}

Canvas::Run Canvas::rows(float low, float high) const {
  return {clamped(low, top_, bottom_), clamped(high + 1, top_, bottom_)};
}
Canvas::Run Canvas::columns(float low, float high) const {
  return {clamped(low, 0, width_), clamped(high + 1, 0, width_)};
}

void Canvas::start(int top, int height, Colour background) {
  top_ = top;
  bottom_ = top + height;
  std::ranges::fill(pixels_, ink(background));
}

void Canvas::copy_to(std::span<std::uint8_t> bytes) const {
  for (std::size_t pixel = 0; pixel < bytes.size() / 3; ++pixel) {
    for (int channel = 0; channel < 3; ++channel)
      bytes[3 * pixel + channel] = static_cast<std::uint8_t>(std::nearbyint(pixels_[pixel][channel]));
  }
}

void Canvas::circle(Point centre, float radius, Colour colour) {
  // A dot smaller than a pixel is drawn as a fainter one that fills it.
  const float opacity = opacity_of(colour) * share(4 * radius * radius);
  const float reach = std::max(radius, 0.5F) + 0.5F;
  const Pixel paint = ink(colour);
  const Run across = columns(centre.x - reach, centre.x + reach);
  for (auto [y, end] = rows(centre.y - reach, centre.y + reach); y < end; ++y) {
    Pixel* pixels = row(y);
    const float dy = static_cast<float>(y) + 0.5F - centre.y;
    for (int x = across.begin; x < across.end; ++x) {
      const float dx = static_cast<float>(x) + 0.5F - centre.x;
      pixels[x] += (paint - pixels[x]) * (opacity * share(reach - std::sqrt(dx * dx + dy * dy)));
    }
  }
}

void Canvas::rectangle(Box box, Colour colour) {
  const Pixel paint = ink(colour);
  const Run across = columns(box.left, box.right);
  for (auto [y, end] = rows(box.top, box.bottom); y < end; ++y) {
    Pixel* pixels = row(y);
    const float opacity = opacity_of(colour) * overlap(y, box.top, box.bottom);
    for (int x = across.begin; x < across.end; ++x)
      pixels[x] += (paint - pixels[x]) * (opacity * overlap(x, box.left, box.right));
  }
}

// It takes four steps at a time along the line's longer axis, and at each paints the same number of pixels
// across it, so that its loops can be predicted. Below, x is the longer axis and y the shorter.
void Canvas::line(Point from, Point to, float line_width, Colour colour) {
  const float length = std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
  if (!(length > 1e-6F)) return;
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (steep) std::swap(from.x, from.y), std::swap(to.x, to.y);
  const Run xs = steep ? Run{top_, bottom_} : Run{0, width_};
  const Run ys = steep ? Run{0, width_} : Run{top_, bottom_};
  const int x_stride = steep ? width_ : 1;
  const int y_stride = steep ? 1 : width_;

  const float along_x = (to.x - from.x) / length;
  const float along_y = (to.y - from.y) / length;
  const float slope = along_y / along_x;
  const float reach = std::max(line_width, 1.0F) / 2 + 0.5F;
  const float spread = reach / std::abs(along_x);  // How far it covers pixels above and below its middle.
  float left = std::min(from.x, to.x) - reach;
  float right = std::max(from.x, to.x) + reach;
  if (std::abs(slope) > 1e-6F) {
    const float enters = from.x + (static_cast<float>(ys.begin) - spread - from.y) / slope;
    const float leaves = from.x + (static_cast<float>(ys.end) + spread - from.y) / slope;
    left = std::max(left, std::min(enters, leaves));
    right = std::min(right, std::max(enters, leaves));
  }
  const int count = clamped(std::ceil(2 * spread), 0, ys.end - ys.begin);
  const float opacity = opacity_of(colour) * share(line_width);
  const Pixel paint = ink(colour);
  const int begin = clamped(left, xs.begin, xs.end);
  const int end = clamped(right + 1, xs.begin, xs.end);
  Pixel* const corner = pixels_.data();
  const FourFloats lowest_y = FourFloats{} + static_cast<float>(ys.begin);
  const FourFloats highest_y = FourFloats{} + static_cast<float>(ys.end - count);
  for (int first = begin; first < end; first += 4) {
    const FourIntegers wanted = first + FourIntegers{0, 1, 2, 3};
    const FourIntegers x = wanted < end ? wanted : FourIntegers{} + first;
    const FourFloats strength = wanted < end ? FourFloats{} + opacity : FourFloats{};
    const FourFloats dx = __builtin_convertvector(x, FourFloats) + (0.5F - from.x);
    const FourIntegers y = __builtin_convertvector(
        least(most(slope * dx + (from.y - spread + 0.5F), lowest_y), highest_y), FourIntegers);
    const FourFloats dy = __builtin_convertvector(y, FourFloats) + (0.5F - from.y);
    const FourIntegers places = (x - xs.begin) * x_stride + (y - ys.begin) * y_stride;
    FourFloats beside = dx * along_y - dy * along_x;
    FourFloats along = dx * along_x + dy * along_y;
    Pixel* pixels = corner;
    for (int done = 0; done < count; ++done, pixels += y_stride, beside -= along_x, along += along_y) {
      const FourFloats inside = least(reach - most(beside, -beside), least(along, length - along) + 0.5F);
      const FourFloats covered = strength * least(most(inside, FourFloats{}), FourFloats{} + 1);
      for (int lane = 0; lane < 4; ++lane)
        pixels[places[lane]] += (paint - pixels[places[lane]]) * covered[lane];
    }
  }
}

void Canvas::polygon(std::span<const Point> corners, Colour colour) {
  constexpr int samples = 8;  // Lines across each row of pixels; along them the coverage is exact.
  std::vector<std::pair<Point, Point>> sides;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const auto [high, low] = std::minmax(corners[at], corners[(at + 1) % corners.size()],
                                         [](Point a, Point b) { return a.y < b.y; });
    if (low.y > static_cast<float>(top_) && high.y < static_cast<float>(bottom_))
      sides.emplace_back(high, low);
  }
  const auto [highest, lowest] = std::ranges::minmax(corners, {}, &Point::y);
  const Pixel paint = ink(colour);
  std::vector<float> crossings;
  for (auto [y, end] = rows(highest.y, lowest.y); y < end; ++y) {
    Run touched = {width_, 0};
    for (int sample = 0; sample < samples; ++sample) {
      const float height = static_cast<float>(y) + (static_cast<float>(sample) + 0.5F) / samples;
      crossings.clear();
      for (const auto& [high, low] : sides) {
        if (high.y <= height && height < low.y)
          crossings.push_back(high.x + (low.x - high.x) * (height - high.y) / (low.y - high.y));
      }
      std::ranges::sort(crossings);
      for (std::size_t at = 0; at + 1 < crossings.size(); at += 2) {
        const Run run = columns(crossings[at], crossings[at + 1]);
        for (int x = run.begin; x < run.end; ++x)
          coverage_[x] += overlap(x, crossings[at], crossings[at + 1]);
        touched = {std::min(touched.begin, run.begin), std::max(touched.end, run.end)};
      }
    }
    Pixel* pixels = row(y);
    for (int x = touched.begin; x < touched.end; ++x) {
      pixels[x] += (paint - pixels[x]) * (opacity_of(colour) * share(coverage_[x] / samples));
      coverage_[x] = 0;
    }
  }
}

void Canvas::glyph(const GlyphBitmap& bitmap, int x, int y, bool upright, Colour colour) {
  const Pixel paint = ink(colour);
  for (int down = 0; down < bitmap.height; ++down) {
    for (int across = 0; across < bitmap.width; ++across) {
      const int column = x + (upright ? bitmap.top + down : bitmap.left + across);
      const int line = y + (upright ? -1 - bitmap.left - across : bitmap.top + down);
      if (column < 0 || column >= width_ || line < top_ || line >= bottom_) continue;
      Pixel& pixel = row(line)[column];
      pixel += (paint - pixel) *
               (opacity_of(colour) * static_cast<float>(bitmap.coverage[down * bitmap.width + across]) / 255);
    }
  }
}

}  // namespace mesoscope
