#pragma once

#include "dynamic/report.hpp"

namespace mesoscope::dynamic {

struct DynamoOptions {
  double resolution = 1;
  double tolerance = 0.05;
  TimeOptions time;
};

/// Keeps Louvain's communities up to date as an undirected network changes (Zhuang, Chang and Li,
/// doi:10.1109/TKDE.2019.2951419). The paper dissolves each community that a change touches, which in a large
/// network is soon all of them. Here changes add up as wear, and only a community whose wear has passed
/// `tolerance` of its weight is worked out anew; until then just the changed nodes are visited again.
class Dynamo {
 public:
  /// Each graph must live until the update after it is done.
  Dynamo(const Graph& first, const DynamoOptions& options, const Context& context);
  /// Takes the next state of the network, on the same nodes. Returns how many communities it reworked.
  std::size_t update(const Graph& next, const Context& context);
  /// A node with no edges is alone in its group.
  [[nodiscard]] const Partition& groups() const { return groups_; }

 private:
  struct Plan;
  void weigh_change(NodeId first, NodeId second, double change, const Graph& next, Plan& plan);
  [[nodiscard]] bool merging_pays(GroupId first, GroupId second, double added, const Plan& plan) const;
  void try_splitting(std::span<const NodeId> nodes, const Context& context);
  void settle(std::span<const NodeId> unsettled, bool dissolved, const Context& context);
  [[nodiscard]] double null_scale() const { return options_.resolution / (2 * graph_->total_weight); }

  DynamoOptions options_;
  const Graph* graph_;
  Partition groups_;
  std::vector<double> strengths_;
  std::vector<double> wear_;  ///< Of each node, so that it follows the nodes when groups are renumbered.
  Adjacency between_;         ///< The weight between communities.
};

[[nodiscard]] Result dynamo(const Dataset& data, const DynamoOptions& options = {},
                            const Context& context = {});

}  // namespace mesoscope::dynamic
