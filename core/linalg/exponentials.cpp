#include "linalg/exponentials.hpp"

#include <bit>
#include <numbers>

#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

MESOSCOPE_WIDE void exponentiate_wide(double* values, std::size_t count) {
  // Adding this rounds to a whole number, and leaves it in the lowest bits with an exponent's bias.
  constexpr double shifter = 0x1.8p52 + 1023;
  for (std::size_t at = 0; at < count; ++at) {
    const double above = values[at] > -300 ? values[at] : -300, x = above < 300 ? above : 300;
    const double shifted = x * std::numbers::log2e + shifter;
    const double r = x - (shifted - shifter) * std::numbers::ln2, r2 = r * r;
    const double even = 1 + r2 * (1.0 / 2 + r2 * (1.0 / 24 + r2 * (1.0 / 720 + r2 * (1.0 / 40320))));
    const double odd = 1 + r2 * (1.0 / 6 + r2 * (1.0 / 120 + r2 * (1.0 / 5040 + r2 * (1.0 / 362880))));
    values[at] = (even + r * odd) * std::bit_cast<double>(std::bit_cast<std::uint64_t>(shifted) << 52);
  }
}

}  // namespace

void exponentiate(double* values, std::size_t count) { exponentiate_wide(values, count); }

}  // namespace mesoscope
