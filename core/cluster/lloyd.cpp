#include "cluster/lloyd.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {

Lloyd::Lloyd(const TiledCloud& cloud, Matrix centres, const Context& context)
    : cloud_(cloud),
      context_(context),
      centres_(std::move(centres)),
      sums_(centres_.rows, centres_.columns),
      sizes_(centres_.rows),
      groups_(cloud.points.rows, no_group),
      nearest_(cloud.padded_count()),
      leads_(centres_.rows > 16 ? groups_.size() : 0),
      losses_(centres_.rows) {}

KMeans Lloyd::run(std::vector<Step>* steps, std::string_view opening) {
  return settle(false, steps, opening);
}

KMeans Lloyd::run_roughly(std::vector<Step>* steps, std::string_view opening) {
  return settle(true, steps, opening);
}

KMeans Lloyd::settle(bool roughly, std::vector<Step>* steps, std::string_view opening) {
  constexpr int most_rounds = 300;
  assign();
  if (steps != nullptr && !opening.empty())
    record(*steps, concat(opening, " Each point joins the nearest centre."));
  bool resting = false;
  for (int round = 0; round < most_rounds && !resting; ++round) {
    resting = move_centres(roughly);
    if (steps != nullptr) record(*steps, "Each centre moves to the mean of its points.");
    const auto changes = static_cast<std::int64_t>(assign());
    resting |= changes == 0;
    if (steps == nullptr) continue;
    record(*steps, changes == 0
                       ? "No point is nearer to another centre, so the groups are settled."
                       : concat(counted(changes, "point moves", "points move"), " to a nearer centre."));
  }
  const double squares = inertia();
  return {std::move(groups_), std::move(centres_), squares, resting};
}

double Lloyd::own_distance(std::size_t point) const {
  return squared_distance(cloud_.points.row(point).data(), centres_.row(groups_[point]).data(),
                          centres_.columns);
}

[[gnu::noinline]] void Lloyd::assign_block(const TiledCloud::Centres& centres, std::size_t begin,
                                           std::size_t end) {
  if (leads_.empty()) return cloud_.find_nearest(centres, begin, &nearest_[begin], nullptr);
  std::array<std::uint32_t, TiledCloud::block> doubtful;
  std::size_t count = 0;
  for (std::size_t point = begin; point < end; ++point) {  // With no branch for a processor to foresee.
    // The factor outweighs the rounding.
    leads_[point] = leads_[point] * (1 - 0x1p-22F) - losses_[nearest_[point]];
    doubtful[count] = point;
    count += !(leads_[point] > 0);
  }
  // Gathering a point costs about as much as a dozen centres do.
  if (count * (centres_.rows + 12) > (end - begin) * centres_.rows)
    return cloud_.find_nearest(centres, begin, &nearest_[begin], &leads_[begin]);
  std::array<GroupId, TiledCloud::block> nearest;
  std::array<float, TiledCloud::block> leads;
  cloud_.find_nearest(centres, std::span(doubtful).first(count), nearest.data(), leads.data());
  for (std::size_t at = 0; at < count; ++at) {
    nearest_[doubtful[at]] = nearest[at];
    leads_[doubtful[at]] = leads[at];
  }
}

[[gnu::noinline]] std::size_t Lloyd::assign() {
  const TiledCloud::Centres centres = cloud_.prepare(centres_);
  const std::size_t count = groups_.size();
  parallel_blocks(context_, count, 8 * TiledCloud::block, [&](std::size_t begin, std::size_t end) {
    for (; begin < end; begin += TiledCloud::block)
      assign_block(centres, begin, std::min(end, begin + TiledCloud::block));
  });
  constexpr std::size_t run = 8;  // Few points move, so they are compared a run at a time.
  std::size_t changes = 0;
  for (std::size_t first = 0; first < count; first += run) {
    if (first + run <= count && std::memcmp(&nearest_[first], &groups_[first], run * sizeof(GroupId)) == 0)
      continue;
    for (std::size_t point = first; point < std::min(count, first + run); ++point) {
      if (nearest_[point] == groups_[point]) continue;
      move_point(point, nearest_[point]);
      ++changes;
    }
  }
  return changes;
}

void Lloyd::move_point(std::size_t point, GroupId group) {
  const auto add = [&](GroupId to, double sign) {
    add_multiple(sums_.row(to).data(), sign, cloud_.points.row(point).data(), sums_.columns);
    sizes_[to] += sign;
  };
  if (groups_[point] != no_group) add(groups_[point], -1);
  add(groups_[point] = nearest_[point] = group, 1);
}

void Lloyd::fill_empty_groups() {
  for (GroupId group = 0; group < std::ssize(sizes_); ++group) {
    if (sizes_[group] > 0) continue;
    std::optional<std::size_t> furthest;
    double most = 1e-14 * cloud_.variance;
    for (std::size_t point = 0; point < groups_.size(); ++point) {
      if (sizes_[groups_[point]] < 2 || own_distance(point) <= most) continue;
      most = own_distance(point);
      furthest = point;
    }
    if (!furthest) return;
    move_point(*furthest, group);
    if (!leads_.empty()) leads_[*furthest] = 0;
  }
}

/// Returns whether they have come to rest.
bool Lloyd::move_centres(bool roughly) {
  fill_empty_groups();
  double squares = 0, gain = 0, left = cloud_.variance * static_cast<double>(cloud_.points.values.size());
  float furthest = 0, second = 0;
  for (std::size_t group = 0; group < centres_.rows; ++group) {
    double shift = 0;
    for (std::size_t axis = 0; axis < centres_.columns && sizes_[group] > 0; ++axis) {
      const double mean = sums_(group, axis) / sizes_[group];
      shift += (mean - centres_(group, axis)) * (mean - centres_(group, axis));
      centres_(group, axis) = mean;
    }
    squares += shift;
    gain += sizes_[group] * shift;
    left -= sizes_[group] * dot(&centres_(group, 0), &centres_(group, 0), centres_.columns);
    losses_[group] = static_cast<float>((1 + 0x1p-21) * std::sqrt(shift) / cloud_.unit());
    second = std::max(second, std::min(furthest, losses_[group]));
    furthest = std::max(furthest, losses_[group]);
  }
  for (float& loss : losses_) loss += loss == furthest ? second : furthest;
  return squares <= 1e-4 * cloud_.variance || (roughly && gain < 2e-3 * left);
}

double Lloyd::inertia() const {
  double sum = 0;
  for (std::size_t point = 0; point < groups_.size(); ++point) sum += own_distance(point);
  return sum;
}

void Lloyd::record(std::vector<Step>& steps, std::string caption) const {
  steps.push_back({std::move(caption), groups_, inertia(), cloud_.put_back(centres_)});
}

}  // namespace mesoscope
