#include "graph/operations.hpp"

#include <algorithm>

namespace mesoscope {
namespace {

std::vector<double> row_sums(const Graph& graph, const Adjacency& rows) {
  std::vector<double> sums(graph.node_count());
  const bool has_loops = !graph.directed && rows.neighbours.size() != std::size_t{2} * graph.edge_count;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    double sum = 0;
    if (graph.weighted()) {
      rows.for_each(node, [&](NodeId neighbour, double weight) {
        sum += neighbour == node && !graph.directed ? 2 * weight : weight;
      });
    } else {
      sum = rows.degree(node) + (has_loops && std::ranges::binary_search(rows.row(node), node) ? 1 : 0);
    }
    sums[node] = sum;
  }
  return sums;
}

}  // namespace

EdgeList edges_of(const Graph& graph) {
  EdgeList edges;
  edges.sources.reserve(graph.edge_count);
  edges.targets.reserve(graph.edge_count);
  graph.for_each_edge(
      [&](NodeId source, NodeId target, double weight) { edges.add(source, target, weight); });
  return edges;
}

bool has_negative_weight(const Graph& graph) {
  return std::ranges::any_of(graph.out.weights, [](double weight) { return weight < 0; });
}

std::vector<double> out_strengths(const Graph& graph) { return row_sums(graph, graph.out); }

std::vector<double> in_strengths(const Graph& graph) { return row_sums(graph, graph.incoming()); }

Graph undirected(const Graph& graph) {
  return graph.directed ? make_graph(graph.node_count(), edges_of(graph)) : graph;
}

Graph subgraph(const Graph& graph, std::span<const NodeId> nodes) {
  constexpr NodeId outside = UINT32_MAX;
  std::vector<NodeId> numbers(graph.node_count(), outside);
  for (NodeId index = 0; index < nodes.size(); ++index) numbers[nodes[index]] = index;
  EdgeList edges;
  for (const NodeId source : nodes) {
    graph.out.for_each(source, [&](NodeId target, double weight) {
      if (numbers[target] != outside && (graph.directed || source <= target)) {
        edges.add(numbers[source], numbers[target], weight);
      }
    });
  }
  return make_graph(static_cast<NodeId>(nodes.size()), edges, graph.directed);
}

Graph quotient(const Graph& graph, std::span<const GroupId> groups) {
  const NodeLists members = group_members(groups);
  std::vector<std::size_t> edge_to(members.size(), SIZE_MAX);
  EdgeList edges;
  for (NodeId group = 0; group < members.size(); ++group) {
    const std::size_t row_start = edges.size();
    for (const NodeId source : members[group]) {
      graph.out.for_each(source, [&](NodeId target, double weight) {
        if (groups[target] == no_group || (!graph.directed && source > target)) return;
        std::size_t& edge = edge_to[groups[target]];
        if (edge == SIZE_MAX || edge < row_start) {
          edge = edges.size();
          edges.add(group, groups[target], 0);
        }
        edges.weights[edge] += weight;
      });
    }
  }
  return make_graph(static_cast<NodeId>(members.size()), edges, graph.directed);
}

Partition components(const Graph& graph) {
  Partition component(graph.node_count(), no_group);
  std::vector<NodeId> pending;
  GroupId count = 0;
  const auto reach = [&](NodeId node, double) {
    if (component[node] != no_group) return;
    component[node] = count;
    pending.push_back(node);
  };
  for (NodeId start = 0; start < graph.node_count(); ++start) {
    if (component[start] != no_group) continue;
    reach(start, 0);
    while (!pending.empty()) {
      const NodeId node = pending.back();
      pending.pop_back();
      graph.for_each_neighbour(node, reach);
    }
    ++count;
  }
  return canonical(std::move(component));
}

}  // namespace mesoscope
