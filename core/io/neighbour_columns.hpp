#pragma once

#include <optional>
#include <span>

#include "io/layout.hpp"

namespace mesoscope::io {

/// `sample` is the table's first rows, and `rows` stands before the same ones.
[[nodiscard]] std::optional<NeighbourColumns> find_neighbour_columns(std::span<const Cells> sample,
                                                                     const Rows& rows, bool like_prose);

}  // namespace mesoscope::io
