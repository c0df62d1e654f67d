#pragma once

#include <mutex>
#include <optional>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "cluster/seeding.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

struct KMeansOptions {
  int k = 2;
  /// Unset: 100 on small data. On larger data as few as 2, and no more once the best has been reached twice.
  std::optional<int> starts;
  bool relocate = true;             ///< Afterwards, move spare centres into crowded groups while that helps.
  const Matrix* centres = nullptr;  ///< If given, the one start, such as the centres of the time before.
};

struct KMeans {
  Partition groups;  ///< The row of each point's centre. With under k distinct points, some stay unused.
  Matrix centres;
  double inertia = 0;  ///< The sum of squared distances from points to their centres.
  bool converged = true;
};

/// Lloyd's algorithm on the rows of `points`, from greedy k-means++ starts (Arthur and Vassilvitskii, SODA
/// 2007); the lowest inertia wins. The winner's states go to `context.steps`.
[[nodiscard]] KMeans kmeans(const Matrix& points, const KMeansOptions& options, const Context& context = {});

/// k-means on one cloud for many values of k. The first centres for one are the first of those for the next,
/// so they are drawn only once.
class KMeansSeries {
 public:
  /// The cloud must outlive this. `most` is the highest k to come.
  KMeansSeries(const TiledCloud& cloud, int most, std::uint64_t seed)
      : cloud_(cloud), most_(most), seed_(seed) {}
  /// Calls may come in any order, and from several threads.
  [[nodiscard]] Partition groups(int k, int starts, const Context& context);

 private:
  const TiledCloud& cloud_;
  int most_;
  std::uint64_t seed_;
  std::vector<Seeding> seedings_;  ///< One for each start.
  std::mutex mutex_;
};

}  // namespace mesoscope
