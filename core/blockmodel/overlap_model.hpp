#pragma once

#include "blockmodel/model.hpp"

namespace mesoscope::blockmodel {

/// The overlapping block model (Peixoto, doi:10.1103/PhysRevX.5.011033), in which each end of an edge has a
/// group. The nodes of its network are those ends. A node of the data is in the groups of its ends, its
/// mixture.
class OverlapModel final : public Model {
 public:
  /// @throws DataError if there are too many edges.
  explicit OverlapModel(const Network& data);

  /// The ends at each node of the data, which are numbered in a run.
  const NodeLists& ends() const { return ends_; }
  NodeId owner(NodeId end) const { return owners_[end]; }
  NodeId far_end(NodeId end) const { return far_ends_[end]; }
  /// Whether the edge points to this end.
  bool incoming(NodeId end) const { return network_.out_degrees[end] == 0; }
  /// Whether its edge is a loop, or has others beside it.
  bool tangled(NodeId end) const { return tangled_[end]; }
  /// Each end in the group of its node, numbered without gaps.
  [[nodiscard]] Partition spread(const Partition& of_nodes) const;

  /// Numbers the parts of the nodes: the ends that one node has in one group.
  [[nodiscard]] Partition parts(const Partition& groups) const {
    return intersection({owners_.begin(), owners_.end()}, groups);
  }

  [[nodiscard]] Description describe(const Partition& groups) const;
  double length(const Levels& levels) const override { return describe(levels[0]).total(); }
  Terms terms(const Blocks& blocks, const Levels& levels) const override;

 private:
  NodeLists ends_;
  std::vector<NodeId> owners_, far_ends_;
  std::vector<bool> tangled_;
};

/// The ways to say how many nodes have mixtures of each size, and how many have each mixture. `of_size`
/// counts the nodes with 1, 2 and so on groups.
[[nodiscard]] double mixture_counts_length(GroupId groups, std::span<const Count> of_size);
/// All of `OverlapModel::describe` that looks beyond the counts of edges between groups.
[[nodiscard]] std::unique_ptr<Term> mixtures_term(const OverlapModel& model, const Blocks& blocks,
                                                  const Partition& groups);

}  // namespace mesoscope::blockmodel
