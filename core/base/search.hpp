#pragma once

#include <string>
#include <string_view>

namespace mesoscope {

/// In lower case and without accents, so that a search for "zoe" finds "Zoë".
[[nodiscard]] std::string search_key(std::string_view text);

}  // namespace mesoscope
