#pragma once

#include <vector>

#include "method/method.hpp"

namespace mesoscope {

[[nodiscard]] std::vector<Method> latent_methods();

}  // namespace mesoscope
