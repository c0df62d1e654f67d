#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/scene.hpp"

namespace mesoscope {

/// One character as the share of each pixel that it covers, from 0 to 255, row after row.
struct GlyphBitmap {
  int width = 0, height = 0;
  int left = 0, top = 0;  ///< From the pen on the baseline to the top left corner; `top` is mostly negative.
  float advance = 0;
  std::vector<std::uint8_t> coverage;
};

struct PngStyle {
  std::string_view regular_font, bold_font;  ///< TrueType files that the program itself ships.
  float scale = 2;                           ///< Pixels of the picture to one of the scene.
  /// Draws a character that the fonts lack, with an em of `size` pixels. Otherwise it is an empty box.
  std::function<std::optional<GlyphBitmap>(char32_t character, float size, bool bold)> missing_glyph;
};

/// The bytes of a PNG file. @throws UsageError if it would have more than 100 million pixels.
[[nodiscard]] std::string to_png(const Scene& scene, const PngStyle& style);

}  // namespace mesoscope
