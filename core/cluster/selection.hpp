#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cluster/kmeans.hpp"
#include "cluster/mixture.hpp"

/// Choosing the number of groups. Every count up to 12 is tried; beyond that a ladder of counts, which ends
/// soon after a peak and is then narrowed around the best. Past a few thousand points, a random sample stands
/// for them all.
namespace mesoscope {

struct CountRange {
  int low = 2;
  int high = 10;
  /// Other evidence supports no more groups than this, so more must be clearly apart to be chosen: with a
  /// silhouette that no single cloud reaches, or by a BIC that also pays for every doubtful point (the ICL of
  /// Biernacki, Celeux and Govaert, doi:10.1109/34.865189).
  int supported = INT32_MAX;
};

struct SilhouetteScan {
  int best = 1;                ///< 1 only if the points cannot be split at all.
  std::vector<double> counts;  ///< Ascending.
  std::vector<double> means;
  std::uint32_t sample_size = 0;
};
[[nodiscard]] SilhouetteScan scan_silhouettes(const Matrix& points, CountRange range,
                                              const Context& context = {});

struct MixtureSearch {
  CountRange range = {1, 10};
  std::optional<Covariance> covariance;  ///< Unset: all four types are tried.
  std::optional<int> starts;
  MixtureOptions fit;  ///< Its covariance is passed over.
};
struct MixtureScan {
  struct Trial {
    int k;
    Covariance covariance;
    double bic;
  };
  Mixture best;               ///< Fitted to all the points.
  std::vector<Trial> trials;  ///< By ascending k. Fits that collapsed are left out.
  std::uint32_t sample_size = 0;
};
/// The mixture with the lowest BIC, started from k-means. Its states go to `context.steps`.
[[nodiscard]] MixtureScan scan_mixtures(const Matrix& points, const MixtureSearch& search,
                                        const Context& context = {});

}  // namespace mesoscope
