#pragma once

#include <optional>
#include <span>
#include <vector>

#include "io/layout.hpp"

namespace mesoscope::io {

/// A table with a row for each node, in which other columns name some of those same nodes: a class's
/// choices of friends, or an adjacency list.
struct NeighbourColumns {
  std::size_t source = 0;
  std::vector<std::size_t> others;  ///< The later columns that hold something else.
  bool header = false;
};

/// `sample` is the table's first rows, and `rows` stands before the same ones.
[[nodiscard]] std::optional<NeighbourColumns> find_neighbour_columns(std::span<const Cells> sample,
                                                                     const Rows& rows);

}  // namespace mesoscope::io
