#include "cluster/kmeans.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cluster/lloyd.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

/// Each further centre is the best of a few points, drawn by squared distance from the centres so far.
class Seeding {
 public:
  Seeding(const Cloud& cloud, const Context& context)
      : cloud_(cloud),
        context_(context),
        random_(context.random()),
        nearest_(cloud.points.rows, INFINITY),
        sums_(nearest_.size()),
        owners_(nearest_.size()) {}

  Matrix centres(int k) {
    std::vector<std::uint32_t> candidates(
        std::min(CentrePanel::width, 2 + static_cast<std::size_t>(math::log(k))));
    add(random_.below(cloud_.points.rows));
    while (std::ssize(chosen_) < k) {
      context_.checkpoint();
      std::partial_sum(nearest_.begin(), nearest_.end(), sums_.begin());
      for (std::uint32_t& candidate : candidates)
        candidate = std::upper_bound(sums_.begin(), sums_.end() - 1, random_.uniform() * sums_.back()) -
                    sums_.begin();
      add(best_of(candidates));
    }
    return select_rows(cloud_.points, chosen_);
  }

 private:
  double distance(std::uint32_t a, std::uint32_t b) const {
    return squared_distance(cloud_.points.row(a).data(), cloud_.points.row(b).data(), cloud_.points.columns);
  }

  /// The points that one of the candidates could take over: not those within half the way to it.
  std::span<const std::uint32_t> within_reach(std::span<const std::uint32_t> candidates) {
    std::vector<double> safe(std::max<std::size_t>(1, chosen_.size()), INFINITY);
    for (std::size_t centre = 0; centre < chosen_.size(); ++centre) {
      for (const std::uint32_t candidate : candidates)
        safe[centre] = std::min(safe[centre], distance(candidate, chosen_[centre]) / 4);
    }
    listed_.resize(nearest_.size());
    std::iota(listed_.begin(), listed_.end(), 0);
    keep_if(listed_, [&](std::uint32_t point) { return nearest_[point] >= safe[owners_[point]]; });
    return listed_;
  }

  [[gnu::noinline]] std::uint32_t best_of(std::span<const std::uint32_t> candidates) {
    const CentrePanel panel(select_rows(cloud_.points, candidates));
    std::array<double, CentrePanel::width> distances{};
    std::array<Lanes, CentrePanel::width / 2> gains{};
    for (const std::uint32_t point : within_reach(candidates)) {
      panel.distances(cloud_.points.row(point).data(), distances.data());
      const double present = nearest_[point] - cloud_.squares[point];
      for (std::size_t pair = 0; pair < gains.size(); ++pair) {
        const Lanes gain = present - load_lanes(&distances[2 * pair]);
        gains[pair] += gain > Lanes{} ? gain : Lanes{};
      }
    }
    std::size_t best = 0;
    for (std::size_t index = 1; index < candidates.size(); ++index) {
      if (gains[index / 2][index % 2] > gains[best / 2][best % 2]) best = index;
    }
    return candidates[best];
  }

  [[gnu::noinline]] void add(std::uint32_t centre) {
    for (const std::uint32_t point : within_reach({&centre, 1})) {
      const double squares = distance(point, centre);
      owners_[point] = squares < nearest_[point] ? chosen_.size() : owners_[point];
      nearest_[point] = std::min(squares, nearest_[point]);
    }
    chosen_.push_back(centre);
  }

  const Cloud& cloud_;
  const Context& context_;
  Random random_;
  std::vector<double> nearest_, sums_;
  std::vector<std::uint32_t> owners_, listed_, chosen_;
};

struct Split {
  double gain = 0;
  Matrix halves;
};

Split split_in_two(const Matrix& members, const Context& context) {
  if (members.rows < 2) return {};
  const Cloud cloud(members);
  const KMeans halves = Lloyd(cloud, Seeding(cloud, context).centres(2), context).run(nullptr, {});
  return {cloud.variance * static_cast<double>(members.values.size()) - halves.inertia,
          cloud.put_back(halves.centres)};
}

/// With many groups, even the best start leaves two centres in one cloud and one between two others, which
/// Lloyd's steps cannot mend. This pairs the cheapest mergers with the most gainful splits, for as long as
/// the gain is the larger. Returns the new centres, or nothing if no pair pays.
std::optional<Matrix> relocated_centres(const Cloud& cloud, const KMeans& state, const Context& context) {
  const NodeLists members = group_members(state.groups);
  std::vector<Split> splits(members.size());
  parallel_for(context, members.size(), [&](std::size_t group) {
    splits[group] = split_in_two(select_rows(cloud.points, members[group]), context.fork(group));
  });
  Matrix centres = state.centres;
  const auto size = [&](std::size_t group) { return static_cast<double>(members[group].size()); };
  std::vector<std::tuple<double, std::size_t, std::size_t>> mergers;
  std::vector<std::pair<double, std::size_t>> gains;
  for (std::size_t group = 0; group < members.size(); ++group) {
    gains.emplace_back(splits[group].gain, group);
    std::tuple cheapest(double{INFINITY}, group, group);
    for (std::size_t other = 0; other < members.size(); ++other) {
      if (other == group || size(group) * size(other) == 0) continue;
      const double squares = squared_distance(&centres(group, 0), &centres(other, 0), centres.columns);
      cheapest = std::min(cheapest,
                          {squares * size(group) * size(other) / (size(group) + size(other)), group, other});
    }
    mergers.push_back(cheapest);
  }
  std::ranges::sort(mergers);
  std::ranges::sort(gains, std::greater());
  std::vector<std::uint8_t> used(members.size());
  bool moved = false;
  for (const auto& [cost, spare, partner] : mergers) {
    if (used[spare] || used[partner]) continue;
    const auto best = std::ranges::find_if(gains, [&](const auto& gain) {
      return !used[gain.second] && gain.second != spare && gain.second != partner;
    });
    if (best == gains.end() || best->first <= cost + 1e-9 * cloud.variance) break;
    const std::size_t crowded = best->second;
    for (std::size_t axis = 0; axis < centres.columns; ++axis) {
      centres(partner, axis) +=
          (centres(spare, axis) - centres(partner, axis)) * size(spare) / (size(spare) + size(partner));
      centres(crowded, axis) = splits[crowded].halves(0, axis);
      centres(spare, axis) = splits[crowded].halves(1, axis);
    }
    used[spare] = used[partner] = used[crowded] = moved = true;
  }
  return moved ? std::optional(centres) : std::nullopt;
}

KMeans best_start(const Cloud& cloud, const KMeansOptions& options, const Context& context) {
  // A hundred points a group rank the starts nearly as all would. A far group that is too small for the
  // sample is found afterwards, by relocation.
  const std::size_t enough = std::max(4000, 100 * options.k);
  if (options.relocate && options.k > 2 && cloud.points.rows > 2 * enough) {
    std::vector<std::uint32_t> rows = context.random(1).permutation(cloud.points.rows);
    rows.resize(enough);
    const Cloud sample(select_rows(cloud.points, rows));
    Matrix centres = sample.put_back(best_start(sample, options, context.fork(0).part(0, 0.8)).centres);
    return Lloyd(cloud, std::move(centres), context)
        .run(context.steps, "The first centres are the best for a sample.");
  }
  const auto run = [&](std::size_t start, std::vector<Step>* steps) {
    const Context own = context.fork(start);
    return Lloyd(cloud, Seeding(cloud, own).centres(options.k), own)
        .run(steps, "The first centres are points drawn far apart.");
  };
  const double work = (cloud.points.columns + 4.0) * cloud.points.rows * (options.k + 4.0);
  const int starts = options.starts.value_or(static_cast<int>(std::clamp(2e8 / work, 2.0, 100.0)));
  KMeans best{.inertia = INFINITY};
  std::size_t winner = SIZE_MAX;
  std::mutex mutex;
  parallel_for(context, starts, [&](std::size_t start) {
    context.progress(static_cast<double>(start) / starts, "Running k-means");
    KMeans outcome = run(start, nullptr);
    const std::lock_guard lock(mutex);
    if (std::pair(outcome.inertia, start) > std::pair(best.inertia, winner)) return;
    best = std::move(outcome);
    winner = start;
  });
  return context.steps == nullptr ? best : run(winner, context.steps);
}

}  // namespace

KMeans kmeans(const Matrix& points, const KMeansOptions& options, const Context& context) {
  if (options.k < 1 || std::cmp_greater(options.k, points.rows) || points.columns == 0)
    throw DataError(concat("There cannot be ", counted(options.k, "group"), " among ",
                           counted(points.rows, "point"), '.'));
  const Cloud cloud(points);
  KMeans best = options.centres == nullptr ? best_start(cloud, options, context)
                                           : Lloyd(cloud, cloud.put_back(*options.centres, -1), context)
                                                 .run(context.steps, "The first centres are given.");
  for (int round = 0; options.relocate && options.k > 2 && round < 20; ++round) {
    std::optional<Matrix> centres = relocated_centres(cloud, best, context.fork(~round));
    if (!centres) break;
    best = Lloyd(cloud, std::move(*centres), context)
               .run(context.steps, "Spare centres move into crowded groups.");
  }
  best.centres = cloud.put_back(std::move(best.centres));
  return best;
}

}  // namespace mesoscope
