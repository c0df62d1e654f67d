#pragma once

#include <vector>

#include "method/method.hpp"

namespace mesoscope {

[[nodiscard]] std::vector<Method> dynamic_methods();

}  // namespace mesoscope
