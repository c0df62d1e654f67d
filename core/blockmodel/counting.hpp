#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Logarithms of the numbers of ways to do things, of which description lengths are made.
namespace mesoscope::blockmodel {

/// A number of nodes or edges.
using Count = std::int32_t;

/// ln x!, from a small table that all instances share. Inner loops keep an instance at hand.
class LogFactorial {
 public:
  LogFactorial();
  double operator()(std::int64_t x) const { return x < table_size ? table_[x] : beyond_table(x); }
  /// ln (x + added)! - ln x!
  double rise(std::int64_t x, std::int64_t added) const {
    if (x + added < table_size) [[likely]]
      return table_[x + added] - table_[x];
    return rise_beyond_table(x, added);
  }
  /// Calls `work` with a function like `rise` for counts up to `most`. If the table holds them all it makes
  /// no call, across which WebAssembly would have to save a loop's every register.
  [[gnu::always_inline]] auto with_rise(std::int64_t most, const auto& work) const {
    if (most < table_size)
      return work([table = table_](Count x, Count added) { return table[x + added] - table[x]; });
    return work([this](Count x, Count added) { return rise(x, added); });
  }
  /// The ways to choose `k` things of `n`.
  double choose(std::int64_t n, std::int64_t k) const {
    return k <= 0 || k >= n ? 0 : rise(n - k, k) - (*this)(k);
  }
  /// The ways to put `k` like things into `n` boxes.
  double multiset(std::int64_t n, std::int64_t k) const { return choose(n + k - 1, k); }

 private:
  static constexpr std::int64_t table_size = 1 << 15;
  static double beyond_table(std::int64_t x);
  // Being pure, it lets a loop keep what it has loaded.
  [[gnu::pure]] double rise_beyond_table(std::int64_t x, std::int64_t added) const;
  const double* table_;
};

/// The pairs of groups that edges can fall between, a group with itself included.
[[nodiscard]] constexpr std::int64_t pair_count(std::int64_t groups, bool directed) {
  return directed ? groups * groups : groups * (groups + 1) / 2;
}

/// Asks for q(total, parts): the ways to write `total` as a sum of at most `parts` whole numbers.
struct IntegerPartitions {
  Count total, parts;
};
/// The sum of ln q over a list. As in graph-tool, it is exact for totals up to 10,000, and beyond them
/// it is Szekeres's approximation (Peixoto, doi:10.1103/PhysRevE.95.012317).
[[nodiscard]] double sum_log_partitions(std::vector<IntegerPartitions> list);

/// ln q in a few nanoseconds, for pricing moves. It is exact for totals up to `exact_totals`, and
/// beyond them interpolates the approximation, whose error barely changes from one total to the next.
class QuickLogPartitions {
 public:
  static constexpr Count exact_totals = 256;
  QuickLogPartitions();
  double operator()(Count total, Count parts) const;

 private:
  struct Tables;
  const Tables* tables_;
  LogFactorial log_factorial_;
};

}  // namespace mesoscope::blockmodel
