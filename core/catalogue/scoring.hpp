#pragma once

#include <string_view>
#include <vector>

#include "blockmodel/description.hpp"
#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// @throws DataError if a truth is named and the data has no such labels.
void check_truth(const Dataset& data, std::string_view truth);

/// Adds the number of groups, modularity, and agreement with the truth that the result's request names.
void add_common_scores(const Dataset& data, Result& result);

/// The scores of a partition that came from elsewhere, given as one or more levels, finest first. They
/// include its description length with and without degree correction, under the rest of `form`.
/// @throws DataError
[[nodiscard]] Result score_partition(const Dataset& data, std::vector<Partition> levels,
                                     std::string_view truth = {}, blockmodel::Form form = {});

}  // namespace mesoscope
