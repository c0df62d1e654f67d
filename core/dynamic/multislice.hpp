#pragma once

#include "dynamic/persistence.hpp"
#include "dynamic/report.hpp"

namespace mesoscope::dynamic {

struct MultisliceOptions {
  std::optional<double> coupling;
  std::optional<double> resolution;
  std::optional<bool> ordered;
  TimeOptions time;
};

/// Maximises multislice modularity (Mucha, Richardson, Macon, Porter and Onnela,
/// doi:10.1126/science.1184819). Left to itself, it takes the coupling and the resolution from the model of
/// dynamic/persistence.hpp.
[[nodiscard]] Result multislice(const Dataset& data, const MultisliceOptions& options = {},
                                const Context& context = {});

}  // namespace mesoscope::dynamic
