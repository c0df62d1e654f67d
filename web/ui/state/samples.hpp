#pragma once

#include <string>
#include <vector>

#include "ui/state/workspace.hpp"

namespace mesoscope::ui {

[[nodiscard]] const std::vector<Sample>& samples();
[[nodiscard]] Source sample_source(const Sample& sample, Platform& platform);

}  // namespace mesoscope::ui
