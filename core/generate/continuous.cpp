#include "generate/continuous.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/math.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

struct PlaneOptions {
  int nodes = 300;
  double mean_degree = 16;
  double peak = 0.8;
};

Dataset plane_graph(const PlaneOptions& options, const Context& context) {
  check_generated_size(options.nodes * options.mean_degree / 2, "edges");
  // Beyond this distance the chance is below one in 200,000, so only neighbouring cells are searched.
  constexpr double reach = 3.5;
  const double side = std::sqrt(options.nodes * options.peak * std::numbers::pi / options.mean_degree);
  const auto across = static_cast<int>(std::clamp(side / reach, 1.0, std::sqrt(options.nodes)));
  Random random = context.random();
  Matrix positions(options.nodes, 2);
  for (double& coordinate : positions.values) coordinate = side * random.uniform();
  const auto cell_of = [&](NodeId node, int cells, int axis) {
    return static_cast<int>(positions(node, axis) / side * cells);
  };
  Partition cells, quarters;
  for (NodeId node = 0; node < positions.rows; ++node) {
    cells.push_back(cell_of(node, across, 0) * (across + 1) + cell_of(node, across, 1));
    quarters.push_back(2 * cell_of(node, 2, 0) + cell_of(node, 2, 1));
  }
  const NodeLists members = group_members(cells);
  EdgeList edges;
  for (NodeId node = 0; node < positions.rows; ++node) {
    if (node % 256 == 0) context.checkpoint();
    for (const int step : {0, 1, across, across + 1, across + 2}) {
      if (std::cmp_greater_equal(cells[node] + step, members.size())) break;
      for (const NodeId other : members[cells[node] + step]) {
        const double square = squared_distance(positions.row(node).data(), positions.row(other).data(), 2);
        if ((step > 0 || other > node) && square < reach * reach &&
            random.chance(options.peak * math::exp(-square)))
          edges.add(node, other);
      }
    }
  }
  Dataset data = make_dataset(make_graph(options.nodes, edges));
  data.attributes = {make_attribute("group", std::move(quarters)), column_attribute("x1", positions, 0),
                     column_attribute("x2", positions, 1)};
  return data;
}

struct LineOptions {
  int nodes = 400;
  double mean_degree = 20;
  double width = 0.15;
  double mixing = 0.1;
};

Dataset line_graph(const LineOptions& options, const Context& context) {
  const double count = std::round(options.nodes * options.mean_degree / 2);
  check_generated_size(count, "edges");
  Random random = context.random();
  const std::vector<NodeId> order = random.permutation(options.nodes);
  Matrix positions(options.nodes, 1);
  Partition thirds(options.nodes);
  for (NodeId rank = 0; rank < positions.rows; ++rank) {
    positions(order[rank], 0) = (rank + 0.5) / options.nodes;
    thirds[order[rank]] = static_cast<GroupId>(3 * positions(order[rank], 0));
  }
  EdgeList edges;
  for (auto left = static_cast<std::int64_t>(count); left > 0; --left) {
    if (left % 65'536 == 0) context.checkpoint();
    const NodeId source = random.below(options.nodes);
    const bool strays = random.chance(options.mixing);
    const double place = strays ? random.uniform() : positions(source, 0) + options.width * random.normal();
    // The ends of the line reflect, which keeps the degrees even.
    const double reflected = std::abs(place - 2 * std::round(place / 2));
    const NodeId target = order[std::min(static_cast<NodeId>(reflected * options.nodes), positions.rows - 1)];
    if (source != target) edges.add(source, target);
  }
  Dataset data = make_dataset(make_graph(options.nodes, edges));
  data.graph.out.weights = {};
  data.graph.total_weight = data.graph.edge_count;
  data.attributes = {make_attribute("group", std::move(thirds)), column_attribute("position", positions, 0)};
  return data;
}

constexpr Range node_range = between(1, most_generated_nodes);

}  // namespace

std::vector<Generator> continuous_generators() {
  return {
      declare_generator(
          {.id = "latent-space",
           .title = "Nodes in a plane",
           .summary =
               "Nodes scattered over a square, tied with a chance that falls like a Gaussian with their "
               "distance. Its groups are only the quarters of the square."},
          Parameters<PlaneOptions>()
              .add("nodes", &PlaneOptions::nodes, node_range, "The number of nodes.")
              .add("mean_degree", &PlaneOptions::mean_degree, between(0.01, 1000),
                   "The edges at a node far from the border.")
              .add("peak", &PlaneOptions::peak, between(0.05, 1), "The chance of an edge at no distance."),
          plane_graph),
      declare_generator(
          {.id = "graphon",
           .title = "Nodes on a line",
           .summary =
               "Nodes along a line, such as pupils by age, whose ties mostly go to nearby nodes. Its groups "
               "are only the thirds of the line."},
          Parameters<LineOptions>()
              .add("nodes", &LineOptions::nodes, node_range, "The number of nodes.")
              .add("mean_degree", &LineOptions::mean_degree, between(0, 1e6),
                   "The edges drawn for a node. Repeats are dropped.")
              .add("width", &LineOptions::width, between(0, 1),
                   "How far a tie usually reaches, as a share of the line.")
              .add("mixing", &LineOptions::mixing, between(0, 1),
                   "The share of the edges that end anywhere."),
          line_graph),
  };
}

}  // namespace mesoscope
