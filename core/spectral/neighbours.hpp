#pragma once

#include <functional>
#include <vector>

#include "base/context.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

enum class Metric { l2, l1, hamming, cosine };

/// Hamming's is the share of places that differ. The cosine one is 1 less the cosine, and 1 from a row of
/// zeros.
[[nodiscard]] double distance(Metric metric, std::span<const double> a, std::span<const double> b);

struct Neighbour {
  double distance;
  NodeId point;
  auto operator<=>(const Neighbour&) const = default;
};
/// For each point, the nearest others in order; of equally near ones, the lower numbers.
using Neighbourhoods = std::vector<std::vector<Neighbour>>;

/// By a k-d tree where the metric and few dimensions allow. @throws DataError if it would take too long.
[[nodiscard]] Neighbourhoods nearest_neighbours(const Matrix& points, Metric metric, std::size_t count,
                                                const Context& context = {});
/// By comparing all pairs; `cost` is the number of coordinates that `between` reads. @throws DataError
/// likewise.
[[nodiscard]] Neighbourhoods nearest_of_all_pairs(NodeId point_count,
                                                  const std::function<double(NodeId, NodeId)>& between,
                                                  double cost, std::size_t count,
                                                  const Context& context = {});

}  // namespace mesoscope
