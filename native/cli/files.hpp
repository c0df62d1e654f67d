#pragma once

#include <string>
#include <string_view>

#include "io/read.hpp"

namespace mesoscope::cli {

/// @throws DataError
[[nodiscard]] InputFile read_file(const std::string& path);
/// Writes the file whole or not at all. @throws DataError
void write_file(const std::string& path, std::string_view bytes);

}  // namespace mesoscope::cli
