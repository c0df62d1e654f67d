#include "base/text_builder.hpp"

#include <cmath>
#include <cstdint>

namespace mesoscope {

// Weights and positions mostly have few decimals, and the general method needs products of 128 bits, which
// WebAssembly lacks. A decimal of at most 15 digits that reads back exactly is the shortest one.
char* write_exactly(double value, char* to) {
  constexpr std::size_t most = 32;
  const double size = std::abs(value);
  const double millionths = std::nearbyint(size * 1e6);
  const bool is_short = size < 1e9 && (size >= 1e-3 || size == 0) && millionths / 1e6 == size;
  if (!is_short) {
    const bool whole = size < 1e15 && value == std::trunc(value);
    return (whole ? std::to_chars(to, to + most, static_cast<std::int64_t>(value))
                  : std::to_chars(to, to + most, value))
        .ptr;
  }
  if (value < 0) *to++ = '-';
  const auto whole = static_cast<std::int32_t>(size);
  to = std::to_chars(to, to + most - 1, static_cast<std::uint32_t>(whole)).ptr;
  auto rest = static_cast<std::int32_t>(millionths - 1e6 * whole);
  if (rest > 0) *to++ = '.';
  for (; rest > 0; rest = rest % 100'000 * 10) *to++ = static_cast<char>('0' + rest / 100'000);
  return to;
}

char* TextBuilder::flush(const char* end, std::string_view more) {
  text_.append(buffer_.data(), end - buffer_.data()).append(more);
  used_ = 0;
  return buffer_.data();
}

}  // namespace mesoscope
