#pragma once

#include "blockmodel/markov.hpp"

namespace mesoscope::blockmodel {

struct TemporalOptions {
  SearchOptions search;
  OrderOptions orders = {.max_order = 3};
  std::optional<bool> waits;
};

/// What it takes to name the groups, and the two nodes of each event given their groups.
[[nodiscard]] double static_length(const Network& events, const Partition& groups);

/// A stream of edges as a Markov chain of pairs of groups. @throws DataError
[[nodiscard]] Result infer_stream(const Dataset& data, const TemporalOptions& options,
                                  const Context& context);

}  // namespace mesoscope::blockmodel
