#pragma once

#include <optional>
#include <utility>

#include "io/layout.hpp"

namespace mesoscope::io {

/// For a header that does not name the two ends of the ties: the columns that the cells show to be them, if
/// those are not simply the first two.
[[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> find_ends_by_cells(const Layout& table);

}  // namespace mesoscope::io
