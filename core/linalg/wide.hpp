#pragma once

#include <cstddef>
#include <cstdint>

/// Vectors of 256 bits, which a processor without them takes in two halves.
namespace mesoscope {

// A function so marked is also compiled for 256-bit vectors, and the processor picks. It must work lane by
// lane, on the types below or on plain arrays, so that both versions round alike. Its helpers must be
// inlined, and take those types by reference, since the two versions would pass them in different registers.
// Clang can fail to emit a constructor that only such a function uses, so it takes pointers and not spans.
#if defined(__x86_64__) && defined(__GLIBC__)
#define MESOSCOPE_WIDE [[gnu::target_clones("avx2", "default")]]
/// Four times this many vectors fill half of the registers. It may shape a loop, but never the order of a
/// sum.
inline constexpr std::size_t vectors_abreast = 2;
#else
#define MESOSCOPE_WIDE [[gnu::noinline]]
inline constexpr std::size_t vectors_abreast = 1;
#endif

using Doubles [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = double;
using Floats [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = float;
using Integers [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = std::int32_t;
/// Halves, which every processor has.
using FourFloats [[gnu::vector_size(16)]] = float;
using FourIntegers [[gnu::vector_size(16)]] = std::int32_t;

[[nodiscard]] inline const Doubles& wide(const double* at) { return *reinterpret_cast<const Doubles*>(at); }
[[nodiscard]] inline Doubles& wide(double* at) { return *reinterpret_cast<Doubles*>(at); }
[[nodiscard]] inline const Floats& wide(const float* at) { return *reinterpret_cast<const Floats*>(at); }
[[nodiscard]] inline Floats& wide(float* at) { return *reinterpret_cast<Floats*>(at); }
[[nodiscard]] inline Integers& wide(std::int32_t* at) { return *reinterpret_cast<Integers*>(at); }

[[nodiscard]] inline double lane_sum(const Doubles& lanes) {
  return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}
[[nodiscard]] inline float lane_sum(const Floats& lanes) {
  const auto half =
      __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3) + __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7);
  return (half[0] + half[2]) + (half[1] + half[3]);
}

/// The least multiple of `step` that is not below `count`.
[[nodiscard]] constexpr std::size_t padded(std::size_t count, std::size_t step) {
  return (count + step - 1) / step * step;
}

}  // namespace mesoscope
