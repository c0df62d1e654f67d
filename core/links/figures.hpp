#pragma once

#include "figure/figure.hpp"
#include "links/hierarchy.hpp"

namespace mesoscope {

/// In both, a click moves the cut, which stands at `threshold`.
[[nodiscard]] Figure density_figure(const EdgeHierarchy& tree, double threshold);
/// `edge_groups` is the cut after `merge_count` merges.
[[nodiscard]] Figure dendrogram_figure(const EdgeHierarchy& tree, const Partition& edge_groups,
                                       std::uint32_t merge_count, double threshold);

}  // namespace mesoscope
