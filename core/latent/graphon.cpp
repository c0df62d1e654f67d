#include "latent/graphon.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "latent/against.hpp"
#include "latent/beliefs.hpp"
#include "latent/simple_graph.hpp"
#include "linalg/eigensolver.hpp"
#include "linalg/kernels.hpp"
#include "spectral/grouping.hpp"
#include "spectral/main_parts.hpp"

namespace mesoscope::latent {
namespace {

constexpr int trial_sweeps = 6;

/// Orders of the nodes to start from. From a random start the line tends to fold, so that distant parts of
/// the network share a position.
std::vector<std::vector<double>> starting_orders(const Graph& graph, const Context& context) {
  const NodeId count = graph.node_count();
  std::vector<double> scale(count);
  for (NodeId node = 0; node < count; ++node)
    scale[node] = 1 / std::sqrt(graph.degree(node) + 0.5 * graph.edge_count / count);
  const EigenPairs pairs = leading_eigenpairs(
      sparse_operator({graph.out, scale}, context),
      {.count = 3, .order = EigenOrder::magnitude, .tolerance = 1e-3, .most_products = 400}, context);
  std::vector<std::vector<double>> orders;
  for (std::uint32_t row = 1; row < pairs.vectors.rows; ++row) {
    std::vector<double>& order = orders.emplace_back(count);
    for (NodeId node = 0; node < count; ++node) order[node] = pairs.vectors(row, node) * scale[node];
  }
  if (orders.size() < 2) return orders;
  // Going round the plane of two vectors keeps apart groups that each vector alone would put together.
  std::vector<double>& around = orders.emplace_back(count);
  for (NodeId node = 0; node < count; ++node) {
    const double x = orders[0][node], y = orders[1][node];
    const double turn = 1 - y / (std::abs(x) + std::abs(y) + 1e-300);
    around[node] = x < 0 ? -turn : turn;
  }
  return orders;
}

Matrix chances_around(std::span<const double> order, const Quadrature& rule) {
  const std::vector<double> ranks = mean_ranks(order);
  Matrix chances(order.size(), rule.points.size());
  for (NodeId node = 0; node < chances.rows; ++node) {
    const std::span<double> row = chances.row(node);
    for (std::size_t point = 0; point < row.size(); ++point) {
      const double distance = (rule.points[point] - (ranks[node] + 0.5) / chances.rows) / 0.1;
      row[point] = rule.weights[point] * math::exp(-0.5 * distance * distance);
    }
    normalise(row);
  }
  return chances;
}

Figure surface_figure(const Matrix& couplings) {
  constexpr int steps = 50;
  std::vector<double> points;
  Axis axis{.label = "Position"};
  for (int step = 0; step <= steps; ++step) {
    points.push_back(static_cast<double>(step) / steps);
    axis.categories.push_back(rounded_number(points.back(), 2));
  }
  const Matrix basis = bernstein_basis(points, static_cast<int>(couplings.rows) - 1);
  Panel panel =
      heat_map_panel(product(product(basis, couplings), transposed(basis)), "Times chance", axis, axis);
  panel.equal_scales = true;
  return {.id = "surface",
          .title = "The graphon",
          .caption =
              "How many times likelier a tie is between two positions than their degrees alone would "
              "make it. Blocks are groups; a ridge along the diagonal is a continuum.",
          .panels = {std::move(panel)}};
}

Table positions_table(const Matrix& chances, const Quadrature& rule) {
  Table table{"positions", "Each node's position", {{"node"}, {"position"}, {"uncertainty"}}};
  for (NodeId node = 0; node < chances.rows; ++node) {
    const double mean = dot(chances.row(node).data(), rule.points.data(), chances.columns);
    const double variance = sum_over(chances.row(node).data(), rule.points.data(), chances.columns,
                                     [&](auto chance, auto x) { return chance * (x - mean) * (x - mean); });
    table.columns[0].nodes.push_back(node);
    table.columns[1].numbers.push_back(mean);
    table.columns[2].numbers.push_back(std::sqrt(variance));
  }
  return table;
}

}  // namespace

Quadrature legendre_rule(int count) {
  Quadrature rule;
  for (int root = 0; root < count; ++root) {  // Newton's method on the recurrence, DLMF 18.9.1.
    double x = -math::direction((root + 0.75) / (2 * count + 1)).x, slope = 1;
    for (int step = 0; step < 8; ++step) {
      double before = 1, value = x;
      for (int degree = 2; degree <= count; ++degree)
        before = std::exchange(value, ((2 * degree - 1) * x * value - (degree - 1) * before) / degree);
      slope = count * (x * value - before) / (x * x - 1);
      x -= value / slope;
    }
    rule.points.push_back((1 + x) / 2);
    rule.weights.push_back(1 / ((1 - x * x) * slope * slope));
  }
  return rule;
}

Result infer_graphon(const Dataset& data, const GraphonOptions& options, const Context& context) {
  const std::vector<const Attribute*> attributes = attributes_to_show(data, options.against);
  Result result;
  const Graph graph = simple_graph(data, result.notes);
  const Quadrature rule = legendre_rule(2 * options.degree + 8);
  RateModel model{bernstein_basis(rule.points, options.degree), Matrix(1, rule.points.size()),
                  Partition(graph.node_count(), 0)};
  model.priors.values = rule.weights;

  context.progress(0, "Ordering the nodes");
  std::optional<Beliefs> best;
  const std::vector<std::vector<double>> orders = starting_orders(graph, context.part(0, 0.1));
  std::size_t winner = 0;
  std::mutex mutex;
  parallel_for(context, orders.size(), [&](std::size_t start) {
    Beliefs trial(graph, model, chances_around(orders[start], rule));
    for (int done = 0; done < trial_sweeps; ++done) trial.sweep(context);
    const std::lock_guard lock(mutex);
    if (best && std::pair(-trial.gain(), start) > std::pair(-best->gain(), winner)) return;
    best.emplace(std::move(trial));
    winner = start;
  });
  // The surface goes on sharpening for hundreds of sweeps after the positions have stopped moving.
  for (int done = 0; done < options.sweeps && !best->settled(); ++done) {
    context.progress(0.3 + 0.6 * done / options.sweeps, "Passing messages");
    best->sweep(context);
  }

  const Table& positions = result.tables.emplace_back(positions_table(best->chances(), rule));
  result.embedding = Matrix(graph.node_count(), 1);
  result.embedding.values = positions.columns[1].numbers;
  result.figures.push_back(surface_figure(best->model().couplings));
  add_against(attributes, result.embedding.values, result);

  const double coefficients = (options.degree + 1) * (options.degree + 2) / 2.0;
  const bool supported = best->gain() > 0.5 * coefficients * math::log(graph.edge_count + 1);
  group_by_kmeans({options.k.value_or(supported ? 2 : 1), options.k.value_or(supported ? 10 : 1)}, {}, result,
                  context.part(0.9, 1));
  renumber_groups(result);
  std::erase_if(result.scores, [](const Score& score) { return score.name == "inertia"; });
  result.set_score("log_likelihood_ratio", best->gain());
  result.objective = -best->gain();
  result.verdict =
      supported ? concat("The nodes' positions on a line tell of their ties; the colours cut the line into ",
                         counted(group_count(result.groups), "stretch", "stretches"), '.')
                : concat("Positions on a line explain too little to pay for the ", coefficients,
                         " coefficients of the surface, by BIC. A lower degree may suit a small network.");
  return result;
}

}  // namespace mesoscope::latent
