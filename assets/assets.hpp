#pragma once

#include <string_view>

namespace mesoscope {

/// The bytes of a file that is compiled into the program, such as "fonts/regular.ttf"; empty if
/// there is none. tools/embed-assets.ts writes the definition.
[[nodiscard]] std::string_view find_asset(std::string_view path);

}  // namespace mesoscope
