#pragma once

#include <vector>

#include "method/method.hpp"

namespace mesoscope {

[[nodiscard]] std::vector<Method> spectral_methods();

}  // namespace mesoscope
