#pragma once

#include "dynamic/timeline.hpp"

namespace mesoscope::dynamic {

/// A node's weight to and from each group in one snapshot, loops aside.
struct NodeTies {
  std::vector<double> out, in;  ///< `in` is empty if the network is undirected.
  void count(const Graph& graph, NodeId node, const Partition& groups, std::size_t k);

 private:
  std::vector<std::uint32_t> counts_;
};

/// The edges and the pairs of nodes between each two groups, added up over any number of snapshots. Without
/// directions the matrices are symmetric. Loops are left out.
struct BlockCounts {
  bool directed;
  Matrix edges, pairs;

  BlockCounts(std::size_t k, bool is_directed) : directed(is_directed), edges(k, k), pairs(k, k) {}
  std::uint32_t size() const { return edges.rows; }

  void add(const Snapshot& snapshot, const Partition& groups);
  /// Puts a node into a group, or with `sign` -1 takes it out. `others` are its snapshot's sizes without it.
  void add_node(GroupId group, const NodeTies& ties, std::span<const double> others, double sign);

  /// Calls `visit(row, column)` once for each block.
  void for_each_block(auto&& visit) const {
    for (std::uint32_t row = 0; row < size(); ++row) {
      for (std::uint32_t column = directed ? 0 : row; column < size(); ++column) visit(row, column);
    }
  }

  // The flat block model of a simple graph (Park and Bader, doi:10.1186/1471-2105-12-S1-S44).
  /// At the best probability for each block. It never falls when a group is split.
  [[nodiscard]] double log_likelihood() const;
  /// With the probabilities integrated out, so that different numbers of groups can be compared.
  [[nodiscard]] double log_evidence() const;
  /// The like of `log_likelihood` for weights, up to a constant.
  [[nodiscard]] double poisson_likelihood() const;
};

[[nodiscard]] double log_beta(double a, double b);
/// The sizes of the `k` groups among the nodes that are present.
[[nodiscard]] std::vector<double> present_sizes(const Partition& groups, std::size_t k);
/// The counts over all snapshots.
[[nodiscard]] BlockCounts count_blocks(const Timeline& timeline, const History& history);
/// Adds the flat model's two scores, with blocks that are shared by all snapshots.
void add_flat_scores(const BlockCounts& counts, Result& result);
/// Adds a matrix over pairs of groups as a heat map and as a table with the columns from, to and probability.
void add_group_matrix(Figure figure, Matrix probabilities, Result& result);

/// An index, with probability in proportion to exp(score).
[[nodiscard]] GroupId draw_by_score(std::span<const double> scores, Random& random);

}  // namespace mesoscope::dynamic
