#include "cluster/kmeans.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <mutex>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cluster/lloyd.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

struct Split {
  double gain = 0;
  Matrix halves;
};

Split split_in_two(Matrix members, const Context& context) {
  if (members.rows < 2) return {};
  const TiledCloud cloud(std::move(members));
  const KMeans halves =
      Lloyd(cloud, Seeding(cloud, 2, context.random()).centres(2, context), context).run_roughly();
  return {cloud.variance * static_cast<double>(cloud.points.values.size()) - halves.inertia,
          cloud.put_back(halves.centres)};
}

struct Merger {
  double cost = INFINITY;
  std::size_t spare = 0, partner = 0;
  auto operator<=>(const Merger&) const = default;
};

/// For each group, the merger that would add least to the inertia (Ward, doi:10.1080/01621459.1963.10500845).
std::vector<Merger> cheapest_mergers(const Matrix& centres, std::span<const double> sizes) {
  const TiledCloud cloud(centres);
  std::vector<float> squares(cloud.padded_count());
  std::vector<Merger> mergers;
  for (std::uint32_t group = 0; group < centres.rows; ++group) {
    const auto weight = [&](std::size_t other) {
      return sizes[group] * sizes[other] / (sizes[group] + sizes[other]);
    };
    cloud.squared_distances({&group, 1}, squares.data());
    Merger best;
    for (std::size_t other = 0; other < centres.rows; ++other) {
      if (other != group && sizes[group] * sizes[other] > 0 && squares[other] * weight(other) < best.cost)
        best = {squares[other] * weight(other), group, other};
    }
    if (best.spare == best.partner) continue;
    best.cost = weight(best.partner) * squared_distance(centres.row(group).data(),
                                                        centres.row(best.partner).data(), centres.columns);
    mergers.push_back(best);
  }
  return mergers;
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
  std::vector<double> sizes;
  std::vector<std::pair<double, std::size_t>> gains;
  for (std::size_t group = 0; group < members.size(); ++group) {
    sizes.push_back(static_cast<double>(members[group].size()));
    gains.emplace_back(splits[group].gain, group);
  }
  sizes.resize(centres.rows);
  std::vector<Merger> mergers = cheapest_mergers(centres, sizes);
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
          (centres(spare, axis) - centres(partner, axis)) * sizes[spare] / (sizes[spare] + sizes[partner]);
      centres(crowded, axis) = splits[crowded].halves(0, axis);
      centres(spare, axis) = splits[crowded].halves(1, axis);
    }
    used[spare] = used[partner] = used[crowded] = moved = true;
  }
  return moved ? std::optional(centres) : std::nullopt;
}

/// Roughly in proportion to the time of one start.
double work_of(const Cloud& cloud, int k) {
  return (cloud.points.columns + 4.0) * cloud.points.rows * (k + 4.0);
}

/// The best of a number of starts. Most of a run goes on its last, small moves, so unless the data is small
/// only the most promising starts are taken to the end.
class Contest {
 public:
  /// `first_centres` must give the same for a start each time.
  Contest(const TiledCloud& cloud, int k, std::function<Matrix(std::size_t)> first_centres)
      : cloud_(cloud),
        final_share_(std::max(0.1, 1e5 / work_of(cloud, k))),
        first_centres_(std::move(first_centres)) {}

  void add_starts(std::size_t count, const Context& context) {
    const std::size_t first = std::exchange(entered_, entered_ + count);
    const std::size_t finalists =
        std::min(count, 2 + static_cast<std::size_t>(final_share_ * static_cast<double>(count)));
    const bool heats = finalists < count;
    std::vector<std::pair<double, std::size_t>> ranking(count);
    std::vector<Matrix> centres(count);
    parallel_for(context, count, [&](std::size_t index) {
      context.progress(static_cast<double>(index) / static_cast<double>(count), "Running k-means");
      KMeans state{.centres = first_centres_(first + index)};
      if (heats) state = Lloyd(cloud_, std::move(state.centres), context).run_roughly();
      ranking[index] = {state.inertia, index};
      centres[index] = std::move(state.centres);
    });
    std::ranges::sort(ranking);
    std::mutex mutex;
    parallel_for(context, finalists, [&](std::size_t place) {
      const std::size_t index = ranking[place].second;
      KMeans outcome = Lloyd(cloud_, std::move(centres[index]), context).run();
      const std::lock_guard lock(mutex);
      second_ = std::min(second_, std::max(outcome.inertia, best_.inertia));
      if (std::pair(outcome.inertia, first + index) > std::pair(best_.inertia, winner_)) return;
      best_ = std::move(outcome);
      winner_ = first + index;
      had_heat_ = heats;
    });
  }

  /// Whether a second start has all but matched the best, so that more are unlikely to beat it.
  bool confirmed() const { return std::isfinite(second_) && second_ <= (1 + 2e-4) * best_.inertia; }

  /// Its states go to `context.steps`.
  KMeans winner(const Context& context) && {
    if (context.steps == nullptr) return std::move(best_);
    constexpr std::string_view opening = "The first centres are points drawn far apart.";
    Lloyd again(cloud_, first_centres_(winner_), context);
    if (!had_heat_) return again.run(context.steps, opening);
    return Lloyd(cloud_, again.run_roughly(context.steps, opening).centres, context).run(context.steps);
  }

 private:
  const TiledCloud& cloud_;
  double final_share_;
  std::function<Matrix(std::size_t)> first_centres_;
  KMeans best_{.inertia = INFINITY};
  double second_ = INFINITY;
  std::size_t entered_ = 0, winner_ = SIZE_MAX;
  bool had_heat_ = false;
};

KMeans best_start(const TiledCloud& cloud, const KMeansOptions& options, const Context& context) {
  // A hundred points a group rank the starts nearly as all would. A far group that is too small for the
  // sample is found afterwards, by relocation.
  const std::size_t enough = std::max(4000, 100 * options.k);
  if (options.relocate && options.k > 2 && cloud.points.rows > 2 * enough) {
    std::vector<std::uint32_t> rows = context.random(1).permutation(cloud.points.rows);
    rows.resize(enough);
    const TiledCloud sample(select_rows(cloud.points, rows));
    Matrix centres = sample.put_back(best_start(sample, options, context.fork(0).part(0, 0.8)).centres);
    return Lloyd(cloud, std::move(centres), context)
        .run(context.steps, "The first centres are the best for a sample.");
  }
  const double work = work_of(cloud, options.k);
  const int starts = options.starts.value_or(static_cast<int>(std::clamp(2e8 / work, 2.0, 100.0)));
  const int batch = options.starts.value_or(static_cast<int>(std::clamp(6e7 / work, 10.0, 100.0)));
  Contest contest(cloud, options.k, [&](std::size_t start) {
    return Seeding(cloud, options.k, context.fork(start).random()).centres(options.k, context);
  });
  for (int done = 0; done < starts && !contest.confirmed(); done += batch) {
    const int count = std::min(batch, starts - done);
    contest.add_starts(
        count, context.part(static_cast<double>(done) / starts, static_cast<double>(done + count) / starts));
  }
  return std::move(contest).winner(context);
}

/// Ends early once a round has lowered the inertia by less than the share `least_gain`.
KMeans with_relocation(const TiledCloud& cloud, KMeans best, double least_gain, const Context& context) {
  for (int round = 0; best.centres.rows > 2 && round < 20; ++round) {
    std::optional<Matrix> centres = relocated_centres(cloud, best, context.fork(~round));
    if (!centres) break;
    const double before = best.inertia;
    best = Lloyd(cloud, std::move(*centres), context)
               .run(context.steps, "Spare centres move into crowded groups.");
    if (best.inertia > (1 - least_gain) * before) break;
  }
  return best;
}

}  // namespace

KMeans kmeans(const Matrix& points, const KMeansOptions& options, const Context& context) {
  if (options.k < 1 || std::cmp_greater(options.k, points.rows) || points.columns == 0)
    throw DataError(concat("There cannot be ", counted(options.k, "group"), " among ",
                           counted(points.rows, "point"), '.'));
  const TiledCloud cloud(points);
  KMeans best = options.centres == nullptr ? best_start(cloud, options, context)
                                           : Lloyd(cloud, cloud.put_back(*options.centres, -1), context)
                                                 .run(context.steps, "The first centres are given.");
  if (options.relocate) best = with_relocation(cloud, std::move(best), 0, context);
  best.centres = cloud.put_back(std::move(best.centres));
  return best;
}

Partition KMeansSeries::groups(int k, int starts, const Context& context) {
  Contest contest(cloud_, k, [&](std::size_t start) {
    const std::lock_guard lock(mutex_);
    while (seedings_.size() <= start)
      seedings_.emplace_back(cloud_, most_, Random(derive_seed(seed_, seedings_.size())));
    return seedings_[start].centres(k, context);
  });
  contest.add_starts(starts, context);
  return with_relocation(cloud_, std::move(contest).winner(context), 5e-3, context).groups;
}

}  // namespace mesoscope
