#include "figure/colour.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/math.hpp"

namespace mesoscope {
namespace {

using Triple = std::array<double, 3>;
using Transform = std::array<Triple, 3>;

Triple apply(const Transform& rows, const Triple& value) {
  Triple result{};
  for (int row = 0; row < 3; ++row)
    result[row] = rows[row][0] * value[0] + rows[row][1] * value[1] + rows[row][2] * value[2];
  return result;
}

// Björn Ottosson's Oklab (2020), from linear sRGB.
Triple oklab(const Triple& linear) {
  Triple cones =
      apply({{{0.4122, 0.5363, 0.0514}, {0.2119, 0.6807, 0.1074}, {0.0883, 0.2817, 0.6300}}}, linear);
  for (double& cone : cones) cone = math::pow(std::max(cone, 0.0), 1.0 / 3);
  return apply({{{0.2105, 0.7936, -0.0041}, {1.9780, -2.4286, 0.4506}, {0.0259, 0.7828, -0.8087}}}, cones);
}

/// A colour as seen with full colour vision, with protanopia and with deuteranopia (Machado, Oliveira
/// and Fernandes, doi:10.1109/TVCG.2009.113).
using Looks = std::array<Triple, 3>;
Looks looks_of(Colour colour) {
  const Triple linear = {math::pow(colour.red / 255.0, 2.2), math::pow(colour.green / 255.0, 2.2),
                         math::pow(colour.blue / 255.0, 2.2)};
  return {oklab(linear),
          oklab(apply({{{0.1523, 1.0526, -0.2049}, {0.1145, 0.7863, 0.0992}, {-0.0039, -0.0481, 1.0520}}},
                      linear)),
          oklab(apply({{{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}}},
                      linear))};
}

double squared_distance(const Triple& a, const Triple& b) {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

double least_squared_distance(const Looks& a, const Looks& b) {
  return std::min({squared_distance(a[0], b[0]), squared_distance(a[1], b[1]), squared_distance(a[2], b[2])});
}

/// Starts from Okabe and Ito's colours, then keeps adding the colour that is furthest from all so far
/// (Glasbey and others, doi:10.1002/col.20327).
std::vector<Colour> make_palette() {
  std::vector<Colour> palette = {rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7),
                                 rgb(0x56b4e9), rgb(0xd55e00), rgb(0x8a5cf5), rgb(0xe0d040)};
  struct Candidate {
    Colour colour;
    Looks looks;
    double room = 1;
  };
  std::vector<Candidate> candidates;
  for (std::uint32_t code = 0; code < 18 * 18 * 18; ++code) {
    const Colour colour = rgb((code / 324 * 15) << 16 | (code / 18 % 18 * 15) << 8 | (code % 18 * 15));
    const Looks looks = looks_of(colour);
    const auto [lightness, a, b] = looks[0];
    const double chroma = std::sqrt(a * a + b * b);
    if (lightness > 0.46 && lightness < 0.84 && chroma > 0.05 && chroma < 0.15)
      candidates.push_back({colour, looks});
  }
  for (std::size_t index = 0; palette.size() < palette_size; ++index) {
    const Looks taken = looks_of(palette[index]);
    for (Candidate& candidate : candidates) {
      // Most readers see every hue, so that view keeps a say once the others have run out of room.
      const double room = std::min(0.3 * squared_distance(candidate.looks[0], taken[0]),
                                   least_squared_distance(candidate.looks, taken));
      candidate.room = std::min(candidate.room, room);
    }
    if (index + 1 == palette.size())
      palette.push_back(std::ranges::max_element(candidates, {}, &Candidate::room)->colour);
  }
  return palette;
}

}  // namespace

Colour mix(Colour from, Colour to, double share) {
  const auto blend = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {blend(from.red, to.red), blend(from.green, to.green), blend(from.blue, to.blue),
          blend(from.alpha, to.alpha)};
}

bool is_dark(Colour colour) { return 0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue < 145; }

Colour palette_colour(GroupId number) {
  static const std::vector<Colour> palette = make_palette();
  return number < 0 ? rgb(0x9aa1ab) : palette[number % palette_size];
}

double colour_difference(Colour first, Colour second) {
  return std::sqrt(least_squared_distance(looks_of(first), looks_of(second)));
}

Colour ramp_colour(double value) {
  constexpr std::array stops = {rgb(0xf3f7d8), rgb(0xa5dbb7), rgb(0x45adc0), rgb(0x2a68ad), rgb(0x1d2f77)};
  const double position = (value > 0 ? std::min(value, 1.0) : 0) * (stops.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  return mix(stops[below], stops[below + 1], position - static_cast<double>(below));
}

}  // namespace mesoscope
