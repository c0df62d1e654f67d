#include "graph/graph.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"

namespace mesoscope {
namespace {

/// Counting sort into rows. `entries(place)` calls `place(row, neighbour, weight)` for each entry,
/// and each row keeps the order of those calls.
Adjacency fill_rows(NodeId node_count, bool weighted, const auto& entries) {
  Adjacency rows;
  rows.offsets.assign(std::size_t{node_count} + 2, 0);
  entries([&](NodeId row, NodeId, double) { ++rows.offsets[row + 2]; });
  std::partial_sum(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());
  rows.neighbours.resize(rows.offsets.back());
  if (weighted) rows.weights.resize(rows.offsets.back());
  entries([&](NodeId row, NodeId neighbour, double weight) {
    const std::uint32_t entry = rows.offsets[row + 1]++;
    rows.neighbours[entry] = neighbour;
    if (weighted) rows.weights[entry] = weight;
  });
  rows.offsets.pop_back();
  return rows;
}

/// Its rows come out ascending, whatever the order within the rows given.
Adjacency transpose(const Adjacency& rows) {
  const auto node_count = static_cast<NodeId>(rows.offsets.size() - 1);
  return fill_rows(node_count, !rows.weights.empty(), [&](const auto& place) {
    for (NodeId node = 0; node < node_count; ++node) {
      rows.for_each(node, [&](NodeId neighbour, double weight) { place(neighbour, node, weight); });
    }
  });
}

bool has_repeats(const Adjacency& rows) {
  for (NodeId node = 0; node + 1 < rows.offsets.size(); ++node) {
    const auto row = rows.row(node);
    if (std::ranges::adjacent_find(row) != row.end()) return true;
  }
  return false;
}

void add_up_repeats(Adjacency& rows) {
  rows.weights.resize(rows.neighbours.size(), 1);
  std::uint32_t kept = 0;
  std::uint32_t entry = 0;
  for (std::size_t row = 1; row < rows.offsets.size(); ++row) {
    while (entry < rows.offsets[row]) {
      const auto first = rows.weights.begin() + entry;
      const NodeId neighbour = rows.neighbours[entry];
      while (entry < rows.offsets[row] && rows.neighbours[entry] == neighbour) ++entry;
      const auto last = rows.weights.begin() + entry;
      if (last - first > 2) std::sort(first, last);  // A sum's rounding depends on its order.
      rows.weights[kept] = std::accumulate(first, last, 0.0);
      rows.neighbours[kept++] = neighbour;
    }
    rows.offsets[row] = kept;
  }
  rows.neighbours.resize(kept);
  rows.weights.resize(kept);
}

}  // namespace

Graph make_graph(NodeId node_count, const EdgeList& edges, bool directed) {
  if (edges.size() > UINT32_MAX / 2) throw DataError("A network can have at most 2,147,483,647 edges.");
  Graph graph{.directed = directed};
  graph.out = transpose(fill_rows(node_count, !edges.weights.empty(), [&](const auto& place) {
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const NodeId source = edges.sources[edge];
      const NodeId target = edges.targets[edge];
      place(target, source, edges.weight(edge));
      if (!directed && source != target) place(source, target, edges.weight(edge));
    }
  }));
  if (has_repeats(graph.out)) add_up_repeats(graph.out);
  if (std::ranges::all_of(graph.out.weights, [](double weight) { return weight == 1; })) {
    graph.out.weights = std::vector<double>();
  }
  if (directed) graph.in = transpose(graph.out);
  graph.for_each_edge([&](NodeId, NodeId, double weight) {
    ++graph.edge_count;
    graph.total_weight += weight;
  });
  return graph;
}

}  // namespace mesoscope
