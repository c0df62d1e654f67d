#include <algorithm>
#include <deque>

#include "dynamic/dynamo.hpp"
#include "graph/operations.hpp"
#include "modularity/optimise.hpp"
#include "probe.hpp"
#include "score/modularity.hpp"

namespace mesoscope::bench {
namespace {

/// Moves some edges. Half of them go to a random node, and half to a neighbour's neighbour.
Graph edited(const Graph& graph, double share, Random& random) {
  EdgeList edges = edges_of(graph);
  const auto step_from = [&](NodeId node) {
    return graph.out.row(node)[random.below(graph.out.degree(node))];
  };
  // A move is two changes: one edge removed and one added.
  for (auto left = static_cast<int>(share * graph.edge_count / 2); left > 0; --left) {
    const std::uint32_t edge = random.below(edges.size());
    const NodeId source = edges.sources[random.below(edges.size())];
    const NodeId target =
        random.chance(0.5) ? random.below(graph.node_count()) : step_from(step_from(source));
    if (target == source || std::ranges::binary_search(graph.out.row(source), target)) continue;
    edges.sources[edge] = source;
    edges.targets[edge] = target;
  }
  return make_graph(graph.node_count(), edges);
}

// dynamo FILE [updates=] [share=] [tolerance=]: the mean time of an update, which includes finding what has
// changed, beside a fresh run of Louvain on the last network.
const Probe dynamo_probe("dynamo", [](Arguments& arguments) {
  const double updates = arguments.take_number("updates", 100);
  const double share = arguments.take_number("share", 0.001);
  const dynamic::DynamoOptions options{
      .tolerance = arguments.take_number("tolerance", dynamic::DynamoOptions().tolerance)};
  std::deque<Graph> graphs = {arguments.read().graph};
  dynamic::Dynamo state(graphs.back(), options, {});
  Random random(1);
  double seconds = 0;
  for (std::uint64_t update = 0; static_cast<double>(update) < updates; ++update) {
    graphs.push_back(edited(graphs.back(), share, random));
    seconds += processor_seconds(1, [&] { state.update(graphs.back(), {.seed = update}); });
    graphs.pop_front();
  }
  Partition fresh;
  const double fresh_seconds = processor_seconds(5, [&] { fresh = louvain(graphs.back()); });
  return std::vector<Score>{{"seconds", seconds / updates},
                            {"modularity", modularity(graphs.back(), state.groups())},
                            {"fresh_seconds", fresh_seconds},
                            {"fresh_modularity", modularity(graphs.back(), fresh)},
                            {"edges", static_cast<double>(graphs.back().edge_count)}};
});

}  // namespace
}  // namespace mesoscope::bench
