#pragma once

#include "figure/colouring.hpp"
#include "graph/attribute.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// Scores a result against known labels, over the nodes that have one, and adds the confusion matrix.
/// @throws DataError if no node has one.
void add_agreement(const Attribute& truth, Result& result);

/// Nodes by the result's groups.
[[nodiscard]] Colouring result_colouring(const Result& result);
/// Nodes by an attribute: one colour a value, or a ramp if it has many numbers.
[[nodiscard]] Colouring attribute_colouring(const Attribute& attribute);
/// Nodes by whether two partitions agree on them under the best relabelling.
[[nodiscard]] Colouring difference_colouring(const Partition& groups, const Partition& reference);

}  // namespace mesoscope
