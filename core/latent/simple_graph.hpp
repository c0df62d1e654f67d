#pragma once

#include <string>
#include <vector>

#include "graph/dataset.hpp"

namespace mesoscope::latent {

/// The ties of a data set without directions, weights and loops. The notes say what was left out.
[[nodiscard]] Graph simple_graph(const Dataset& data, std::vector<std::string>& notes);
/// A requirement of methods: at least one edge that is no loop.
[[nodiscard]] std::string needs_pairs(const Dataset& data);

}  // namespace mesoscope::latent
