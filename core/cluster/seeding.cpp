#include "cluster/seeding.hpp"

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "linalg/dense.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t run = 64;

/// Adds up the lesser of each pair, writes the sum so far after each run, and returns the whole.
MESOSCOPE_WIDE double add_up_lesser(const float* first, const float* second, std::size_t count,
                                    double* sums) {
  double total = 0;
  for (std::size_t begin = 0; begin < count; begin += run) {
    Floats sum{};
    for (std::size_t at = begin; at < std::min(count, begin + run); at += 8)
      sum += wide(first + at) < wide(second + at) ? wide(first + at) : wide(second + at);
    *sums++ = total += lane_sum(sum);
  }
  return total;
}

}  // namespace

Seeding::Seeding(const TiledCloud& cloud, int most, Random random)
    : cloud_(cloud),
      random_(random),
      tries_(std::min<std::size_t>(8, 2 + static_cast<std::size_t>(math::log(most)))),
      nearest_(cloud.padded_count()),
      distances_(tries_ * nearest_.size()),
      sums_(padded(nearest_.size(), run) / run) {
  std::fill_n(nearest_.begin(), cloud.points.rows, INFINITY);
}

Matrix Seeding::centres(int k, const Context& context) {
  std::vector<std::uint32_t> candidates;
  while (std::ssize(chosen_) < k) {
    context.checkpoint();
    candidates.resize(chosen_.empty() ? 1 : tries_);
    for (std::uint32_t& candidate : candidates)
      candidate = chosen_.empty() ? random_.below(cloud_.points.rows) : draw();
    add_best_of(candidates);
  }
  return select_rows(cloud_.points, std::span(chosen_).first(k));
}

std::uint32_t Seeding::draw() {
  double rest = random_.uniform() * sums_.back();
  const std::size_t found = std::upper_bound(sums_.begin(), sums_.end() - 1, rest) - sums_.begin();
  if (found > 0) rest -= sums_[found - 1];
  const std::size_t last = std::min<std::size_t>((found + 1) * run, cloud_.points.rows) - 1;
  std::size_t point = found * run;
  while (point < last && rest >= nearest_[point]) rest -= nearest_[point++];
  return point;
}

[[gnu::noinline]] void Seeding::add_best_of(std::span<const std::uint32_t> candidates) {
  const std::size_t count = nearest_.size();
  cloud_.squared_distances(candidates, distances_.data());
  std::pair<double, std::size_t> best(INFINITY, 0);
  for (std::size_t index = 0; index < candidates.size(); ++index)
    best = std::min(best,
                    {add_up_lesser(nearest_.data(), &distances_[index * count], count, sums_.data()), index});
  const float* distances = &distances_[best.second * count];
  add_up_lesser(nearest_.data(), distances, count, sums_.data());
  std::transform(nearest_.begin(), nearest_.end(), distances, nearest_.begin(),
                 [](float old, float fresh) { return std::min(old, fresh); });
  chosen_.push_back(candidates[best.second]);
}

}  // namespace mesoscope
