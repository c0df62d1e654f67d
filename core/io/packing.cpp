#include "io/packing.hpp"

#include <unzip.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"

namespace mesoscope::io {
namespace {

constexpr std::size_t block_size = 1 << 18;
constexpr int gzip_window = MAX_WBITS + 16;

void expect_sound(bool sound) {
  if (!sound) throw DataError("The file is damaged or cut short, so it cannot be unpacked.");
}

void check_size(std::uint64_t unpacked, std::size_t packed) {
  if (unpacked <= most_unpacked_bytes(packed)) return;
  throw DataError(concat("It unpacks to more than ", most_unpacked_bytes(packed) / 1'000'000,
                         " MB, which is the limit for a packed file of its size."));
}

/// Gives the stream more of `rest` once it has used what it had.
void feed(z_stream& stream, std::string_view& rest) {
  if (stream.avail_in > 0) return;
  stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
  stream.avail_in = std::min<std::size_t>(rest.size(), 1 << 30);
  rest.remove_prefix(stream.avail_in);
}

/// One call of inflate or deflate, whose output goes to the end of `text`.
int step(z_stream& stream, int (*work)(z_streamp, int), int flush, std::string& text) {
  // Resizing the text to write into it would fill it first, in WebAssembly byte by byte.
  const auto block = std::make_unique_for_overwrite<std::array<char, block_size>>();
  stream.next_out = reinterpret_cast<Bytef*>(block->data());
  stream.avail_out = block_size;
  const int status = work(&stream, flush);
  text.append(block->data(), block_size - stream.avail_out);
  return status;
}

}  // namespace

std::string gunzip(std::string_view bytes, std::size_t head) {
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
  std::string text;
  for (std::string_view rest = bytes; text.size() < head;) {
    feed(stream, rest);
    const int status = step(stream, inflate, Z_NO_FLUSH, text);
    check_size(text.size(), bytes.size());
    expect_sound(status == Z_OK || status == Z_STREAM_END);
    if (status == Z_OK) continue;
    // Files that were joined end to end are one file, and zeros after the last are padding.
    const std::string_view after = bytes.substr(bytes.size() - rest.size() - stream.avail_in);
    if (after.find_first_not_of('\0') == std::string_view::npos) break;
    inflateReset(&stream);
  }
  return text;
}

std::string gzip(std::string_view bytes, std::string prefix) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, deflateEnd);
  for (int status = Z_OK; status != Z_STREAM_END;) {
    feed(stream, bytes);
    status = step(stream, deflate, bytes.empty() ? Z_FINISH : Z_NO_FLUSH, prefix);
  }
  return prefix;
}

struct Zip::State {
  std::string_view bytes;
  std::uint64_t at = 0;
  std::uint64_t spent = 0;
  std::unique_ptr<void, int (*)(unzFile)> file{nullptr, unzClose};
  std::vector<unz64_file_pos> places;

  /// Lets minizip read from memory.
  zlib_filefunc64_def functions() {
    return {.zopen64_file = [](void* state, const void*, int) { return state; },
            .zread_file = [](void* state, void*, void* output, uLong size) -> uLong {
              State& self = *static_cast<State*>(state);
              const std::size_t copied = self.bytes.copy(static_cast<char*>(output), size, self.at);
              self.at += copied;
              return copied;
            },
            .ztell64_file = [](void* state, void*) -> ZPOS64_T { return static_cast<State*>(state)->at; },
            .zseek64_file = [](void* state, void*, ZPOS64_T offset, int origin) -> long {
              State& self = *static_cast<State*>(state);
              if (origin != ZLIB_FILEFUNC_SEEK_SET)
                offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? self.at : self.bytes.size();
              if (offset > self.bytes.size()) return -1;
              self.at = offset;
              return 0;
            },
            .zclose_file = [](void*, void*) { return 0; },
            .zerror_file = [](void*, void*) { return 0; },
            .opaque = this};
  }
};

Zip::Zip(std::string_view bytes) : state_(std::make_unique<State>()) {
  state_->bytes = bytes;
  zlib_filefunc64_def functions = state_->functions();
  state_->file.reset(unzOpen2_64("", &functions));
  unzFile file = state_->file.get();
  expect_sound(file != nullptr);
  for (int status = unzGoToFirstFile(file); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(file)) {
    std::array<char, 1024> name{};
    expect_sound(status == UNZ_OK &&
                 unzGetCurrentFileInfo64(file, nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr,
                                         0) == UNZ_OK &&
                 unzGetFilePos64(file, &state_->places.emplace_back()) == UNZ_OK);
    names_.emplace_back(name.data());
    if (names_.size() > most_files)
      throw DataError(concat("It holds more than ", counted(most_files, "file"), ", which is the limit."));
  }
}

Zip::~Zip() = default;

bool Zip::has(std::string_view name) const { return std::ranges::find(names_, name) != names_.end(); }

void Zip::spend(std::uint64_t size) {
  state_->spent += std::min(size, most_unpacked_bytes(UINT32_MAX) + 1);
  check_size(state_->spent, state_->bytes.size());
}

std::string Zip::read(std::string_view name, std::size_t head) {
  unzFile file = state_->file.get();
  const std::size_t index = std::ranges::find(names_, name) - names_.begin();
  unz_file_info64 facts{};
  expect_sound(index < names_.size() && unzGoToFilePos64(file, &state_->places[index]) == UNZ_OK &&
               unzGetCurrentFileInfo64(file, &facts, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK);
  if ((facts.flag & 1) != 0) throw DataError("It is locked with a password. Save a copy without one.");
  // Deflate shrinks data at most 1,032 times, so a larger size is a lie.
  expect_sound(facts.uncompressed_size / 1032 <= state_->bytes.size());
  const std::uint64_t size = std::min<std::uint64_t>(facts.uncompressed_size, head);
  spend(size);
  expect_sound(unzOpenCurrentFile(file) == UNZ_OK);
  std::string text(size, '\0');
  for (std::size_t at = 0; at < text.size();) {
    const int length = unzReadCurrentFile(file, text.data() + at, std::min(text.size() - at, block_size));
    expect_sound(length > 0);
    at += length;
  }
  expect_sound(unzCloseCurrentFile(file) == UNZ_OK);
  return text;
}

}  // namespace mesoscope::io
