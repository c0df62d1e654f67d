#include "layout/packing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/math.hpp"
#include "figure/camera.hpp"

namespace mesoscope {
namespace {

std::vector<std::uint32_t> indices(std::size_t count) {
  std::vector<std::uint32_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace

std::vector<Point> pack_discs(std::span<const float> radii) {
  std::vector<std::uint32_t> order = indices(radii.size());
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t disc) { return radii[disc]; });
  std::vector<Point> centres(radii.size());
  double inner = radii.empty() ? 0 : radii[order[0]];
  for (std::size_t next = 1; next < order.size();) {
    const double widest = radii[order[next]];
    double turns = 0;
    for (; next < order.size(); ++next) {
      const double radius = radii[order[next]];
      // A disc fills an angle of 2 arcsin(sine), which this bounds from above for a sine up to ½.
      const double sine = radius / (inner + radius);
      const double share = sine * (1 + 0.2 * sine * sine) / std::numbers::pi;
      if (turns + share > 1) break;
      const auto [x, y] = math::direction(turns + share / 2 - 0.04);
      centres[order[next]] = {static_cast<float>(x * (inner + radius)),
                              static_cast<float>(y * (inner + radius))};
      turns += share;
    }
    inner += 2 * widest;
  }
  return centres;
}

void normalise(std::span<Point> places) {
  const auto count = static_cast<double>(places.size());
  double x = 0;
  double y = 0;
  for (const Point place : places) x += place.x / count, y += place.y / count;
  const Point centre = {static_cast<float>(x), static_cast<float>(y)};
  double mean_distance = 0;
  for (const Point place : places) mean_distance += std::sqrt(squared_distance(place, centre)) / count;
  // In a disc of that many units of area, the mean distance from the centre is 0.376 √count.
  const auto scale = static_cast<float>(mean_distance > 0 ? 0.4 * std::sqrt(count) / mean_distance : 1);
  for (Point& place : places) place = {(place.x - centre.x) * scale, (place.y - centre.y) * scale};
}

void separate(std::span<Point> places, float least) {
  std::vector<std::uint32_t> order = indices(places.size());
  bool crowded = true;
  for (int round = 0; round < 30 && std::exchange(crowded, false); ++round) {
    std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return places[index].x; });
    for (std::size_t first = 0; first < order.size(); ++first) {
      Point& a = places[order[first]];
      for (std::size_t second = first + 1; second < order.size() && places[order[second]].x - a.x < least;
           ++second) {
        Point& b = places[order[second]];
        const float squared = squared_distance(a, b);
        if (squared >= 0.9F * least * least || squared == 0) continue;
        const float push = (least / std::sqrt(squared) - 1) / 2;
        const Point shift = {push * (b.x - a.x), push * (b.y - a.y)};
        a = {a.x - shift.x, a.y - shift.y};
        b = {b.x + shift.x, b.y + shift.y};
        crowded = true;
      }
    }
  }
}

}  // namespace mesoscope
