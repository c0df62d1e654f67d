#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope::dynamic {

/// The attribute of this name that changes with time or layer, or null.
[[nodiscard]] const SlicedAttribute* find_changing(const Dataset& data, std::string_view name);

/// The codes of an attribute in each slice. A label in time holds until the node's next one, and a window
/// takes the last before its end. An attribute that changes wins over a fixed one of the same name. @throws
/// DataError
[[nodiscard]] std::vector<Partition> labels_by_slice(const Dataset& data, std::string_view name,
                                                     std::span<const Slice> slices);

}  // namespace mesoscope::dynamic
