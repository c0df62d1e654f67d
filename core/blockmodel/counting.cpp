#include "blockmodel/counting.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/math.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::blockmodel {
namespace {

using std::numbers::pi;

double dilogarithm(double z) {
  if (z >= 1) return pi * pi / 6;
  if (z > 0.5) return pi * pi / 6 - math::log(z) * math::log(1 - z) - dilogarithm(1 - z);
  double sum = 0;
  double power = z;
  for (int k = 1; power > 1e-15 * z; ++k) {
    sum += power / (k * k);
    power *= z;
  }
  return sum;
}

/// With u = parts / √total, ln q is near `offset` - ln total + `slope` parts.
struct Szekeres {
  double offset, slope;
  explicit Szekeres(double u) {
    double v = u;
    for (double before = 0; std::abs(v - before) >= 1e-8;) {
      before = v;
      v = u * std::sqrt(dilogarithm(1 - math::exp(-v)));
    }
    const double tail = math::exp(-v);
    offset = math::log(v / (2 * std::numbers::sqrt2 * pi * u * std::sqrt(1 - (1 + u * u / 2) * tail)));
    slope = 2 * v / (u * u) - math::log1p(-tail);
  }
};

/// So few parts are almost never equal, and their orderings can simply be divided out.
bool few_parts(double total, double parts) { return parts * parts * parts * parts < total; }
double log_few_parts(const LogFactorial& log_factorial, Count total, Count parts) {
  return log_factorial.choose(total - 1, parts - 1) - log_factorial(parts);
}

/// Turns q(·, parts - 1) into q(·, parts).
void allow_parts(std::span<double> ways, Count parts) {
  // Within a run of `parts` totals none depends on another, so the run can be added as vectors.
  for (std::size_t first = parts; first < ways.size(); first += parts)
    add_multiple(&ways[first], 1, &ways[first - parts], std::min<std::size_t>(parts, ways.size() - first));
}

}  // namespace

LogFactorial::LogFactorial() {
  static const std::vector<double> table = [] {
    std::vector<double> values(table_size);
    for (std::int64_t x = 0; x < table_size; ++x) values[x] = beyond_table(x);
    return values;
  }();
  table_ = table.data();
}

double LogFactorial::beyond_table(std::int64_t x) { return math::log_gamma(static_cast<double>(x) + 1); }

double LogFactorial::rise_beyond_table(std::int64_t x, std::int64_t added) const {
  if (added == 0) return 0;
  if (64 * std::abs(added) > x) return beyond_table(x + added) - (*this)(x);
  // A short run of logarithms, expanded about its middle, costs one of them and loses no digits.
  const auto count = static_cast<double>(added);
  const double middle = static_cast<double>(x) + (count + 1) / 2;
  const double inverse = 1 / (middle * middle), square = count * count;
  return count *
         (math::log(middle) - (square - 1) * inverse * (1.0 / 24 + (3 * square - 7) * inverse * (1.0 / 960)));
}

double sum_log_partitions(std::vector<IntegerPartitions> list) {
  constexpr Count exact_totals = 10'000;
  const LogFactorial log_factorial;
  double sum = 0;
  for (auto& [total, parts] : list) {
    parts = std::min(parts, total);
    if (total <= exact_totals) continue;
    if (few_parts(total, parts)) {
      sum += log_few_parts(log_factorial, total, parts);
    } else {
      const Szekeres terms(parts / std::sqrt(total));
      sum += terms.offset - math::log(total) + terms.slope * parts;
    }
  }
  std::erase_if(list, [](IntegerPartitions item) { return item.total > exact_totals || item.parts == 0; });
  // One pass of the recurrence serves all, and each step reaches only as far as those still waiting need.
  std::ranges::stable_sort(list, {}, &IntegerPartitions::parts);
  std::vector<Count> reach(list.size() + 1, 0);
  for (std::size_t at = list.size(); at-- > 0;) reach[at] = std::max(reach[at + 1], list[at].total);
  std::vector<double> ways(reach[0] + 1, 0);
  ways[0] = 1;
  Count parts = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    while (parts < list[at].parts) allow_parts(std::span(ways).first(reach[at] + 1), ++parts);
    sum += math::log(ways[list[at].total]);
  }
  return sum;
}

struct QuickLogPartitions::Tables {
  // Parabolas in u², eight to each doubling from 2^-16 to 2^32, which the bits of u² index.
  static constexpr int fraction_bits = 49;
  static constexpr std::uint64_t first_piece = std::bit_cast<std::uint64_t>(0x1p-16) >> fraction_bits;
  struct Piece {
    std::array<double, 3> offset, slope;
  };
  std::array<Piece, std::size_t{48} * 8> pieces{};
  std::vector<double> exact;

  static std::size_t place(Count total, Count parts) { return total * (total + 1) / 2 + parts; }

  Tables() : exact(place(exact_totals + 1, 0), 0) {
    std::vector<double> ways(exact_totals + 1, 0);
    ways[0] = 1;
    for (Count parts = 1; parts <= exact_totals; ++parts) {
      allow_parts(ways, parts);
      for (Count total = parts; total <= exact_totals; ++total)
        exact[place(total, parts)] = math::log(ways[total]);
    }
    const auto at_half = [](std::uint64_t half) {
      return Szekeres(std::sqrt(std::bit_cast<double>((2 * first_piece + half) << (fraction_bits - 1))));
    };
    const auto parabola = [](double start, double middle, double end) {
      return std::array{start, 4 * middle - 3 * start - end, 2 * (start + end) - 4 * middle};
    };
    Szekeres start = at_half(0);
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      const Szekeres middle = at_half(2 * piece + 1);
      const Szekeres end = at_half(2 * piece + 2);
      pieces[piece] = {parabola(start.offset, middle.offset, end.offset),
                       parabola(start.slope, middle.slope, end.slope)};
      start = end;
    }
  }
};

QuickLogPartitions::QuickLogPartitions() {
  static const Tables tables;
  tables_ = &tables;
}

double QuickLogPartitions::operator()(Count total, Count parts) const {
  parts = std::min(parts, total);
  if (total <= exact_totals) return tables_->exact[Tables::place(total, parts)];
  if (few_parts(total, parts)) return log_few_parts(log_factorial_, total, parts);
  const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(parts) * parts / total);
  const auto& [offset, slope] = tables_->pieces[(bits >> Tables::fraction_bits) - Tables::first_piece];
  constexpr std::int64_t unit = std::int64_t{1} << Tables::fraction_bits;
  const double x = static_cast<double>(static_cast<std::int64_t>(bits) & (unit - 1)) * (1.0 / unit);
  return offset[0] + x * (offset[1] + x * offset[2]) + parts * (slope[0] + x * (slope[1] + x * slope[2])) -
         log_factorial_.rise(total - 1, 1);
}

}  // namespace mesoscope::blockmodel
