#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cmath>
#include <numbers>

#define STBI_ONLY_PNG
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#include "assets/assets.hpp"
#include "base/error.hpp"
#include "figure/png.hpp"

using namespace mesoscope;

namespace {

const Colour black = rgb(0);

/// The black on a white picture, as another program decodes it: its area and its middle, in scene units.
struct Ink {
  double area = 0, x = 0, y = 0;
};

Ink ink_of(const auto& draw, decltype(PngStyle::missing_glyph) missing_glyph = {}) {
  Scene scene{.width = 100, .height = 80, .background = rgb(0xffffff)};
  draw(scene);
  const std::string png = to_png(
      scene, {find_asset("fonts/regular.ttf"), find_asset("fonts/bold.ttf"), 2, std::move(missing_glyph)});
  int width = 0;
  int height = 0;
  stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                                          static_cast<int>(png.size()), &width, &height, nullptr, 3);
  REQUIRE((width == 200 && height == 160));
  Ink ink;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double area = (1 - pixels[3 * (y * width + x)] / 255.0) / 4;
      ink = {ink.area + area, ink.x + area * (x + 0.5) / 2, ink.y + area * (y + 0.5) / 2};
    }
  }
  stbi_image_free(pixels);
  return {ink.area, ink.x / ink.area, ink.y / ink.area};
}

void check_ink(Ink found, Ink expected) {
  CHECK(std::abs(found.area / expected.area - 1) < 0.02);
  CHECK(std::hypot(found.x - expected.x, found.y - expected.y) < 0.1);
}

}  // namespace

TEST_CASE("each shape leaves as much ink as its area, in the right place", "[io][png]") {
  constexpr double pi = std::numbers::pi;
  check_ink(ink_of([](Scene& scene) { scene.circle({40.3F, 30.7F}, 20, black); }), {400 * pi, 40.3, 30.7});
  check_ink(ink_of([](Scene& scene) { scene.rectangle({10.2F, -50, 30.7F, 40}, black.faded(0.6)); }),
            {0.6 * 20.5 * 40, 20.45, 20});
  check_ink(ink_of([](Scene& scene) { scene.wedge({50, 40}, 30, 0, 0.5, black); }),
            {450 * pi, 50 + 40 / pi, 40});
  check_ink(ink_of([](Scene& scene) {
              scene.add(Shape::Kind::strip, std::array<Point, 4>{{{10, 10}, {10, 20}, {50, 50}, {50, 60}}},
                        black);
            }),
            {400, 30, 35});
  for (const float width : {0.2F, 3.0F}) {
    for (const Point to : {Point{90, 10}, Point{10, 70}, Point{90, 70}, Point{90, 13}, Point{30, 70}}) {
      check_ink(ink_of([&](Scene& scene) { scene.line({10, 10}, to, black, width); }),
                {width * std::hypot(to.x - 10, to.y - 10), (10 + to.x) / 2, (10 + to.y) / 2});
    }
  }
}

TEST_CASE("lines too faint to show alone add up", "[io][png]") {
  const Ink ink = ink_of([](Scene& scene) {
    for (int count = 0; count < 2000; ++count) scene.line({10, 40.25F}, {90, 40.25F}, {0, 0, 0, 1}, 0.1F);
  });
  CHECK(std::abs(ink.area / 40 - (1 - std::pow(1 - 0.2 / 255, 2000))) < 0.02);
}

TEST_CASE("text is centred, turned, and filled in by the caller where the fonts fail", "[io][png]") {
  for (const bool upright : {false, true}) {
    const Ink ink = ink_of([&](Scene& scene) {
      scene.text({50, 40}, "HOH", {.size = 20, .colour = black, .align = Align::centre, .upright = upright});
    });
    CHECK((ink.area > 100 && std::hypot(ink.x - 50, ink.y - 40) < 0.6));
  }
  const auto square = [](char32_t character, float size, bool) {
    CHECK((character == U'明' && size == 20));
    return GlyphBitmap{20, 20, 0, -20, 20, std::vector<std::uint8_t>(400, 255)};
  };
  check_ink(ink_of(
                [](Scene& scene) {
                  scene.text({50, 39.9F}, "明明", {.size = 10, .colour = black, .align = Align::right});
                },
                square),
            {200, 40, 38.5});
  CHECK_THROWS_AS(to_png({.width = 1e5, .height = 1e5}, {find_asset("fonts/regular.ttf")}), UsageError);
}
