#include "latent/latent_space.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/math.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "latent/simple_graph.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"
#include "spectral/grouping.hpp"
#include "spectral/main_parts.hpp"

namespace mesoscope::latent {
namespace {

/// Steps from one node to each other. Those out of reach count as one further than the furthest.
std::vector<double> path_lengths(const Graph& graph, NodeId source) {
  std::vector<double> lengths(graph.node_count(), -1);
  std::vector<NodeId> queue = {source};
  lengths[source] = 0;
  for (std::size_t at = 0; at < queue.size(); ++at) {
    for (const NodeId other : graph.out.row(queue[at])) {
      if (lengths[other] >= 0) continue;
      lengths[other] = lengths[queue[at]] + 1;
      queue.push_back(other);
    }
  }
  std::ranges::replace(lengths, -1.0, lengths[queue.back()] + 1);
  return lengths;
}

std::vector<double> edge_lengths(const Graph& graph, const Matrix& positions) {
  std::vector<double> lengths;
  graph.for_each_edge([&](NodeId source, NodeId target, double) {
    lengths.push_back(std::sqrt(
        squared_distance(positions.row(source).data(), positions.row(target).data(), positions.columns)));
  });
  return lengths;
}

/// Classical scaling of the path lengths to a few pivots (Brandes and Pich, doi:10.1007/978-3-540-70904-6_6),
/// with edges about as long as `unit`.
Matrix starting_positions(const Graph& graph, std::uint32_t dimensions, double unit, Random& random,
                          const Context& context) {
  constexpr std::uint32_t pivots = 40;
  Matrix squares(graph.node_count(), pivots);
  for (std::uint32_t pivot = 0; pivot < pivots; ++pivot) {
    context.checkpoint();
    const std::vector<double> lengths =
        path_lengths(graph, graph.out.neighbours[random.below(2 * graph.edge_count)]);
    for (NodeId node = 0; node < squares.rows; ++node) squares(node, pivot) = lengths[node] * lengths[node];
  }
  centre_columns(squares);
  for (NodeId node = 0; node < squares.rows; ++node) {
    const double mean = std::accumulate(squares.row(node).begin(), squares.row(node).end(), 0.0) / pivots;
    for (double& square : squares.row(node)) square -= mean;
  }
  const ThinSvd axes = thin_svd(squares);
  Matrix positions(graph.node_count(), dimensions);
  for (NodeId node = 0; node < positions.rows; ++node) {
    for (std::uint32_t axis = 0; axis < std::min(dimensions, axes.left.columns); ++axis)
      positions(node, axis) = axes.left(node, axis) * std::sqrt(axes.values[axis]);
  }
  const std::vector<double> lengths = edge_lengths(graph, positions);
  const double mean = std::accumulate(lengths.begin(), lengths.end(), 0.0) / graph.edge_count;
  for (double& coordinate : positions.values)
    coordinate = unit * (coordinate / (mean + 1e-6) + 0.1 * random.normal());
  return positions;
}

/// Adam (Kingma and Ba, arXiv:1412.6980), which bears the noise of sampled gradients as line searches do not.
class Ascent {
 public:
  /// The step along one coordinate, as a share of the rate.
  double step(double slope) {
    mean_ += 0.3 * (slope - mean_);
    square_ += (square_ == 0 ? 1 : 0.05) * (slope * slope - square_);
    return mean_ / (std::sqrt(square_) + 1e-9);
  }

 private:
  double mean_ = 0, square_ = 0;
};

Space fit_space(const Graph& graph, const SpaceOptions& options, Random& random, const Context& context) {
  const bool gaussian = options.link == Link::gaussian;
  const double unit = gaussian ? 0.8 : 2;
  Space space{options.link, 0, starting_positions(graph, options.dimensions, unit, random, context)};
  std::vector<double>& coordinates = space.positions.values;
  std::vector<Ascent> ascents(coordinates.size());
  Ascent stretching;
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    const double done = static_cast<double>(iteration) / options.iterations;
    context.progress(done, "Placing the nodes");
    const Slope slope = likelihood_slope(graph, space, random, context);
    // The prior takes its width from the positions. It holds in the nodes that no tie holds.
    const double variance = std::max(1.0, dot(coordinates.data(), coordinates.data(), coordinates.size()) /
                                              static_cast<double>(coordinates.size()));
    // Nodes take small steps, so the whole is stretched as one more coordinate.
    double outward = 0;
    for (std::size_t at = 0; at < coordinates.size(); ++at) {
      const double pull = slope.positions.values[at] - coordinates[at] / variance;
      outward += pull * coordinates[at];
      coordinates[at] += unit * (0.5 * (1 - done) * (1 - done) + 0.01) * ascents[at].step(pull);
    }
    multiply_by(coordinates.data(), 1 + 0.03 * (1 - done) * stretching.step(outward), coordinates.size());
    centre_columns(space.positions);
    space.intercept +=
        (1 - 0.9 * done) * std::clamp(slope.intercept / (slope.information + 1e-9), -1.0, 1.0) * 0.7;
    // Near a chance of 1, the two terms of a Gaussian edge grow without bound, and sampling cannot cancel
    // them.
    space.intercept = std::clamp(space.intercept, -30.0, gaussian ? 4.0 : 30.0);
  }
  return space;
}

Figure link_figure(const Graph& graph, const Space& space, Random& random) {
  constexpr std::size_t bins = 20;
  std::vector<double> lengths = edge_lengths(graph, space.positions);
  std::ranges::sort(lengths);
  const double width = 1.5 * lengths[(lengths.size() - 1) * 19 / 20] / bins + 1e-6;
  const std::vector<double> pairs = pairs_by_distance(space.positions, width, bins, random);
  Series model{.mark = Mark::line, .name = "Model"}, seen{.name = "Seen", .colour = 1};
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const double from = width * static_cast<double>(bin);
    const auto edges =
        std::ranges::lower_bound(lengths, from + width) - std::ranges::lower_bound(lengths, from);
    model.x.push_back(from + width / 2);
    model.y.push_back(space.chance(model.x.back()));
    if (pairs[bin] == 0) continue;
    seen.x.push_back(model.x.back());
    seen.y.push_back(std::min(1.0, static_cast<double>(edges) / pairs[bin]));
  }
  return {.id = "link",
          .title = "The chance of a tie by distance",
          .caption = "The share of the pairs at each distance that are tied, beside what the model expects.",
          .panels = {{.x = {.label = "Distance", .low = 0},
                      .y = {.label = "Chance of a tie", .low = 0},
                      .series = {std::move(model), std::move(seen)}}}};
}

}  // namespace

Result infer_latent_space(const Dataset& data, const SpaceOptions& options, const Context& context) {
  Result result;
  const Graph graph = simple_graph(data, result.notes);
  Random random = context.random();
  Space space = fit_space(graph, options, random, context.part(0, 0.9));
  // Turning the positions changes nothing, so they are given along their principal axes.
  const Matrix axes = symmetric_eigen(product(transposed(space.positions), space.positions)).vectors;
  result.embedding = product(space.positions, transposed(axes));

  add_pair_plot(result,
                "Each node's position. The nearer two nodes are, the likelier is a tie between them.");
  const int most = std::clamp<int>(static_cast<int>(graph.node_count() / 5), 1, 20);
  group_by_mixture(
      {.range = {options.k.value_or(1), options.k.value_or(most)}, .covariance = Covariance::spherical},
      result, context.part(0.9, 1));
  renumber_groups(result);
  if (options.dimensions > 1) {
    result.figures.insert(
        result.figures.begin(),
        {.id = "positions",
         .title = "The network in its latent space",
         .caption = "Unlike in other drawings, distance has a meaning here: it gives the chance of a tie.",
         .panels = {network_panel(graph, result.embedding)}});
  }
  result.figures.push_back(link_figure(graph, space, random));

  const bool exact = takes_all_pairs(graph.node_count());
  const int draws = exact ? 1 : 10;
  double likelihood = 0;
  for (int draw = 0; draw < draws; ++draw) likelihood += log_likelihood(graph, space, random) / draws;
  const double pairs = 0.5 * graph.node_count() * (graph.node_count() - 1);
  const double density = graph.edge_count / pairs;
  const double none = pairs * (math::x_log_x(density) + math::x_log_x(1 - density));
  result.scores = {{"log_likelihood", likelihood},
                   {"log_likelihood_ratio", likelihood - none},
                   {"intercept", space.intercept}};
  result.objective = -likelihood;
  result.verdict =
      concat("In ", counted(options.dimensions, "dimension"), " the nodes form ",
             counted(group_count(result.groups), "cluster"), options.k ? "." : ", a number chosen by BIC.");
  result.notes.emplace_back(
      "Positions fit any network better than none, so the likelihood is no test of them.");
  if (!exact) result.notes.emplace_back("The untied pairs were sampled, so the likelihood is an estimate.");
  return result;
}

}  // namespace mesoscope::latent
