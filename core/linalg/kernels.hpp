#pragma once

#include <cstddef>
#include <cstring>

/// The innermost loops, two numbers at a time. The order of each sum is written out, so it is the same in
/// every build and at every alignment.
namespace mesoscope {

using Lanes = double __attribute__((vector_size(16)));

[[nodiscard]] inline Lanes load_lanes(const double* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}
inline void store_lanes(double* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }

/// The sum of `term(a[i], b[i])`, where `term` takes numbers and `Lanes` alike.
[[nodiscard]] inline double sum_over(const double* a, const double* b, std::size_t size, auto term) {
  const auto at = [&](std::size_t index) { return term(load_lanes(a + index), load_lanes(b + index)); };
  Lanes sum{};
  std::size_t index = 0;
  if (size >= 8) {
    Lanes second{}, third{}, fourth{};
    for (; index + 8 <= size; index += 8) {
      sum += at(index);
      second += at(index + 2);
      third += at(index + 4);
      fourth += at(index + 6);
    }
    sum = (sum + second) + (third + fourth);
  }
  for (; index + 2 <= size; index += 2) sum += at(index);
  return sum[0] + sum[1] + (index < size ? term(a[index], b[index]) : 0);
}

[[nodiscard]] inline double sum_of(const double* values, std::size_t size) {
  return sum_over(values, values, size, [](auto value, auto) { return value; });
}
[[nodiscard]] inline double dot(const double* a, const double* b, std::size_t size) {
  return sum_over(a, b, size, [](auto x, auto y) { return x * y; });
}
[[nodiscard]] inline double squared_distance(const double* a, const double* b, std::size_t size) {
  return sum_over(a, b, size, [](auto x, auto y) { return (x - y) * (x - y); });
}
inline void add_multiple(double* __restrict to, double factor, const double* __restrict from,
                         std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) to[index] += factor * from[index];
}
inline void multiply_by(double* values, double factor, std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) values[index] *= factor;
}

}  // namespace mesoscope
