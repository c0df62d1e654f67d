#include "base/random.hpp"

#include <cmath>
#include <numeric>

#include "base/math.hpp"

namespace mesoscope {
namespace {

// SplitMix64's output function (Steele, Lea and Flood, doi:10.1145/2714064.2660195).
std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace

std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t stream) {
  return scramble(scramble(seed) + (stream + 1) * 0x9e3779b97f4a7c15);
}

Random::Random(std::uint64_t seed) {
  for (std::size_t word = 0; word < state_.size(); ++word) state_[word] = derive_seed(~seed, word);
}

double Random::normal() {
  const double radius = std::sqrt(2 * exponential());  // Box and Muller (1958).
  return radius * math::direction(uniform()).x;
}

double Random::exponential() { return -math::log(1 - uniform()); }

// Marsaglia and Tsang, doi:10.1145/358407.358414.
double Random::gamma(double shape) {
  if (shape < 1) {
    const double lifted = gamma(shape + 1);
    return lifted * math::exp(-exponential() / shape);
  }
  const double offset = shape - 1.0 / 3;
  while (true) {
    const double x = normal();
    const double root = 1 + x / std::sqrt(9 * offset);
    const double cube = root * root * root;
    if (root > 0 && -exponential() < x * x / 2 + offset * (1 - cube + math::log(cube))) return offset * cube;
  }
}

double Random::beta(double a, double b) {
  const double first = gamma(a);
  const double sum = first + gamma(b);
  if (sum > 0) return first / sum;
  return chance(a / (a + b)) ? 1 : 0;  // Tiny shapes underflow, and put all their mass at the ends.
}

std::uint64_t Random::poisson(double mean) {
  // Counts the arrivals of a unit-rate process by time `mean`, leaping many at once while it is far off.
  std::uint64_t count = 0;
  while (mean > 200) {
    const double leap = std::floor(mean - 12 * std::sqrt(mean));
    mean -= gamma(leap);
    count += static_cast<std::uint64_t>(leap);
  }
  const double limit = math::exp(-mean);
  double product = uniform();
  for (; product > limit; ++count) product *= uniform();
  return count;
}

std::uint32_t Random::weighted(std::span<const double> weights) {
  double remaining = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::uint32_t chosen = 0;
  for (std::uint32_t index = 0; index < weights.size() && remaining >= 0; ++index) {
    if (weights[index] > 0) chosen = index;
    remaining -= weights[index];
  }
  return chosen;
}

std::vector<std::uint32_t> Random::permutation(std::uint32_t size) {
  std::vector<std::uint32_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  shuffle(order);
  return order;
}

}  // namespace mesoscope
