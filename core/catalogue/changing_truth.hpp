#pragma once

#include <string_view>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// Scores a result against the known labels called `truth`, which may change with time or layer. Against
/// changing labels each score is the mean over the slices, and groups that do not change are scored at every
/// time.
/// @throws DataError if no node has a label.
void add_truth_scores(const Dataset& data, std::string_view truth, Result& result);

}  // namespace mesoscope
