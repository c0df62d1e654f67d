#pragma once

#include <vector>

#include "method/method.hpp"

namespace mesoscope {

[[nodiscard]] std::vector<Method> modularity_methods();

}  // namespace mesoscope
