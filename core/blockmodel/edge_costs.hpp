#pragma once

#include <array>
#include <vector>

#include "blockmodel/blocks.hpp"

namespace mesoscope::blockmodel {

struct NodePair {
  NodeId source, target;
  auto operator<=>(const NodePair&) const = default;
};

/// How many edges join a pair.
[[nodiscard]] Count multiplicity(const Graph& graph, NodePair pair);

/// How the description length of a flat or nested fit changes when one edge between two different nodes is
/// added or removed, in constant time for each level. The network and the levels must outlive it.
class EdgeCosts {
 public:
  EdgeCosts(const Network& network, const Levels& levels, bool degree_corrected);

  /// `sign` is 1 to add an edge, or -1 to remove one, where `present` edges join the pair now.
  [[nodiscard]] double change(NodePair pair, Count sign, Count present = 0) const;
  /// About `count` pairs without an edge, among them the cheapest to join. The cost is nearly a sum of a part
  /// for each node and one for the pair of groups, so it walks outwards from each block's cheapest pair.
  [[nodiscard]] std::vector<NodePair> cheapest_absent(std::size_t count) const;

 private:
  /// One direction of the degrees.
  struct Side {
    const std::vector<Count>* degrees;
    const std::vector<Count>* sums;
    /// The nodes in each node's group that have one edge less, as many, and one more.
    std::vector<std::array<Count, 3>> alike;
    /// What each group as a whole pays for one more end, from two fewer than it has up to one more.
    std::vector<std::array<double, 4>> steps;
  };
  const Side& side(bool incoming) const { return sides_[incoming && network_.directed() ? 1 : 0]; }
  /// For one end of the edge, after the other end has been changed at `earlier`, which may be `node` for
  /// none.
  double end_change(const Side& side, NodeId node, Count sign, NodeId earlier) const;
  /// ln x for a whole number above 0.
  double log(std::int64_t x) const { return log_factorial_.rise(x - 1, 1); }
  /// The cost of the last of so many edges that are spread over the slots.
  double fill(std::int64_t slots, Count edges) const { return log(slots + edges - 1) - log(edges); }

  const Network& network_;
  const Partition& groups_;
  bool degree_corrected_;
  std::vector<Blocks> blocks_;  ///< Of each level.
  std::vector<Side> sides_;
  LogFactorial log_factorial_;
  std::array<double, 2> top_fills_{};  ///< `fill` above the last level, for a removal and for an addition.
};

}  // namespace mesoscope::blockmodel
