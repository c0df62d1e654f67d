#pragma once

#include <vector>

#include "method/method.hpp"

namespace mesoscope {

[[nodiscard]] std::vector<Method> link_methods();

}  // namespace mesoscope
