#pragma once

#include "dynamic/persistence.hpp"
#include "dynamic/slice_model.hpp"

namespace mesoscope::dynamic {

/// The graph that multislice modularity divides. It has a copy of a node for each snapshot in which that is
/// present, and couplings between the copies of one node.
class CoupledGraph {
 public:
  /// @throws DataError if there would be too many couplings.
  CoupledGraph(const Timeline& timeline, Strengths strengths);

  /// Raises modularity from `start`, or from a group for each copy if that is empty. A round is an iteration
  /// of Leiden and, in time, a move of each node's whole path; it stops early once a round changes next to
  /// nothing.
  [[nodiscard]] History improve(const History& start, const Context& context) const;

 private:
  void add_snapshot(std::size_t step, std::vector<std::uint32_t>& visits);
  [[nodiscard]] History history_of(const Partition& groups) const;

  const Timeline& timeline_;
  Strengths strengths_;
  NodeLists copies_;  ///< Of each node, in the order of time. They are numbered snapshot by snapshot.
  Adjacency rows_;
  SliceModel model_;
};

}  // namespace mesoscope::dynamic
