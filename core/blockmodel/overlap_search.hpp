#pragma once

#include "blockmodel/overlap_model.hpp"
#include "blockmodel/search.hpp"

namespace mesoscope::blockmodel {

/// Both are partitions of the ends, with their exact lengths under the overlapping model.
struct OverlapOutcome {
  Fit separate;                    ///< Each node in one group.
  std::optional<Fit> overlapping;  ///< The best that was met with some overlap.
};

/// `ordinary` is the flat model of the same network.
[[nodiscard]] OverlapOutcome search_overlap(const OverlapModel& model, const Model& ordinary,
                                            const SearchOptions& options, const Context& context);

}  // namespace mesoscope::blockmodel
