#include "files.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope::cli {

InputFile read_file(const std::string& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw DataError(concat("Cannot read ", path, ": ", std::strerror(errno), '.'));
  InputFile file{.name = std::filesystem::path(path).filename().string()};
  file.bytes.resize(std::filesystem::file_size(path));
  stream.read(file.bytes.data(), std::ssize(file.bytes));
  return file;
}

void write_file(const std::string& path, std::string_view bytes) {
  const std::string partial = path + ".part";
  std::ofstream stream(partial, std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream) throw DataError(concat("Cannot write ", path, ": ", std::strerror(errno), '.'));
  std::filesystem::rename(partial, path);
}

}  // namespace mesoscope::cli
