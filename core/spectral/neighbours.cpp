#include "spectral/neighbours.hpp"

#include <nanoflann.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cluster/cloud.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

/// The best few so far, with the members that nanoflann asks of a result set.
struct Shortlist {
  using DistanceType = double;
  using IndexType = NodeId;
  NodeId self;
  std::size_t count;
  std::vector<Neighbour> found;
  double limit = INFINITY;

  bool full() const { return found.size() == count; }
  double worstDist() const { return limit; }
  void sort() {}
  bool addPoint(double distance, NodeId point) {
    const Neighbour neighbour{distance, point};
    if (point == self || (full() && !(neighbour < found.back()))) return true;
    if (full()) found.pop_back();
    found.insert(std::ranges::upper_bound(found, neighbour), neighbour);
    if (full()) limit = found.back().distance * (1 + 1e-12) + 1e-300;  // Ties must still be offered.
    // Among many copies of one point any will do, and seeking the lowest would cost their square.
    return !full() || found.back().distance > 0;
  }
};

struct Rows {
  const Matrix& points;
  std::size_t kdtree_get_point_count() const { return points.rows; }
  double kdtree_get_pt(NodeId point, std::size_t axis) const { return points(point, axis); }
  bool kdtree_get_bbox(auto&) const { return false; }
};

template <class Distance>
Neighbourhoods search_tree(const Matrix& points, Metric metric, std::size_t count, const Context& context) {
  const Rows rows{points};
  const nanoflann::KDTreeSingleIndexAdaptor<Distance, Rows> tree(static_cast<int>(points.columns), rows,
                                                                 {16});
  Neighbourhoods all(points.rows);
  parallel_blocks(context, points.rows, 32, [&](std::size_t begin, std::size_t end) {
    context.progress(static_cast<double>(begin) / points.rows, "Finding neighbours");
    for (NodeId point = begin; point < end; ++point) {
      Shortlist list{point, count};
      list.found.reserve(count);
      tree.findNeighbors(list, points.row(point).data());
      for (Neighbour& neighbour : list.found)
        neighbour.distance = distance(metric, points.row(point), points.row(neighbour.point));
      all[point] = std::move(list.found);
    }
  });
  return all;
}

/// `fill` offers every point to each of a few lists.
Neighbourhoods search_all_pairs(NodeId point_count, double cost, std::size_t count, const Context& context,
                                const std::function<void(std::span<Shortlist>)>& fill) {
  if ((cost + 20) * point_count * point_count > 4e11) {
    throw DataError(concat("Comparing all pairs of ", counted(point_count, "point"),
                           " would take too long. Use fewer points, or the l2 or l1 distance on at most 16 "
                           "columns, or k-means."));
  }
  Neighbourhoods all(point_count);
  constexpr NodeId block = 16;  // Each other point is fetched once for this many.
  parallel_blocks(context, count > 0 ? point_count : 0, block, [&](std::size_t begin, std::size_t end) {
    context.progress(static_cast<double>(begin) / point_count, "Finding neighbours");
    std::vector<Shortlist> lists;
    for (NodeId point = begin; point < end; ++point) lists.push_back({point, count});
    fill(lists);
    for (Shortlist& list : lists) all[list.self] = std::move(list.found);
  });
  return all;
}

/// A number that at least `count` of the values do not exceed, and not many more. The least of each of some
/// classes are quickly found, and most of the smallest values fall in different ones.
float rough_cutoff(std::span<const float> values, std::size_t count) {
  std::vector<float> lows(4 * count + 32, INFINITY);
  for (; !values.empty(); values = values.subspan(std::min(values.size(), lows.size()))) {
    for (std::size_t at = 0; at < std::min(values.size(), lows.size()); ++at)
      lows[at] = std::min(lows[at], values[at]);
  }
  std::ranges::nth_element(lows, lows.begin() + static_cast<std::ptrdiff_t>(count) - 1);
  return lows[count - 1];
}

/// Straight distances in single precision rule out nearly all pairs, and only the rest are measured exactly.
[[gnu::noinline]] void fill_by_tiles(const Matrix& points, const TiledCloud& cloud,
                                     std::span<Shortlist> lists) {
  std::vector<NodeId> selves(lists.size());
  std::ranges::transform(lists, selves.begin(), &Shortlist::self);
  std::vector<float> squares(lists.size() * cloud.padded_count());
  cloud.squared_distances(selves, squares.data());
  const float* row = squares.data();
  for (Shortlist& list : lists) {
    const float highest = cloud.with_doubt(list.self, rough_cutoff({row, points.rows}, list.count + 1));
    for (NodeId other = 0; other < points.rows; ++other) {
      if (row[other] <= highest)
        list.addPoint(distance(Metric::l2, points.row(list.self), points.row(other)), other);
    }
    row += cloud.padded_count();
  }
}

}  // namespace

double distance(Metric metric, std::span<const double> a, std::span<const double> b) {
  const std::size_t size = a.size();
  if (metric == Metric::l2) return std::sqrt(squared_distance(a.data(), b.data(), size));
  if (metric == Metric::l1)
    return sum_over(a.data(), b.data(), size, [](auto x, auto y) { return x > y ? x - y : y - x; });
  if (metric == Metric::hamming) {
    std::uint32_t differences = 0;
    for (std::size_t axis = 0; axis < size; ++axis) differences += a[axis] != b[axis];
    return differences / static_cast<double>(size);
  }
  const double lengths = std::sqrt(dot(a.data(), a.data(), size)) * std::sqrt(dot(b.data(), b.data(), size));
  return lengths > 0 ? std::max(0.0, 1 - dot(a.data(), b.data(), size) / lengths) : 1;
}

Neighbourhoods nearest_of_all_pairs(NodeId point_count, const std::function<double(NodeId, NodeId)>& between,
                                    double cost, std::size_t count, const Context& context) {
  return search_all_pairs(point_count, cost, count, context, [&](std::span<Shortlist> lists) {
    for (NodeId other = 0; other < point_count; ++other) {
      for (Shortlist& list : lists) list.addPoint(between(list.self, other), other);
    }
  });
}

Neighbourhoods nearest_neighbours(const Matrix& points, Metric metric, std::size_t count,
                                  const Context& context) {
  if (points.columns <= 16 && count > 0) {
    if (metric == Metric::l2)
      return search_tree<nanoflann::L2_Simple_Adaptor<double, Rows>>(points, metric, count, context);
    if (metric == Metric::l1)
      return search_tree<nanoflann::L1_Adaptor<double, Rows>>(points, metric, count, context);
  }
  if (metric == Metric::l2) {
    const TiledCloud cloud(points);
    return search_all_pairs(points.rows, points.columns, count, context,
                            [&](std::span<Shortlist> lists) { fill_by_tiles(points, cloud, lists); });
  }
  return nearest_of_all_pairs(
      points.rows, [&](NodeId a, NodeId b) { return distance(metric, points.row(a), points.row(b)); },
      points.columns, count, context);
}

}  // namespace mesoscope
