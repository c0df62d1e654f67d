#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// gzip and zip, by zlib. Unpacking stops quietly after `head` bytes, and with a DataError if the data is
/// damaged or passes `most_unpacked_bytes`.
namespace mesoscope::io {

[[nodiscard]] inline bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }
[[nodiscard]] std::string gunzip(std::string_view bytes, std::size_t head = SIZE_MAX);
/// At the quickest level, after `prefix`.
[[nodiscard]] std::string gzip(std::string_view bytes, std::string prefix = {});

[[nodiscard]] inline bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

class Zip {
 public:
  /// The bytes must outlive it.
  explicit Zip(std::string_view bytes);
  ~Zip();

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::string read(std::string_view name, std::size_t head = SIZE_MAX);
  /// Counts bytes made of its entries against the limit, which holds for all of them together.
  void spend(std::uint64_t size);

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::vector<std::string> names_;
};

}  // namespace mesoscope::io
