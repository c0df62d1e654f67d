#pragma once

#include <span>

#include "method/method.hpp"

namespace mesoscope {

/// The method that runs one of `others` on each snapshot alone, and tracks the groups.
[[nodiscard]] Method per_snapshot_method(std::span<const Method> others);

}  // namespace mesoscope
