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

/// The best of several starts. `first_centres` must give the same for a start each time.
KMeans best_of_starts(const TiledCloud& cloud, int starts,
                      const std::function<Matrix(std::size_t)>& first_centres, const Context& context) {
  // Most of a run goes on its last, small moves, so only the most promising starts are taken to the end.
  std::vector<std::pair<double, std::size_t>> ranking(starts);
  std::vector<Matrix> centres(starts);
  parallel_for(context, starts, [&](std::size_t start) {
    context.progress(0.8 * static_cast<double>(start) / starts, "Running k-means");
    centres[start] = first_centres(start);
    ranking[start] = {0, start};
    if (starts <= 2) return;
    KMeans rough = Lloyd(cloud, std::move(centres[start]), context).run_roughly();
    ranking[start].first = rough.inertia;
    centres[start] = std::move(rough.centres);
  });
  std::ranges::sort(ranking);
  ranking.resize(std::min(starts, 2 + starts / 10));
  KMeans best{.inertia = INFINITY};
  std::size_t winner = SIZE_MAX;
  std::mutex mutex;
  parallel_for(context, ranking.size(), [&](std::size_t place) {
    const std::size_t start = ranking[place].second;
    KMeans outcome = Lloyd(cloud, std::move(centres[start]), context).run(nullptr, {});
    const std::lock_guard lock(mutex);
    if (std::pair(outcome.inertia, start) > std::pair(best.inertia, winner)) return;
    best = std::move(outcome);
    winner = start;
  });
  if (context.steps == nullptr) return best;
  return Lloyd(cloud, first_centres(winner), context)
      .run(context.steps, "The first centres are points drawn far apart.");
}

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
  const double work = (cloud.points.columns + 4.0) * cloud.points.rows * (options.k + 4.0);
  return best_of_starts(
      cloud, options.starts.value_or(static_cast<int>(std::clamp(2e8 / work, 2.0, 100.0))),
      [&](std::size_t start) {
        return Seeding(cloud, options.k, context.fork(start).random()).centres(options.k, context);
      },
      context);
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
  const auto first_centres = [&](std::size_t start) {
    const std::lock_guard lock(mutex_);
    while (seedings_.size() <= start)
      seedings_.emplace_back(cloud_, most_, Random(derive_seed(seed_, seedings_.size())));
    return seedings_[start].centres(k, context);
  };
  return with_relocation(cloud_, best_of_starts(cloud_, starts, first_centres, context), 5e-3, context)
      .groups;
}

}  // namespace mesoscope
