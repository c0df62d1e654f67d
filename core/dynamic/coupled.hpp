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

  /// The groups that Louvain finds in all the snapshots added together, held at all times.
  [[nodiscard]] History summed_groups(const Context& context) const;

  struct Scored {
    History history;
    double modularity;
  };
  /// In time, gives each node in turn its best path through the groups. It costs a sixth of a round.
  [[nodiscard]] Scored follow_paths(const History& start, const Context& context) const;
  /// Rounds of an iteration of Leiden and a move of the paths, until one gains less than `least_gain`.
  [[nodiscard]] Scored improve(Scored start, double least_gain, const Context& context) const;

 private:
  void add_snapshot(std::size_t step, bool weighted, std::vector<std::uint32_t>& visits);
  [[nodiscard]] Partition groups_of(const History& history) const;
  /// Moves the paths, and scores the outcome.
  [[nodiscard]] Scored finish(Partition groups, const Context& context) const;

  const Timeline& timeline_;
  Strengths strengths_;
  Partition owners_;  ///< The node of each copy.
  NodeLists copies_;  ///< Of each node, in the order of time. They are numbered snapshot by snapshot.
  Adjacency rows_;
  SliceModel model_;
};

}  // namespace mesoscope::dynamic
