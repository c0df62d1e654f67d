#include "cluster/selection.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <mutex>

#include "base/parallel.hpp"
#include "cluster/silhouettes.hpp"
#include "linalg/dense.hpp"

namespace mesoscope {
namespace {

std::vector<std::uint32_t> sample_rows(std::uint32_t count, int most_groups, const Context& context) {
  std::vector<std::uint32_t> rows = context.random(1).permutation(count);
  rows.resize(std::min<std::size_t>(count, std::clamp(25.0 * most_groups, 2000.0, 5000.0)));
  std::ranges::sort(rows);
  return rows;
}

/// The score of each count that was tried; higher is better, and of equal ones the smaller count.
struct Ladder {
  std::map<int, double> scores;
  int best() const {
    return std::ranges::max_element(scores, {}, &std::pair<const int, double>::second)->first;
  }
};

Ladder climb(CountRange range, const Context& context, const std::function<double(int)>& score) {
  constexpr int all_up_to = 12;
  Ladder ladder;
  std::vector<int> counts;
  const auto try_counts = [&](bool climbing) {
    std::vector<double> scores(counts.size());
    parallel_for(context, counts.size(), [&](std::size_t index) {
      context.progress(climbing ? 0.8 * counts[index] / range.high : 0.9, "Choosing the number of groups");
      scores[index] = score(counts[index]);
    });
    for (std::size_t index = 0; index < counts.size(); ++index) ladder.scores[counts[index]] = scores[index];
    counts.clear();
  };
  for (int count = range.low; count < range.high; count += count < all_up_to ? 1 : count / 4) {
    counts.push_back(count);
    if (count <= 2 * all_up_to || counts.size() < 2) continue;
    try_counts(true);
    // The top rungs cost the most by far, so the climb ends once it is well past a peak among them.
    if (ladder.best() > all_up_to && count > 1.5 * ladder.best()) range.high = count;
  }
  if (!ladder.scores.contains(range.high)) counts.push_back(range.high);
  try_counts(true);
  while (true) {
    const auto best = ladder.scores.find(ladder.best());
    const auto halve = [&](int other) {
      if (std::abs(other - best->first) > 1 + best->first / 50) counts.push_back((other + best->first) / 2);
    };
    if (best != ladder.scores.begin()) halve(std::prev(best)->first);
    if (std::next(best) != ladder.scores.end()) halve(std::next(best)->first);
    if (counts.empty()) return ladder;
    try_counts(false);
  }
}

int scan_starts(int k) { return k <= 6 ? 8 : k <= 30 ? 3 : 1; }

/// The types worth fitting: not those with more parameters than there are coordinates to fix them.
std::vector<Covariance> covariance_types(const MixtureSearch& search, int k, const Matrix& points) {
  if (search.covariance) return {*search.covariance};
  std::vector<Covariance> types = {Covariance::spherical};
  for (const Covariance type : {Covariance::diagonal, Covariance::tied, Covariance::full}) {
    if (points.columns == 1 && type != Covariance::tied) continue;  // On a line they are all spherical.
    if (type != Covariance::full || mixture_parameter_count(type, k, points.columns) < 2.0 * points.rows)
      types.push_back(type);
  }
  return types;
}

bool is_better(const Mixture& first, const Mixture& second) {
  return std::pair(first.collapsed, first.bic) < std::pair(second.collapsed, second.bic);
}

/// The likeliest fit from k-means at its best and from a few single starts, which differ more.
Mixture best_fit(const Matrix& points, int k, const MixtureSearch& search, const MixtureOptions& options,
                 const Context& context) {
  const double work = mixture_parameter_count(options.covariance, k, points.columns) * points.rows;
  std::vector<Partition> starts(search.starts.value_or(static_cast<int>(std::clamp(3e6 / work, 1.0, 6.0))));
  std::vector<Mixture> fits(starts.size());
  parallel_for(context, starts.size(), [&](std::size_t start) {
    context.progress(static_cast<double>(start) / static_cast<double>(starts.size()), "Fitting mixtures");
    const Context own = context.fork(start).part(1, 1);
    starts[start] = canonical(
        kmeans(points, {.k = k, .starts = start == 0 ? scan_starts(k) : 1, .relocate = start == 0}, own)
            .groups);
    fits[start] = fit_mixture(points, starts[start], options, own);
  });
  const auto best = std::ranges::min_element(fits, is_better);
  return context.steps == nullptr ? std::move(*best)
                                  : fit_mixture(points, starts[best - fits.begin()], options, context);
}

}  // namespace

SilhouetteScan scan_silhouettes(const Matrix& points, CountRange range, const Context& context) {
  Matrix sample = select_rows(points, sample_rows(points.rows, range.high, context));
  SilhouetteScan scan{.sample_size = sample.rows};
  range.high = std::min(range.high, std::max<int>(2, static_cast<int>(sample.rows) - 1));
  range.low = std::clamp(range.low, 2, std::max(2, range.high));
  const TiledCloud cloud(std::move(sample));
  if (cloud.points.rows < 2 || range.high < 2 || !(cloud.variance > 0)) return scan;
  const Silhouettes silhouettes(cloud, context);
  KMeansSeries series(cloud, range.high, context.seed);
  Ladder ladder = climb(range, context, [&](int k) {
    return silhouettes.mean(series.groups(k, scan_starts(k), context.fork(k).part(1, 1)));
  });

  for (const auto& [k, mean] : ladder.scores) {
    scan.counts.push_back(k);
    scan.means.push_back(mean);
  }
  constexpr double clearly_apart = 0.62;
  std::erase_if(ladder.scores, [&](const auto& entry) {
    return entry.first > std::max(range.supported, range.low) && entry.second < clearly_apart;
  });
  scan.best = ladder.best();
  return scan;
}

MixtureScan scan_mixtures(const Matrix& points, const MixtureSearch& search, const Context& context) {
  const std::vector<std::uint32_t> rows = sample_rows(points.rows, search.range.high, context);
  const Matrix sample = select_rows(points, rows);
  std::vector<double> precisions;
  for (std::size_t index = 0; index < rows.size() && !search.fit.precisions.empty(); ++index)
    precisions.push_back(search.fit.precisions[rows[index]]);
  const int high = std::min(search.range.high, static_cast<int>(sample.rows));
  MixtureScan scan{.sample_size = sample.rows};
  const TiledCloud cloud(sample);
  KMeansSeries series(cloud, high, context.seed);
  std::mutex mutex;
  const Ladder ladder = climb({std::min(search.range.low, high), high}, context.part(0, 0.7), [&](int k) {
    const Context own = context.fork(k).part(0.7, 0.7);
    const Partition start = canonical(series.groups(k, scan_starts(k), own));
    double lowest = INFINITY;
    for (const Covariance type : covariance_types(search, k, sample)) {
      const Mixture fit =
          fit_mixture(sample, start, {type, search.fit.ridge, precisions, search.fit.blurs}, own);
      if (fit.collapsed || group_count(start) < k) continue;
      lowest = std::min(lowest, fit.bic + (k > search.range.supported ? 2 * fit.doubt : 0));
      const std::lock_guard lock(mutex);
      scan.trials.push_back({k, type, fit.bic});
    }
    return -lowest;
  });
  std::ranges::sort(scan.trials, {},
                    [](const MixtureScan::Trial& trial) { return std::pair(trial.k, trial.covariance); });
  MixtureOptions options = search.fit;
  const auto merit = [&](const MixtureScan::Trial& trial) {
    return std::pair(trial.k != ladder.best(), trial.bic);
  };
  options.covariance = scan.trials.empty() ? search.covariance.value_or(Covariance::spherical)
                                           : std::ranges::min(scan.trials, {}, merit).covariance;
  scan.best =
      best_fit(points, std::max(search.range.low, ladder.best()), search, options, context.part(0.7, 1));
  return scan;
}

}  // namespace mesoscope
