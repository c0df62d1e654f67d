#include "latent/space.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/radix_sort.hpp"
#include "latent/log_product.hpp"
#include "linalg/dense.hpp"
#include "linalg/exponentials.hpp"
#include "linalg/kernels.hpp"
#include "linalg/wide.hpp"

namespace mesoscope::latent {
namespace {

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
  std::array<std::uint64_t, 256> spread{};  // A byte with its bits a step apart for each axis.
  for (std::size_t byte = 1; byte < spread.size(); ++byte)
    spread[byte] = spread[byte / 2] << positions.columns | byte % 2;
  std::vector<std::uint64_t> keys(positions.rows), spare;
  for (NodeId node = 0; node < positions.rows; ++node) {
    keys[node] = node;
    for (std::uint32_t axis = 0; axis < positions.columns; ++axis) {
      const auto place =
          static_cast<std::uint32_t>((positions(node, axis) - origin[axis]) / cell) % (1U << bits);
      for (std::uint32_t bit = 0; bit < bits; bit += 8)
        keys[node] |= spread[place >> bit & 255] << (32 + bit * positions.columns + axis);
    }
  }
  sort_by_upper_half(keys, spare);
  return {keys.begin(), keys.end()};
}

/// Pairs that stand one gap apart in an order, from the place `first` on.
struct Run {
  static constexpr std::size_t longest = 256;
  std::size_t first, gap, count;
  double weight;
  std::array<double, longest> squares;  ///< Of their distances.
};

/// `axes` has a row of `length` places for each of the dimensions.
MESOSCOPE_WIDE void measure(const double* axes, std::size_t dimensions, std::size_t length, Run& run) {
  double* __restrict squares = run.squares.data();
  std::fill_n(squares, run.count, 0);
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    const double* near = axes + axis * length + run.first;
    const double* far = near + run.gap;
    for (std::size_t at = 0, count = run.count; at < count; ++at)
      squares[at] += (near[at] - far[at]) * (near[at] - far[at]);
  }
}

/// Writes the odds of a tie for each pair, and for the logistic link also the distances.
MESOSCOPE_WIDE void take_odds(const Space& space, const Run& run, double* __restrict odds,
                              double* __restrict distances) {
  const std::size_t count = run.count;
  const double* squares = run.squares.data();
  const double intercept = space.intercept;
  if (space.link == Link::logistic) {
    for (std::size_t at = 0; at < count; ++at)
      odds[at] = intercept - (distances[at] = std::sqrt(squares[at]));
    return exponentiate(odds, count);
  }
  const double peak = math::logistic(intercept);
  for (std::size_t at = 0; at < count; ++at) odds[at] = -squares[at];
  exponentiate(odds, count);
  for (std::size_t at = 0; at < count; ++at) odds[at] = peak * odds[at] / (1 - peak * odds[at]);
}

/// Adds what a run gives if none of its pairs is tied. The positions of `slope` are laid out as `axes` is.
MESOSCOPE_WIDE void add_untied(const Space& space, const Run& run, const double* axes, Slope& slope) {
  const std::size_t count = run.count, length = slope.positions.columns;
  double pressures[Run::longest], strengths[Run::longest], spares[Run::longest], pushes[Run::longest];
  take_odds(space, run, pressures, strengths);
  const bool gaussian = space.link == Link::gaussian;
  if (gaussian) {
    for (std::size_t at = 0; at < count; ++at) strengths[at] = 2 * pressures[at];
    std::fill_n(spares, count, 1);
  } else {
    for (std::size_t at = 0; at < count; ++at) {
      const double distance = strengths[at] + 1e-9, inverse = 1 / ((1 + pressures[at]) * distance);
      strengths[at] = pressures[at] * inverse;
      spares[at] = distance * inverse;
      pressures[at] *= spares[at];
    }
  }
  const double share = run.weight * (gaussian ? 1 - math::logistic(space.intercept) : 1);
  slope.intercept -= share * sum_of(pressures, count);
  slope.information += share * dot(pressures, spares, count);
  for (std::size_t axis = 0; axis < slope.positions.rows; ++axis) {
    const double* near = axes + axis * length + run.first;
    const double* far = near + run.gap;
    for (std::size_t at = 0; at < count; ++at) pushes[at] = strengths[at] * (near[at] - far[at]);
    add_multiple(&slope.positions(axis, run.first), run.weight, pushes, count);
    add_multiple(&slope.positions(axis, run.first + run.gap), -run.weight, pushes, count);
  }
}

/// All pairs of nodes, or a sample that stands for them. A uniform sample would hardly ever meet the close
/// pairs, which are the ones that matter. So pairs are taken by how far apart they stand along a curve
/// through space: every small gap, and one at random from each of ever wider ranges of gaps.
struct PairSample {
  std::vector<NodeId> order;
  Matrix axes;  ///< A row of the positions in that order for each dimension.
  std::vector<std::pair<std::uint32_t, double>> gaps;  ///< Each with the number of gaps that it stands for.

  PairSample(const Matrix& all, Random& random)
      : order(curve_order(all, random)), axes(transposed(select_rows(all, order))) {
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

  /// Calls `visit` with each run, or with those of one of several shares.
  void for_each(auto&& visit, std::size_t share = 0, std::size_t shares = 1) const {
    Run run{};
    for (std::size_t index = share; index < gaps.size(); index += shares) {
      std::tie(run.gap, run.weight) = gaps[index];
      for (run.first = 0; run.first + run.gap < axes.columns; run.first += run.count) {
        run.count = std::min(Run::longest, axes.columns - run.gap - run.first);
        measure(axes.values.data(), axes.rows, axes.columns, run);
        visit(run);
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

[[gnu::noinline]] Slope slope_of_ties(const Graph& graph, const Space& space) {
  const bool gaussian = space.link == Link::gaussian;
  const double peak = math::logistic(space.intercept);
  Slope slope{.positions = Matrix(space.positions.rows, space.positions.columns)};
  graph.for_each_edge([&](NodeId source, NodeId target, double) {
    const double square = squared_length(space.positions, source, target);
    const double tension = gaussian ? 1 / (1 - peak * math::exp(-square)) : 1;
    push_apart(space.positions, source, target, gaussian ? -2 * tension : -1 / (std::sqrt(square) + 1e-9),
               slope.positions);
    slope.intercept += gaussian ? tension * (1 - peak) : 1;
  });
  return slope;
}

}  // namespace

double Space::chance(double distance) const {
  return link == Link::logistic ? math::logistic(intercept - distance)
                                : math::logistic(intercept) * math::exp(-distance * distance);
}

// Every pair is first taken as untied, at ln(1 - p), and each edge then adds ln(p / (1 - p)). So no pair is
// ever looked up.
Slope likelihood_slope(const Graph& graph, const Space& space, Random& random, const Context& context) {
  const PairSample sample(space.positions, random);
  Slope slope;
  std::array<Slope, 3> untied;
  parallel_for(context, untied.size() + 1, [&](std::size_t task) {
    if (task == 0) {
      slope = slope_of_ties(graph, space);
      return;
    }
    Slope own{.positions = Matrix(sample.axes.rows, sample.axes.columns)};
    sample.for_each([&](const Run& run) { add_untied(space, run, sample.axes.values.data(), own); }, task - 1,
                    untied.size());
    untied[task - 1] = std::move(own);
  });
  for (const Slope& share : untied) {
    slope.intercept += share.intercept;
    slope.information += share.information;
  }
  for (NodeId place = 0; place < sample.axes.columns; ++place) {
    for (std::uint32_t axis = 0; axis < sample.axes.rows; ++axis) {
      for (const Slope& share : untied)
        slope.positions(sample.order[place], axis) += share.positions(axis, place);
    }
  }
  return slope;
}

double log_likelihood(const Graph& graph, const Space& space, Random& random) {
  const auto log_odds = [&](double square) {
    if (space.link == Link::logistic) return space.intercept - std::sqrt(square);
    return math::log(math::logistic(space.intercept)) - square -
           math::log1p(-space.chance(std::sqrt(square)));
  };
  double sum = 0;
  PairSample(space.positions, random).for_each([&](const Run& run) {
    std::array<double, Run::longest> odds, distances;
    take_odds(space, run, odds.data(), distances.data());
    LogProduct product;
    for (std::size_t at = 0; at < run.count; ++at) product.times(1 + odds[at]);
    sum -= run.weight * product.value();
  });
  graph.for_each_edge([&](NodeId source, NodeId target, double) {
    sum += log_odds(squared_length(space.positions, source, target));
  });
  return sum;
}

std::vector<double> pairs_by_distance(const Matrix& positions, double width, std::size_t bins,
                                      Random& random) {
  std::vector<double> pairs(bins);
  PairSample(positions, random).for_each([&](const Run& run) {
    for (std::size_t at = 0; at < run.count; ++at) {
      if (const double bin = std::sqrt(run.squares[at]) / width; bin < static_cast<double>(bins))
        pairs[static_cast<std::size_t>(bin)] += run.weight;
    }
  });
  return pairs;
}

bool takes_all_pairs(NodeId node_count) { return partner_count(node_count) + 1 >= node_count; }

}  // namespace mesoscope::latent
