#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "blockmodel/blocks.hpp"

namespace mesoscope::blockmodel {

/// Small sets of like nodes, grown step by step. They give the search its start, moves of many nodes at
/// once, and ways to split a group. They come from label propagation under a limit on size, as in
/// multilevel graph partitioning (Meyerhenke, Sanders and Schulz, arXiv:1402.3281).
class Clusters {
 public:
  /// Each node on its own.
  explicit Clusters(const Network& network);

  /// What a node counts for against a limit.
  static std::int64_t volume(const Network& network, NodeId node) { return network.ends(node) + 1; }

  /// Joins clusters that lie in one group, up to that group's limit on volume. Clusters join their
  /// neighbours, for `passes` rounds; those left alone then join others that have a neighbour in common,
  /// which suits the leaves of a hub and groups with no edges inside.
  void grow(const Partition& groups, std::span<const std::int64_t> limits, int passes, Random& random,
            const Context& context);

  const NodeLists& members() const { return members_; }
  const Partition& labels() const { return labels_; }
  std::span<const std::int64_t> volumes() const { return volumes_; }

 private:
  /// Fills `linked_` and `ties_` with the labels around one of the clusters.
  void count_ties(GroupId cluster);

  const Network& network_;
  Partition labels_;
  NodeLists members_;
  std::vector<std::int64_t> volumes_;
  GroupList linked_;
  std::vector<Count> ties_;
};

}  // namespace mesoscope::blockmodel
