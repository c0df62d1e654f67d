#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "graph/dataset.hpp"

namespace mesoscope::fixtures {

/// Small, ordinary data sets of every kind, with two planted groups. Each method suits at least one.
[[nodiscard]] std::vector<Dataset> ordinary_data();
/// Degenerate data sets of every kind: no edges, one node, loops, zero weights and the like.
[[nodiscard]] std::vector<Dataset> awkward_data();

/// A small random data set of any kind, with the attribute "colour".
[[nodiscard]] Dataset odd_data(Random& random);

}  // namespace mesoscope::fixtures
