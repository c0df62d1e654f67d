#pragma once

#include "method/method.hpp"

namespace mesoscope {

/// `auto`, which picks a method by the kind of data.
[[nodiscard]] Method automatic_method();

}  // namespace mesoscope
