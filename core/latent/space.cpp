#include "latent/space.hpp"

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::latent {
namespace {

double logistic(double x) { return 1 / (1 + math::exp(-x)); }

/// How many partners each node is set against.
std::uint32_t partner_count(NodeId node_count) { return std::max<std::uint32_t>(32, 100'000 / node_count); }

/// The nodes along a Z-order curve through a grid that is shifted at random, so that nodes which are close
/// in space tend to be close in the order.
std::vector<NodeId> curve_order(const Matrix& positions, Random& random) {
  const auto [low, high] = std::ranges::minmax(positions.values);
  const std::uint32_t bits = 32 / std::max(positions.columns, 2U);
  const double cell = (high - low + 1e-9) / (1 << (bits - 1));
  std::vector<double> origin(positions.columns);
  for (double& corner : origin) corner = low - random.uniform() * (high - low);
  std::vector<std::uint64_t> keys(positions.rows);
  for (NodeId node = 0; node < positions.rows; ++node) {
    keys[node] = node;
    for (std::uint32_t axis = 0; axis < positions.columns; ++axis) {
      const auto place = static_cast<std::uint64_t>((positions(node, axis) - origin[axis]) / cell);
      for (std::uint32_t bit = 0; bit < bits; ++bit)
        keys[node] |= (place >> bit & 1) << (32 + bit * positions.columns + axis);
    }
  }
  std::ranges::sort(keys);
  return {keys.begin(), keys.end()};
}

/// All pairs of nodes, or a sample that stands for them. A uniform sample would hardly ever meet the close
/// pairs, which are the ones that matter. So pairs are taken by how far apart they stand along a curve
/// through space: every small gap, and one at random from each of ever wider ranges of gaps.
struct PairSample {
  std::vector<NodeId> order;
  Matrix positions;                                    ///< In that order.
  std::vector<std::pair<std::uint32_t, double>> gaps;  ///< Each with the number of gaps that it stands for.

  PairSample(const Matrix& all, Random& random)
      : order(curve_order(all, random)), positions(select_rows(all, order)) {
    for (std::uint32_t gap = 1, left = partner_count(all.rows); gap < all.rows; --left) {
      const double growth = math::pow(static_cast<double>(all.rows) / gap, 1.0 / left);
      const std::uint32_t width = left == 1 ? all.rows - gap
                                  : left >= all.rows - gap
                                      ? 1
                                      : std::max(1U, static_cast<std::uint32_t>(gap * (growth - 1)));
      gaps.emplace_back(gap + random.below(width), width);
      gap += width;
    }
  }

  /// Calls `visit(first, second, squared distance, weight)` with places in `order`.
  void for_each(auto&& visit) const {
    for (const auto& [gap, weight] : gaps) {
      for (std::uint32_t first = 0; first + gap < positions.rows; ++first) {
        visit(first, first + gap,
              squared_distance(positions.row(first).data(), positions.row(first + gap).data(),
                               positions.columns),
              weight);
      }
    }
  }
};

double squared_length(const Matrix& positions, NodeId first, NodeId second) {
  return squared_distance(positions.row(first).data(), positions.row(second).data(), positions.columns);
}

/// Adds `strength` times the step from the second node to the first to the first's gradient, and the opposite
/// to the second's.
void push_apart(const Matrix& positions, NodeId first, NodeId second, double strength, Matrix& gradient) {
  for (std::uint32_t axis = 0; axis < positions.columns; ++axis) {
    const double push = strength * (positions(first, axis) - positions(second, axis));
    gradient(first, axis) += push;
    gradient(second, axis) -= push;
  }
}

}  // namespace

double Space::chance(double distance) const {
  return link == Link::logistic ? logistic(intercept - distance)
                                : logistic(intercept) * math::exp(-distance * distance);
}

// Every pair is first taken as untied, at ln(1 - p), and each edge then adds ln(p / (1 - p)). So no pair is
// ever looked up.
[[gnu::noinline]] Slope likelihood_slope(const Graph& graph, const Space& space, Random& random) {
  const bool gaussian = space.link == Link::gaussian;
  const double peak = logistic(space.intercept);
  const double reach =
      gaussian ? 16 : (std::max(space.intercept, 0.0) + 20) * (std::max(space.intercept, 0.0) + 20);
  const PairSample sample(space.positions, random);
  Matrix sorted(space.positions.rows, space.positions.columns);
  Slope slope{.positions = sorted};
  sample.for_each([&](NodeId first, NodeId second, double square, double weight) {
    if (square > reach) return;
    const double distance = std::sqrt(square) + 1e-9;
    const double chance = gaussian ? peak * math::exp(-square) : logistic(space.intercept - distance);
    const double pressure = weight * (gaussian ? chance / (1 - chance) : chance);
    push_apart(sample.positions, first, second, pressure * (gaussian ? 2 : 1 / distance), sorted);
    slope.intercept -= pressure * (gaussian ? 1 - peak : 1);
    slope.information += pressure * (gaussian ? 1 - peak : 1 - chance);
  });
  for (NodeId place = 0; place < sorted.rows; ++place)
    std::ranges::copy(sorted.row(place), slope.positions.row(sample.order[place]).begin());
  graph.for_each_edge([&](NodeId source, NodeId target, double) {
    const double square = squared_length(space.positions, source, target);
    const double tension = gaussian ? 1 / (1 - peak * math::exp(-square)) : 1;
    push_apart(space.positions, source, target, gaussian ? -2 * tension : -1 / (std::sqrt(square) + 1e-9),
               slope.positions);
    slope.intercept += gaussian ? tension * (1 - peak) : 1;
  });
  return slope;
}

double log_likelihood(const Graph& graph, const Space& space, Random& random) {
  const auto log_odds = [&](double square) {
    if (space.link == Link::logistic) return space.intercept - std::sqrt(square);
    return math::log(logistic(space.intercept)) - square - math::log1p(-space.chance(std::sqrt(square)));
  };
  double sum = 0;
  PairSample(space.positions, random).for_each([&](NodeId, NodeId, double square, double weight) {
    sum -= weight * math::log1p(math::exp(log_odds(square)));
  });
  graph.for_each_edge([&](NodeId source, NodeId target, double) {
    sum += log_odds(squared_length(space.positions, source, target));
  });
  return sum;
}

std::vector<double> pairs_by_distance(const Matrix& positions, double width, std::size_t bins,
                                      Random& random) {
  std::vector<double> pairs(bins);
  PairSample(positions, random).for_each([&](NodeId, NodeId, double square, double weight) {
    if (const double bin = std::sqrt(square) / width; bin < static_cast<double>(bins))
      pairs[static_cast<std::size_t>(bin)] += weight;
  });
  return pairs;
}

bool takes_all_pairs(NodeId node_count) { return partner_count(node_count) + 1 >= node_count; }

}  // namespace mesoscope::latent
