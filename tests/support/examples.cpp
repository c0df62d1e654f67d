#include "support/examples.hpp"

#include <array>

#include "graph/builder.hpp"
#include "graph/operations.hpp"
#include "support/fixtures.hpp"

namespace mesoscope::fixtures {
namespace {

Dataset named(std::string name, Dataset data) {
  data.name = std::move(name);
  return data;
}

Dataset with_colours(Dataset data) {
  Partition colours(data.node_count());
  for (NodeId node = 0; node < data.node_count(); ++node) colours[node] = static_cast<GroupId>(node % 2);
  data.attributes = {make_attribute("colour", colours)};
  return data;
}

/// Deals the edges out over some times or layers.
Dataset sliced(Dataset data, int slices, bool layered) {
  data.events.edges = edges_of(data.graph);
  Random random(5);
  for (int slice = 0; layered && slice < slices; ++slice)
    data.events.layer_names.push_back(std::to_string(slice));
  for (std::size_t edge = 0; edge < data.events.edges.size(); ++edge) {
    const auto slice = static_cast<GroupId>(random.below(slices));
    if (layered) data.events.layers.push_back(slice);
    if (!layered) data.events.times.push_back(slice);
  }
  sort_events(data.events, data.graph.directed);
  data.name += layered ? ", in layers" : ", in time";
  return data;
}

Dataset points(NodeId count, std::uint32_t dimensions, double gap, double spread) {
  Dataset data = make_dataset(make_graph(count, {}));
  data.kind = DataKind::points;
  data.points = Matrix(count, dimensions);
  Random random(7);
  for (std::uint32_t column = 0; column < dimensions; ++column) {
    data.coordinate_names.push_back("x" + std::to_string(column));
    for (NodeId node = 0; node < count; ++node)
      data.points(node, column) = gap * (node % 2) + spread * random.normal();
  }
  return data;
}

/// Even and odd tokens take turns.
Dataset sequence(NodeId kinds, std::uint32_t length) {
  Random random(9);
  std::vector<NodeId> tokens(length);
  EdgeList steps;
  for (std::uint32_t at = 0; at < length; ++at) {
    tokens[at] = at < kinds || kinds < 2 ? at % kinds : 2 * random.below(kinds / 2) + at % 2;
    if (at > 0) steps.add(tokens[at - 1], tokens[at]);
  }
  Dataset data = make_dataset(make_graph(kinds, steps, true));
  data.kind = DataKind::sequence;
  data.multigraph = true;
  data.sequence.paths.push_back(tokens);
  return data;
}

}  // namespace

std::vector<Dataset> ordinary_data() {
  const Dataset network = named("a network", planted(40, 2, 0.7, 0.08, 1));
  return {network,
          named("a directed network", planted(30, 2, 0.6, 0.05, 2, true)),
          sliced(network, 3, false),
          sliced(network, 2, true),
          named("points", with_colours(points(50, 2, 6, 1))),
          named("a sequence", with_colours(sequence(6, 400)))};
}

Dataset odd_data(Random& random) {
  const std::uint32_t kind = random.below(6);
  const NodeId size = 1 + random.below(12);
  const std::uint32_t count = 1 + random.below(4);
  const double scale = std::array{1.0, 1.0, 1.0, 1e-9, 1e9, 0.0, -1.0}[random.below(7)];
  if (kind == 0)
    return named("points", with_colours(points(size, count, scale, random.chance(0.8) ? scale : 0)));
  if (kind == 1) return named("tokens", with_colours(sequence(count, count + size * size / 2)));
  const bool directed = random.chance(0.3);
  const bool weighted = random.chance(0.4);
  EdgeList edges;
  for (std::uint32_t left = random.below(3 * size + 1); left > 0; --left) {
    const NodeId source = random.chance(0.2) ? 0 : random.below(size);
    const NodeId target = random.below(size);
    edges.add(source, target, !weighted ? 1 : random.chance(0.3) ? scale : 0.5 * (1 + random.below(5)));
  }
  const Dataset data = named("network", with_colours(make_dataset(make_graph(size, edges, directed))));
  return kind < 4 || edges.size() == 0 ? data : sliced(data, static_cast<int>(count), kind == 4);
}

std::vector<Dataset> awkward_data() {
  std::vector<Dataset> all;
  const auto add = [&](std::string name, Graph graph) {
    const Dataset data = named(std::move(name), with_colours(make_dataset(std::move(graph))));
    all.push_back(data);
    if (data.graph.edge_count == 0) return;
    all.push_back(sliced(data, data.graph.edge_count > 3 ? 3 : 1, false));
    all.push_back(sliced(data, data.graph.edge_count > 3 ? 2 : 1, true));
  };
  add("no nodes", graph_of(0, {}));
  add("one node", graph_of(1, {}));
  add("no edges", graph_of(5, {}));
  add("one loop", graph_of(1, {{0, 0}}));
  add("one edge", graph_of(2, {{0, 1}}));
  add("isolated nodes", graph_of(7, {{1, 2}, {2, 3}, {1, 3}, {3, 5}}));
  add("several components", graph_of(9, {{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}, {6, 7}}));
  add("loops", graph_of(4, {{0, 0}, {0, 1}, {1, 1, 3}, {1, 2}, {3, 3}}));
  add("a star", graph_of(6, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}));
  add("a clique", graph_of(4, {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}));
  add("a directed path", graph_of(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}}, true));
  add("only zero weights", graph_of(3, {{0, 1, 0}, {1, 2, 0}}));
  add("some zero weights", graph_of(5, {{0, 1, 0}, {1, 2, 2}, {2, 3, 1.5}, {3, 4, 0}, {1, 3, 1}}));
  add("negative weights", graph_of(4, {{0, 1, 2}, {1, 2, -1}, {2, 3, 1}, {0, 3, -2}}));
  add("extreme weights", graph_of(4, {{0, 1, 1e12}, {1, 2, 1e-12}, {2, 3, 1}, {0, 2, 5}}));
  all.push_back(named("one point", points(1, 2, 0, 1)));
  all.push_back(named("three points on a line", points(3, 1, 1, 1)));
  all.push_back(named("identical points", points(12, 3, 0, 0)));
  all.push_back(named("one token", sequence(1, 1)));
  all.push_back(named("one token repeated", sequence(1, 20)));
  return all;
}

}  // namespace mesoscope::fixtures
