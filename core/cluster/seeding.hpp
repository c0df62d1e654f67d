#pragma once

#include <vector>

#include "base/context.hpp"
#include "cluster/cloud.hpp"

namespace mesoscope {

/// Greedy k-means++ (Arthur and Vassilvitskii, SODA 2007): each further centre is the best of a few points,
/// drawn by squared distance from the centres so far.
class Seeding {
 public:
  /// The more centres it may be asked for, the more points it tries for each.
  Seeding(const TiledCloud& cloud, int most, Random random);
  /// The first `k` of one sequence, which is drawn only as far as it is needed.
  [[nodiscard]] Matrix centres(int k, const Context& context);

 private:
  [[nodiscard]] std::uint32_t draw();
  void add_best_of(std::span<const std::uint32_t> candidates);

  const TiledCloud& cloud_;
  Random random_;
  std::size_t tries_;
  std::vector<std::uint32_t> chosen_;
  std::vector<float> nearest_;  ///< Each point's squared distance from the centres so far.
  std::vector<float> distances_;
  std::vector<double> sums_;  ///< Of `nearest_`, up to the end of each run of points.
};

}  // namespace mesoscope
