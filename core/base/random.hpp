#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace mesoscope {

/// The seed of an independent stream, numbered `stream`, under `seed`.
[[nodiscard]] std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t stream);

/// Random numbers that are the same on every platform, which the standard library's distributions
/// and shuffle are not. The generator is xoshiro256++ (Blackman and Vigna, doi:10.1145/3460772).
/// Compilers order a call's arguments differently, so never draw twice in one expression.
class Random {
 public:
  explicit Random(std::uint64_t seed);

  std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t output = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return output;
  }

  /// Uniform on 0 .. bound - 1. Scaling all 64 bits leaves a bias below 2^-32, so nothing is rejected.
  std::uint32_t below(std::uint32_t bound) {
    const std::uint64_t bits = next();
    return static_cast<std::uint32_t>(((bits >> 32) * bound + (((bits & 0xffffffff) * bound) >> 32)) >> 32);
  }

  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }
  double normal();
  /// With mean 1.
  double exponential();
  /// With scale 1.
  double gamma(double shape);
  double beta(double a, double b);
  std::uint64_t poisson(double mean);
  /// An index, with probability in proportion to its weight. Costs one pass over the weights.
  std::uint32_t weighted(std::span<const double> weights);

  template <class Items>
  void shuffle(Items&& items) {
    for (auto size = static_cast<std::uint32_t>(items.size()); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }
  /// 0 .. size - 1 in a random order.
  std::vector<std::uint32_t> permutation(std::uint32_t size);

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace mesoscope
