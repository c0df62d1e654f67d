#include "base/math.hpp"

#include <array>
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

// Both `log` and `exp` step to the nearest entry of a table, and take a few terms of Taylor's series from
// there (Tang, doi:10.1145/63522.214389 and doi:10.1145/98267.98294). The compiler fills the tables.

/// The numbers from 45/64 to twice that whose fraction has seven bits. One of them is 1.
constexpr int dropped_bits = 45;
constexpr std::int64_t first_log_step = std::bit_cast<std::int64_t>(45.0 / 64);
struct LogStep {
  double log, inverse;
};
constexpr auto log_steps = [] {
  std::array<LogStep, 128> steps{};
  for (std::int64_t step = 0; step < std::ssize(steps); ++step) {
    // ln(1 + f) = 2 artanh s = f - s (f - tail), where tail = 2 (s²/3 + s⁴/5 + ...).
    const double f = std::bit_cast<double>(first_log_step + (step << dropped_bits)) - 1;
    const double s = f / (2 + f);
    double tail = 0;
    for (int odd = 25; odd > 1; odd -= 2) tail = s * s * (2.0 / odd + tail);
    steps[step] = {f - s * (f - tail), 1 / (1 + f)};
  }
  return steps;
}();

/// 2 to the powers 0, 1/64, 2/64 and so on.
constexpr auto exp_steps = [] {
  std::array<double, 64> steps{};
  for (int step = 0; step < std::ssize(steps); ++step) {
    for (int term = 20; term > 0; --term)
      steps[step] = 1 + steps[step] * (step * std::numbers::ln2 / 64) / term;
  }
  return steps;
}();

}  // namespace

double log(double x) {
  if (!(x >= std::numeric_limits<double>::min() && x < infinity)) {
    if (x > 0) return x == infinity ? x : log(x * 0x1p54) - 54 * std::numbers::ln2;
    return x == 0 ? -infinity : std::numeric_limits<double>::quiet_NaN();
  }
  // x = 2^exponent (1 + r) times the step.
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t nearest =
      (bits - first_log_step + (std::int64_t{1} << (dropped_bits - 1))) >> dropped_bits;
  const std::int64_t exponent = nearest >> 7, step = nearest & 127;
  const double r = (std::bit_cast<double>(bits - exponent * (std::int64_t{1} << 52)) -
                    std::bit_cast<double>(first_log_step + (step << dropped_bits))) *
                   log_steps[step].inverse;
  const double r2 = r * r;
  const double rest = (r * (1.0 / 3) - 0.5) + r2 * ((r * 0.2 - 0.25) + r2 * (r * (1.0 / 7) - 1.0 / 6));
  const auto scale = static_cast<double>(exponent);
  return (scale * std::numbers::ln2 + log_steps[step].log) + (r + r2 * rest);
}

double log1p(double x) {
  // The quotient undoes the rounding of 1 + x (Goldberg 1991, theorem 4).
  const double sum = 1 + x;
  return sum == 1 || x == infinity ? x : log(sum) * (x / (sum - 1));
}

double exp(double x) {
  if (!(x > -745.2 && x < 709.8)) return x < 0 ? 0 : x * infinity;
  // x = steps ln 2 / 64 + r. Adding the large number rounds to a whole one, which then stands in the last
  // bits.
  constexpr double rounder = 0x1.8p52;
  const double rounded = x * (64 * std::numbers::log2e) + rounder;
  const auto steps = static_cast<std::int32_t>(std::bit_cast<std::int64_t>(rounded));
  const double nearest = rounded - rounder;
  const double r = (x - nearest * (ln2_high / 64)) - nearest * (ln2_low / 64);
  const double r2 = r * r;
  const double step = exp_steps[steps & 63];
  const double value = step + step * (r + r2 * ((0.5 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120))));
  const int exponent = steps >> 6;
  if (std::abs(exponent) < 1000) return value * power_of_two(exponent);
  return value * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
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
