#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/short_text.hpp"

namespace mesoscope {

/// Writes the shortest text that reads back as exactly this number, of at most 32 bytes, and returns its end.
char* write_exactly(double value, char* to);

/// Builds a long text from millions of short parts. They are gathered in a buffer first, since one copy into
/// a string costs about as much whatever its length.
class TextBuilder {
 public:
  /// Takes texts, characters and numbers. No number is rounded.
  [[gnu::noinline]] void add(const auto&... parts) {
    static_assert(sizeof...(parts) * longest <= room);
    if (used_ + sizeof...(parts) * longest > room) flush(buffer_.data() + used_);
    char* end = buffer_.data() + used_;
    ((end = write(parts, end)), ...);
    used_ = end - buffer_.data();
  }

  [[nodiscard]] bool empty() const { return used_ == 0 && text_.empty(); }
  [[nodiscard]] char& back() { return used_ > 0 ? buffer_[used_ - 1] : text_.back(); }
  [[nodiscard]] std::string finish() && {
    flush(buffer_.data() + used_);
    return std::move(text_);
  }

 private:
  static constexpr std::size_t longest = 64, room = 4096;

  template <class Part>
  [[gnu::always_inline]] char* write(const Part& part, char* to) {
    if constexpr (std::is_same_v<Part, char>) {
      *to = part;
      return to + 1;
    } else if constexpr (std::is_integral_v<Part>) {
      return std::to_chars(to, to + longest, part).ptr;
    } else if constexpr (std::is_floating_point_v<Part>) {
      return write_exactly(part, to);
    } else if constexpr (std::is_array_v<Part> && sizeof part <= longest) {
      return std::copy_n(part, sizeof part - 1, to);  // A literal.
    } else {
      const std::string_view text = part;
      return text.size() <= longest ? copy_text(text, to) : flush(to, text);
    }
  }
  /// Moves the buffer up to `end` into the text, and then `more`. Returns the buffer's beginning.
  char* flush(const char* end, std::string_view more = {});

  std::string text_;
  std::array<char, room> buffer_{};
  std::size_t used_ = 0;
};

}  // namespace mesoscope
