#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/fields.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

/// Edges in any order, repeats allowed.
struct EdgeList {
  std::vector<NodeId> sources;
  std::vector<NodeId> targets;
  std::vector<double> weights;  ///< Empty if every weight is 1.
  MESOSCOPE_FIELDS(sources, targets, weights)

  std::size_t size() const { return sources.size(); }
  double weight(std::size_t edge) const { return weights.empty() ? 1 : weights[edge]; }
  void add(NodeId source, NodeId target, double weight = 1) {
    if (weight != 1 || !weights.empty()) {
      weights.resize(sources.size(), 1);
      weights.push_back(weight);
    }
    sources.push_back(source);
    targets.push_back(target);
  }
};

/// Compressed rows. A row's neighbours are distinct and ascending.
struct Adjacency {
  std::vector<std::uint32_t> offsets = {0};
  std::vector<NodeId> neighbours;
  std::vector<double> weights;  ///< Empty if every weight is 1.
  MESOSCOPE_FIELDS(offsets, neighbours, weights)

  std::uint32_t degree(NodeId node) const { return offsets[node + 1] - offsets[node]; }
  std::span<const NodeId> row(NodeId node) const { return {neighbours.data() + offsets[node], degree(node)}; }
  double weight(std::size_t entry) const { return weights.empty() ? 1 : weights[entry]; }
  /// Calls `visit(neighbour, weight)` along a row.
  void for_each(NodeId node, auto&& visit) const {
    for (std::uint32_t entry = offsets[node], end = offsets[node + 1]; entry < end; ++entry) {
      visit(neighbours[entry], weight(entry));
    }
  }
};

/// A network as the methods see it: one edge to a pair of nodes, with the weights of repeats added.
/// An undirected edge stands in the rows of both its ends; a loop stands once, with its own weight.
struct Graph {
  bool directed = false;
  Adjacency out;
  Adjacency in;                  ///< Directed graphs only; `incoming()` serves both kinds.
  std::uint32_t edge_count = 0;  ///< Distinct pairs, loops included.
  double total_weight = 0;       ///< Each edge once.
  MESOSCOPE_FIELDS(directed, out, in, edge_count, total_weight)

  NodeId node_count() const { return static_cast<NodeId>(out.offsets.size() - 1); }
  bool weighted() const { return !out.weights.empty(); }
  const Adjacency& incoming() const { return directed ? in : out; }
  /// The number of neighbours, counting both directions if there are two.
  std::uint32_t degree(NodeId node) const { return out.degree(node) + (directed ? in.degree(node) : 0); }

  /// Calls `visit(source, target, weight)` once for each edge. This order numbers the edges.
  void for_each_edge(auto&& visit) const {
    for (NodeId source = 0; source < node_count(); ++source) {
      out.for_each(source, [&](NodeId target, double weight) {
        if (directed || source <= target) visit(source, target, weight);
      });
    }
  }
  /// Calls `visit(neighbour, weight)` for the edges of a node in either direction.
  void for_each_neighbour(NodeId node, auto&& visit) const {
    out.for_each(node, visit);
    if (directed) in.for_each(node, visit);
  }
};

/// Linear in the edges. The order of the list does not change one bit of the graph.
[[nodiscard]] Graph make_graph(NodeId node_count, const EdgeList& edges, bool directed = false);

}  // namespace mesoscope
