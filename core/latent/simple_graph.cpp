#include "latent/simple_graph.hpp"

#include "base/text.hpp"

namespace mesoscope::latent {

Graph simple_graph(const Dataset& data, std::vector<std::string>& notes) {
  EdgeList edges;
  bool loops = false;
  data.graph.for_each_edge([&](NodeId source, NodeId target, double) {
    loops |= source == target;
    if (source != target) edges.add(source, target);
  });
  Graph graph = make_graph(data.node_count(), edges);
  graph.out.weights = {};
  graph.total_weight = graph.edge_count;

  std::vector<std::string> unused;
  if (data.graph.directed) unused.emplace_back("directions");
  if (data.graph.weighted()) unused.emplace_back("weights");
  if (loops) unused.emplace_back("loops");
  if (data.has_time()) unused.emplace_back("times");
  if (data.has_layers()) unused.emplace_back("layers");
  if (!unused.empty()) {
    notes.push_back(concat("This model asks only whether two nodes are tied, so the ", listed(unused),
                           " were left out."));
  }
  return graph;
}

std::string needs_pairs(const Dataset& data) {
  bool found = false;
  data.graph.for_each_edge([&](NodeId source, NodeId target, double) { found |= source != target; });
  return found ? "" : "It needs at least one edge between two different nodes.";
}

}  // namespace mesoscope::latent
