#pragma once

#include "dynamic/kalman.hpp"
#include "dynamic/report.hpp"

namespace mesoscope::dynamic {

struct EkfOptions {
  std::optional<int> k;
  std::string known;  ///< An attribute that holds the groups. Empty: they are searched for.
  double drift = Drift().variance;
  double shared_drift = Drift().covariance;
  TimeOptions time;
};

/// Follows the block probabilities through time with the filter of dynamic/kalman.hpp. Unknown groups start
/// from those of the step before, and nodes move while that raises the filter's posterior.
[[nodiscard]] Result ekf_blocks(const Dataset& data, const EkfOptions& options = {},
                                const Context& context = {});

}  // namespace mesoscope::dynamic
