#pragma once

#include <cstdint>

#include "graph/partition.hpp"

namespace mesoscope {

struct Colour {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;
  MESOSCOPE_FIELDS(red, green, blue, alpha)

  bool operator==(const Colour&) const = default;
  [[nodiscard]] constexpr Colour faded(double opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
  }
};

/// From 0xRRGGBB.
[[nodiscard]] constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}
[[nodiscard]] Colour mix(Colour from, Colour to, double share);
[[nodiscard]] bool is_dark(Colour colour);

inline constexpr int palette_size = 256;
/// Colours for groups that stand apart on light and dark paper, also for red-green colour blindness.
/// Grey for `no_group`. After `palette_size` they repeat.
[[nodiscard]] Colour palette_colour(GroupId number);
/// How unlike two colours look, in Oklab units, to the reader who can tell them apart least.
[[nodiscard]] double colour_difference(Colour first, Colour second);
/// A ramp of steadily falling lightness, for a value from 0 to 1.
[[nodiscard]] Colour ramp_colour(double value);

}  // namespace mesoscope
