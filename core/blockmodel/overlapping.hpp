#pragma once

#include "blockmodel/search.hpp"
#include "method/result.hpp"

namespace mesoscope::blockmodel {

struct OverlapOptions {
  SearchOptions search;
  bool always = false;  ///< Report the best overlapping fit even if it loses.
};

/// Fits groups with and without overlap, and says which the data supports. @throws DataError
[[nodiscard]] Result infer_overlap(const Dataset& data, const OverlapOptions& options,
                                   const Context& context);

}  // namespace mesoscope::blockmodel
