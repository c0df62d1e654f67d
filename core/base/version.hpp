#pragma once

namespace mesoscope {

[[nodiscard]] const char* version();

}  // namespace mesoscope
