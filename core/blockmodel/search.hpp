#pragma once

#include <map>
#include <optional>

#include "base/context.hpp"
#include "blockmodel/state.hpp"

/// The search for the shortest description under any model. docs/block-models.md says how it works.
namespace mesoscope::blockmodel {

struct SearchOptions {
  std::optional<int> k;  ///< The number of groups at the first level.
  double effort = 1;     ///< Scales the rounds of improvement and the final annealing.
};

struct Outcome {
  Fit best;  ///< With its exact length.
  /// The shortest description met with each number of groups at the first level.
  std::map<GroupId, double> lengths;
};

/// With one level, from scratch or from a given start. @throws DataError if `k` is out of reach.
[[nodiscard]] Outcome search_flat(const Model& model, const SearchOptions& options, const Context& context,
                                  const Partition& start = {});
/// With as many levels as pay, the last of them a single group. A start should be a good flat fit.
[[nodiscard]] Outcome search_nested(const Model& model, const SearchOptions& options, const Context& context,
                                    const Partition& start = {});

}  // namespace mesoscope::blockmodel
