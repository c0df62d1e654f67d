#include "base/math.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace mesoscope::math {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// ln 2 in two parts. The first ends in 21 zero bits, so its product with an exponent is exact.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

}  // namespace

double log(double x) {
  if (!(x >= std::numeric_limits<double>::min() && x < infinity)) {
    if (x > 0) return x == infinity ? x : log(x * 0x1p54) - 54 * std::numbers::ln2;
    return x == 0 ? -infinity : std::numeric_limits<double>::quiet_NaN();
  }
  // x = 2^exponent (1 + f), with 1 + f between √½ and √2.
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> 52;
  const double f = std::bit_cast<double>(bits - exponent * (std::int64_t{1} << 52)) - 1;
  // ln(1 + f) = 2 artanh s = f - s (f - tail), where tail = 2 (s²/3 + s⁴/5 + ...).
  const double s = f / (2 + f);
  const double s2 = s * s;
  const double s4 = s2 * s2;
  const double odd = 2.0 / 3 + s4 * (2.0 / 7 + s4 * (2.0 / 11 + s4 * (2.0 / 15 + s4 * (2.0 / 19))));
  const double even = 2.0 / 5 + s4 * (2.0 / 9 + s4 * (2.0 / 13 + s4 * (2.0 / 17 + s4 * (2.0 / 21))));
  const auto scale = static_cast<double>(exponent);
  return scale * ln2_high + (f - (s * (f - (s2 * odd + s4 * even)) - scale * ln2_low));
}

double log1p(double x) {
  // The quotient undoes the rounding of 1 + x (Goldberg 1991, theorem 4).
  const double sum = 1 + x;
  return sum == 1 || x == infinity ? x : log(sum) * (x / (sum - 1));
}

double exp(double x) {
  if (!(x > -745.2 && x < 709.8)) return x < 0 ? 0 : x * infinity;
  // x = exponent ln 2 + r, with |r| at most ln 2 / 2; then Taylor's series, in two interleaved halves.
  const double nearest = std::floor(x * std::numbers::log2e + 0.5);
  const double r = (x - nearest * ln2_high) - nearest * ln2_low;
  const double r2 = r * r;
  const double even =
      1.0 / 2 +
      r2 * (1.0 / 24 + r2 * (1.0 / 720 + r2 * (1.0 / 40320 + r2 * (1.0 / 3628800 + r2 * (1.0 / 479001600)))));
  const double odd =
      1.0 / 6 + r2 * (1.0 / 120 + r2 * (1.0 / 5040 + r2 * (1.0 / 362880 +
                                                           r2 * (1.0 / 39916800 + r2 * (1.0 / 6227020800)))));
  const int exponent = static_cast<int>(nearest);
  return (1 + (r + r2 * (even + r * odd))) * power_of_two(exponent / 2) *
         power_of_two(exponent - exponent / 2);
}

double pow(double base, double exponent) { return exponent == 0 ? 1 : exp(exponent * log(base)); }

double log_gamma(double x) {
  if (x == 1 || x == 2) return 0;
  // Γ(x + 1) = x Γ(x) lifts x to where Stirling's series (DLMF 5.11.1) is exact to a double.
  double product = 1;
  while (x < 16) product *= x++;
  const double u = 1 / (x * x);
  const double series =
      (1.0 / 12 - u * (1.0 / 360 - u * (1.0 / 1260 - u * (1.0 / 1680 - u * (1.0 / 1188))))) / x;
  constexpr double half_log_two_pi = 0.91893853320467274178;
  return (x - 0.5) * log(x) - x + half_log_two_pi + series - (product == 1 ? 0 : log(product));
}

double digamma(double x) {
  double lifted = 0;  // DLMF 5.5.2, then the series 5.11.2.
  while (x < 10) lifted += 1 / x++;
  const double u = 1 / (x * x);
  return log(x) - 0.5 / x - u * (1.0 / 12 - u * (1.0 / 120 - u * (1.0 / 252 - u * (1.0 / 240 - u / 132)))) -
         lifted;
}

Direction direction(double turns) {
  const double quarters = std::floor(4 * turns + 0.5);
  const double angle = (turns - quarters / 4) * 2 * std::numbers::pi;
  double cosine = 1;
  double sine = 1;
  for (int term = 16; term > 0; term -= 2) {
    cosine = 1 - cosine * angle * angle / (term * (term - 1));
    sine = 1 - sine * angle * angle / (term * (term + 1));
  }
  sine *= angle;
  switch (static_cast<std::int64_t>(quarters) & 3) {
    case 0:
      return {cosine, sine};
    case 1:
      return {-sine, cosine};
    case 2:
      return {-cosine, -sine};
    default:
      return {sine, -cosine};
  }
}

}  // namespace mesoscope::math
