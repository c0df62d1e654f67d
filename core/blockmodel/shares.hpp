#pragma once

#include <functional>

#include "graph/partition.hpp"

namespace mesoscope::blockmodel {

/// Where a model groups parts of the nodes, such as the ends of their edges or their copies in layers.
struct Shares {
  Memberships memberships;
  Partition main;                ///< Of each node. The nodes with no parts make a further group, the last.
  std::vector<GroupId> numbers;  ///< What each group of the parts is called in those two.

  /// `part` gives the node of a part, and how much it counts for.
  Shares(NodeId node_count, std::span<const GroupId> groups,
         const std::function<std::pair<NodeId, double>(NodeId)>& part);
  /// Those in more than one group.
  [[nodiscard]] std::int64_t shared_nodes() const;
};

}  // namespace mesoscope::blockmodel
