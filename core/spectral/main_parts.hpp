#pragma once

#include <memory>
#include <optional>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// What of a network eigenvectors can place: its sizeable components, one after another, with no loops and
/// no edges of weight 0. Every small component has an eigenvector of its own, which would crowd out the rest.
struct MainParts {
  std::shared_ptr<const Graph> graph;  ///< It may be the caller's own, which must then outlive this.
  std::vector<NodeId> nodes;           ///< The original number of each node here.
  std::vector<NodeId> starts;          ///< Where each component begins, and where the last one ends.
  Partition set_aside;  ///< For each original node its small piece, or `no_group` if it is here.
  std::optional<int> k;
  bool two_mode = false;
  std::vector<std::string> notes;

  std::uint32_t component_count() const { return starts.size() - 1; }
};

enum class Directions { keep, drop };
/// With `k`, there are at most k components, and at least k nodes.
[[nodiscard]] MainParts main_parts(const Graph& graph, bool two_mode, std::optional<int> k,
                                   Directions directions);

/// Turns a result about the main parts into one about the whole network, with canonical numbers, and does the
/// same for the context's steps. Pieces that were set aside become groups of their own; but if k was given
/// they join the group that `host` names for one of their nodes, or else the largest.
void restore_whole(const MainParts& parts, Result& result, const Context& context,
                   const std::function<GroupId(NodeId, const Partition&)>& host = {});

/// Gives the groups their canonical numbers, in the figures too. Returns the new number of each.
std::vector<GroupId> renumber_groups(Result& result);

/// The graph with each weight replaced by `weigh(source, target, weight)`, and without the edges that get 0.
[[nodiscard]] Graph reweighted(const Graph& graph,
                               const std::function<double(NodeId, NodeId, double)>& weigh);

}  // namespace mesoscope
