#pragma once

#include <vector>

#include "generate/generator.hpp"

namespace mesoscope {

/// Networks whose nodes have positions in place of groups.
[[nodiscard]] std::vector<Generator> continuous_generators();

}  // namespace mesoscope
