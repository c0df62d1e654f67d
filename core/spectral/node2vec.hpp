#pragma once

#include <optional>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace mesoscope {

struct Node2VecOptions {
  int dimensions = 64;
  double p = 1;
  double q = 1;
  std::optional<int> walks;  ///< From each node. Unset: 10; more in a small network and fewer in a huge one.
  int walk_length = 40;
  int window = 5;
  int negatives = 5;
};

/// Draws the next node of Grover and Leskovec's walks: by weight, times 1/p to go back and 1/q to move away.
/// It rejects draws instead of keeping a table for each pair of edges, so its memory is linear.
class BiasedWalker {
 public:
  BiasedWalker(const Graph& graph, double p, double q);
  /// `node` must have an edge. At the start of a walk, `previous` is `node`.
  [[nodiscard]] NodeId step(NodeId previous, NodeId node, Random& random) const;

 private:
  const Adjacency& rows_;
  double back_, away_;
  std::vector<double> sums_;  ///< Of the weights along each row.
};

/// A position for each node, trained so that nodes which meet on walks lie close: skip-gram with negative
/// sampling. Grover and Leskovec, doi:10.1145/2939672.2939754. The graph is undirected, with weights above 0.
[[nodiscard]] Matrix node2vec(const Graph& graph, const Node2VecOptions& options = {},
                              const Context& context = {});

}  // namespace mesoscope
