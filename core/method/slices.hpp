#pragma once

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// The graph of the events that a slice covers, on all the nodes.
[[nodiscard]] Graph slice_graph(const Dataset& data, const Slice& slice);

}  // namespace mesoscope
