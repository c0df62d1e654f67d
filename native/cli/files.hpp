#pragma once

#include <string>
#include <string_view>

#include "io/read.hpp"

namespace mesoscope::cli {

/// From then on nothing is written over this file. @throws DataError
[[nodiscard]] InputFile read_file(const std::string& path);
/// Says that a file will be read, so that nothing is written over it.
void protect_input(const std::string& path);

/// Throws what `write_file` would, without writing anything. @throws DataError, UsageError
void check_writable(const std::string& path);
/// Writes the file whole or not at all, and never over an input. @throws DataError, UsageError
void write_file(const std::string& path, std::string_view bytes);

}  // namespace mesoscope::cli
