#pragma once

#include <vector>

#include "generate/generator.hpp"

namespace mesoscope {

/// Data with planted overlap, layers, metadata or memory, for the richer block models to recover.
[[nodiscard]] std::vector<Generator> richer_generators();

}  // namespace mesoscope
