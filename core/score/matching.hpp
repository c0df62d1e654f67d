#pragma once

#include <span>
#include <vector>

#include "graph/partition.hpp"

namespace mesoscope {

/// One non-zero cell of a table whose rows and columns are the groups of two partitions.
struct Overlap {
  GroupId row;
  GroupId column;
  double amount;
};

/// The one-to-one pairing of rows with columns whose amounts have the largest sum: the column of each
/// row, or `no_group`. It is the Hungarian method in its shortest-path form (Jonker and Volgenant,
/// doi:10.1007/BF02278710) on the listed cells alone, so thousands of groups cost little.
[[nodiscard]] std::vector<GroupId> best_matching(GroupId rows, GroupId columns,
                                                 std::span<const Overlap> cells);

}  // namespace mesoscope
