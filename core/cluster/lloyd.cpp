#include "cluster/lloyd.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

MESOSCOPE_WIDE void add_up_blocks(const double* blocks, std::size_t count, std::size_t dimensions,
                                  const double* point, double* out) {
  using Eight = double __attribute__((vector_size(CentrePanel::width * sizeof(double))));
  for (std::size_t block = 0; block < count; ++block, out += CentrePanel::width) {
    Eight sums, other_sums{}, coordinates;  // Two sums, so that neither waits for its last addition.
    const auto next = [&](Eight& target) {
      std::memcpy(&target, blocks, sizeof target);
      blocks += CentrePanel::width;
    };
    next(sums);
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      next(coordinates);
      sums += point[axis] * coordinates;
      if (++axis == dimensions) break;
      next(coordinates);
      other_sums += point[axis] * coordinates;
    }
    sums += other_sums;
    std::memcpy(out, &sums, sizeof sums);
  }
}

/// The least two of what `CentrePanel::distances` writes.
std::pair<double, double> two_smallest(std::span<const double> values) {
  // Four separate races, so that no comparison waits for the one before.
  const auto smaller = [](Lanes a, Lanes b) { return a < b ? a : b; };
  const auto larger = [](Lanes a, Lanes b) { return a > b ? a : b; };
  Lanes least = load_lanes(values.data()), other_least = load_lanes(values.data() + 2);
  Lanes second = {INFINITY, INFINITY}, other_second = second;
  for (std::size_t at = 4; at < values.size(); at += 4) {
    const Lanes value = load_lanes(&values[at]), other = load_lanes(&values[at + 2]);
    second = smaller(second, larger(least, value));
    other_second = smaller(other_second, larger(other_least, other));
    least = smaller(least, value);
    other_least = smaller(other_least, other);
  }
  second = smaller(smaller(second, other_second), larger(least, other_least));
  least = smaller(least, other_least);
  return {std::min<double>(least[0], least[1]),
          std::min({second[0], second[1], std::max<double>(least[0], least[1])})};
}

}  // namespace

Cloud::Cloud(const Matrix& original)
    : points(original), origin(centre_columns(points)), squares(points.rows) {
  for (std::size_t point = 0; point < points.rows; ++point)
    variance += squares[point] = dot(points.row(point).data(), points.row(point).data(), points.columns);
  variance /= std::max<double>(1, static_cast<double>(points.values.size()));
}

CentrePanel::CentrePanel(const Matrix& centres)
    : blocks_((centres.rows + width - 1) / width, (centres.columns + 1) * width) {
  for (std::size_t centre = 0; centre < padded_count(); ++centre) {
    double* lane = &blocks_(centre / width, centre % width);
    lane[0] = INFINITY;
    if (centre >= centres.rows) continue;
    lane[0] = dot(centres.row(centre).data(), centres.row(centre).data(), centres.columns);
    for (std::size_t axis = 0; axis < centres.columns; ++axis)
      lane[(axis + 1) * width] = -2 * centres(centre, axis);
  }
}

void CentrePanel::distances(const double* point, double* out) const {
  add_up_blocks(blocks_.values.data(), blocks_.rows, blocks_.columns / width - 1, point, out);
}

Lloyd::Lloyd(const Cloud& cloud, Matrix centres, const Context& context)
    : cloud_(cloud),
      context_(context),
      centres_(std::move(centres)),
      sums_(centres_.rows, centres_.columns),
      sizes_(centres_.rows),
      groups_(cloud.points.rows, no_group),
      nearest_(groups_.size()),
      upper_(groups_.size()),
      lower_(groups_.size()),
      shifts_(centres_.rows),
      other_shifts_(centres_.rows),
      half_gaps_(centres_.rows) {}

KMeans Lloyd::run(std::vector<Step>* steps, std::string_view opening) {
  constexpr int most_rounds = 300;
  assign();
  record(steps, concat(opening, " Each point joins the nearest centre."));
  bool resting = false;
  for (int round = 0; round < most_rounds && !resting; ++round) {
    resting = move_centres() <= 1e-4 * cloud_.variance;
    record(steps, "Each centre moves to the mean of its points.");
    const auto changes = static_cast<std::int64_t>(assign());
    resting |= changes == 0;
    if (steps == nullptr) continue;
    record(steps, changes == 0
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

[[gnu::noinline]] void Lloyd::assign_block(const CentrePanel& panel, std::size_t begin, std::size_t end) {
  // Each stage is a loop of its own without a branch, so that many points are fetched from memory at once.
  std::vector<std::uint32_t> doubtful(end - begin);
  std::iota(doubtful.begin(), doubtful.end(), begin);
  const auto drop_settled = [&] {
    keep_if(doubtful, [&](std::uint32_t point) {
      return upper_[point] >= std::max(lower_[point], half_gaps_[nearest_[point]]);
    });
  };
  if (groups_[begin] != no_group) {
    for (std::size_t point = begin; point < end; ++point) {
      upper_[point] += shifts_[nearest_[point]];
      lower_[point] -= other_shifts_[nearest_[point]];
    }
    drop_settled();
    for (const std::uint32_t point : doubtful) upper_[point] = std::sqrt(own_distance(point));
    drop_settled();
  }
  std::vector<double> distances(panel.padded_count());
  for (const std::uint32_t point : doubtful) {
    panel.distances(cloud_.points.row(point).data(), distances.data());
    const auto [least, second] = two_smallest(distances);
    if (distances[nearest_[point]] != least) {
      nearest_[point] =
          static_cast<GroupId>(std::find(distances.begin(), distances.end() - 1, least) - distances.begin());
    }
    upper_[point] = std::sqrt(std::max(0.0, least + cloud_.squares[point]));
    lower_[point] = std::sqrt(std::max(0.0, second + cloud_.squares[point]));
  }
}

std::size_t Lloyd::assign() {
  const CentrePanel panel(centres_);
  parallel_blocks(context_, groups_.size(), 1024,
                  [&](std::size_t begin, std::size_t end) { assign_block(panel, begin, end); });
  std::size_t changes = 0;
  for (std::size_t point = 0; point < groups_.size(); ++point) {
    if (nearest_[point] == groups_[point]) continue;
    move_point(point, nearest_[point]);
    ++changes;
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
    upper_[*furthest] = lower_[*furthest] = 0;
  }
}

double Lloyd::move_centres() {
  fill_empty_groups();
  double squares = 0;
  for (std::size_t group = 0; group < centres_.rows; ++group) {
    double shift = 0;
    for (std::size_t axis = 0; axis < centres_.columns && sizes_[group] > 0; ++axis) {
      const double mean = sums_(group, axis) / sizes_[group];
      shift += (mean - centres_(group, axis)) * (mean - centres_(group, axis));
      centres_(group, axis) = mean;
    }
    squares += shift;
    shifts_[group] = std::sqrt(shift);
  }
  for (std::size_t group = 0; group < centres_.rows; ++group) {
    double gap = INFINITY;
    other_shifts_[group] = 0;
    for (std::size_t other = 0; other < centres_.rows; ++other) {
      if (other == group) continue;
      gap = std::min(
          gap, squared_distance(centres_.row(group).data(), centres_.row(other).data(), centres_.columns));
      other_shifts_[group] = std::max(other_shifts_[group], shifts_[other]);
    }
    half_gaps_[group] = std::sqrt(gap) / 2;
  }
  return squares;
}

double Lloyd::inertia() const {
  double sum = 0;
  for (std::size_t point = 0; point < groups_.size(); ++point) sum += own_distance(point);
  return sum;
}

void Lloyd::record(std::vector<Step>* steps, std::string caption) const {
  if (steps != nullptr) steps->push_back({std::move(caption), groups_, inertia(), cloud_.put_back(centres_)});
}

Matrix Cloud::put_back(Matrix centres, double sign) const {
  for (std::size_t row = 0; row < centres.rows; ++row)
    add_multiple(centres.row(row).data(), sign, origin.data(), origin.size());
  return centres;
}

}  // namespace mesoscope
