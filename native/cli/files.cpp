#include "files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope::cli {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::vector<std::string> inputs;

[[noreturn]] void fail(std::string_view verb, const std::string& path, int cause) {
  throw DataError(concat("Cannot ", verb, ' ', path, ": ", std::strerror(cause), '.'));
}

/// A new file beside the one to be written, which takes its place only once it is whole.
class PartialFile {
 public:
  explicit PartialFile(const std::string& path) : path_(path) {
    std::error_code ignored;
    for (const std::string& input : inputs) {
      if (fs::equivalent(input, path, ignored))
        throw UsageError(concat(path, " is an input, and is never written over. Choose another name."));
    }
    if (fs::is_directory(path, ignored)) fail("write", path, EISDIR);
    if (fs::exists(path, ignored) && access(path.c_str(), W_OK) != 0) fail("write", path, errno);
    target_ = fs::is_regular_file(path, ignored) ? fs::canonical(path) : fs::path(path);
    for (int number = 0; !file_; ++number) {
      partial_ = target_.parent_path() / concat(".mesoscope-", number, ".part");
      file_.reset(std::fopen(partial_.c_str(), "wbx"));
      if (!file_ && errno != EEXIST) fail("write", path, errno);
    }
  }
  ~PartialFile() {
    if (!partial_.empty()) std::remove(partial_.c_str());
  }

  void commit(std::string_view bytes) {
    std::error_code absent;
    const fs::file_status old = fs::status(target_, absent);
    if (!absent) fs::permissions(partial_, old.permissions(), absent);
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size();
    if (!whole || std::fclose(file_.release()) != 0 || std::rename(partial_.c_str(), target_.c_str()) != 0)
      fail("write", path_, errno);
    partial_.clear();
  }

 private:
  std::string path_;
  fs::path target_, partial_;
  File file_{nullptr, std::fclose};
};

}  // namespace

void protect_input(const std::string& path) { inputs.push_back(path); }

InputFile read_file(const std::string& path) {
  protect_input(path);
  const File stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) fail("read", path, errno);
  InputFile file{.name = fs::path(path).filename().string()};
  std::error_code unknown;  // A pipe has no size.
  const std::uintmax_t size = fs::file_size(path, unknown);
  if (!unknown && size >= file.bytes.max_size()) throw std::bad_alloc();
  if (!unknown) file.bytes.reserve(size);
  // Resizing the text to read into it would fill it first, in WebAssembly byte by byte.
  std::vector<char> block(1 << 18);
  while (std::feof(stream.get()) == 0) {
    file.bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
    if (std::ferror(stream.get()) != 0) fail("read", path, errno);
  }
  return file;
}

void check_writable(const std::string& path) { const PartialFile trial(path); }

void write_file(const std::string& path, std::string_view bytes) { PartialFile(path).commit(bytes); }

}  // namespace mesoscope::cli
