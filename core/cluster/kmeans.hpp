#pragma once

#include <optional>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

struct KMeansOptions {
  int k = 2;
  std::optional<int> starts;  ///< Unset: 100, or as few as 2 where that would take more than a second or so.
  bool relocate = true;       ///< Afterwards, move spare centres into crowded groups while that helps.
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

}  // namespace mesoscope
