#include "linalg/eigensolver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "linalg/kernels.hpp"
#include "linalg/lanczos.hpp"

namespace mesoscope {
namespace {

constexpr std::uint32_t largest_dense = 80;

EigenPairs all_pairs(const Operator& matrix) {
  const Matrix axes = identity_matrix(matrix.size);
  Matrix dense(matrix.size, matrix.size);
  for (std::size_t row = 0; row < matrix.size; ++row) matrix.apply(axes.row(row), dense.row(row));
  EigenPairs pairs = symmetric_eigen(dense);
  pairs.products = matrix.size;
  return pairs;
}

void keep_best(EigenPairs& pairs, const EigenOptions& options) {
  std::vector<std::uint32_t> best = ranking(pairs.values, options.order);
  best.resize(std::min<std::size_t>(best.size(), options.count + options.rough));
  std::vector<double> values;
  for (const std::uint32_t index : best) values.push_back(pairs.values[index]);
  pairs.values = std::move(values);
  pairs.vectors = select_rows(pairs.vectors, best);
}

/// The Lanczos polynomials at one point beyond the spectrum that is thought to be left. A start can have no
/// more weight on eigenvalues past that point than 1 over the sum of their squares (Christoffel's bound),
/// and they change sign only if there is such an eigenvalue (Sturm).
struct Probe {
  double point;
  double side;  ///< 1 above the spectrum, -1 below it.
  double value = 1, previous = 0, squares = 1;

  void advance(double along, double coupling, double next_coupling) {
    previous = std::exchange(value, (side * (point - along) * value - coupling * previous) / next_coupling);
    squares += value * value;
  }
};

/// Whether a fresh random start, at right angles to the pairs, finds an eigenvalue that ranks above `level`.
/// It keeps only three vectors, and so costs little more than its products.
bool has_missed(const Operator& matrix, EigenPairs& pairs, double level, const EigenOptions& options,
                Random& random, const Context& context) {
  const std::size_t length = matrix.size;
  Matrix vectors(3, length);
  double* previous = &vectors(0, 0);
  double* current = &vectors(1, 0);
  double* next = &vectors(2, 0);
  const double* found = pairs.vectors.values.data();
  for (std::size_t index = 0; index < length; ++index) current[index] = random.uniform(-1, 1);
  project_out(found, pairs.vectors.rows, length, {current}, context);
  normalise(current, length);

  std::vector<Probe> probes = {{level, 1}};
  if (options.order == EigenOrder::magnitude) probes.push_back({-level, -1});
  // The pairs are not exact, so the sequence leaks back towards them, fastest at the extreme values.
  const auto [lowest, highest] = std::ranges::minmax(pairs.values);
  const double seepage = options.rough > 0 ? 1e-2 : std::max(options.tolerance, 1e-12);
  double leak = 0, coupling = 0;
  // The first sequence converged in this many steps, and so would this one, unless a guess helped that one.
  for (std::uint64_t steps = std::max<std::uint64_t>(pairs.products, 200); steps > 0 && !probes.empty();
       --steps) {
    context.checkpoint();
    const auto [along, onward] = lanczos_step(matrix, previous, coupling, current, next);
    ++pairs.products;
    double next_coupling = std::max(onward, 1e-100);
    leak = (leak + seepage) * std::max(highest - along, along - lowest) / next_coupling;
    if (leak > 0.05) {
      project_out(found, pairs.vectors.rows, length, {current, next}, context);
      next_coupling = std::max(next_coupling * normalise(next, length), 1e-100);
      leak = 0;
    }
    for (Probe& probe : probes) {
      probe.advance(along, coupling, next_coupling);
      if (probe.value < 0) return true;
    }
    // A random start has a weight near 1 / length on any one vector, and a ten-thousandth of that only
    // once in a hundred times.
    std::erase_if(probes,
                  [&](const Probe& probe) { return probe.squares > 1e4 * static_cast<double>(length); });
    coupling = next_coupling;
    previous = std::exchange(current, std::exchange(next, previous));
  }
  return false;
}

/// Adds further copies of repeated values, and whatever a guess has led the first sequence past.
void complete(const Operator& matrix, EigenPairs& pairs, EigenOptions options, Random& random,
              const Context& context) {
  const bool guessed = std::exchange(options.guess, nullptr) != nullptr;
  while (pairs.converged && pairs.values.size() < matrix.size) {
    const auto rank = [&](std::size_t place) { return eigen_rank(pairs.values[place], options.order); };
    std::size_t last = std::min<std::size_t>(options.count, pairs.values.size()) - 1;
    const double margin = 10 * options.tolerance * std::max(std::abs(rank(last)), std::abs(rank(0)) / 1000);
    const double floor = rank(last) + margin;
    while (last > 0 && rank(last) <= floor) --last;
    if (!guessed && rank(last) <= floor) return;  // Another copy of the last value would change nothing.
    const double level =
        guessed ? floor : std::max(floor, rank(last) - std::max(margin / 10, (rank(last) - floor) / 10));
    if (!has_missed(matrix, pairs, level, options, random, context)) return;

    const EigenPairs more = lanczos(matrix, options, pairs.vectors, floor, random, context.part(1, 1));
    pairs.products += more.products;
    pairs.converged = more.converged;
    if (eigen_rank(more.values[0], options.order) <= floor) return;
    pairs.values.insert(pairs.values.end(), more.values.begin(), more.values.end());
    pairs.vectors.values.insert(pairs.vectors.values.end(), more.vectors.values.begin(),
                                more.vectors.values.end());
    pairs.vectors.rows += more.vectors.rows;
    keep_best(pairs, options);
  }
}

}  // namespace

EigenPairs leading_eigenpairs(const Operator& matrix, const EigenOptions& options, const Context& context) {
  const std::uint32_t wanted = std::min(options.count + options.rough, matrix.size);
  if (wanted > 2000 || (3.0 * wanted + 20) * matrix.size > 2.5e8) {
    throw DataError(concat("Finding ", counted(wanted, "eigenvector"), " of ",
                           counted(matrix.size, "entry", "entries"),
                           " would take too much memory or time. Ask for fewer groups or dimensions."));
  }
  if (options.count == 0 || matrix.size == 0) return {};
  context.progress(0, "Finding eigenvectors");
  EigenPairs pairs;
  if (matrix.size <= largest_dense) {
    pairs = all_pairs(matrix);
    keep_best(pairs, options);
  } else {
    Random random = context.random();
    pairs = lanczos(matrix, options, {}, std::nullopt, random, context);
    if (eigen_rank(pairs.values.back(), options.order) <= options.plenty_above)
      complete(matrix, pairs, options, random, context);
  }
  for (std::size_t index = 0; index < pairs.vectors.rows; ++index) {
    const std::span<double> vector = pairs.vectors.row(index);
    double largest = 0;
    for (const double entry : vector) {
      if (std::abs(entry) > std::abs(largest) || entry == std::abs(largest)) largest = entry;
    }
    if (largest < 0) multiply_by(vector.data(), -1, vector.size());
  }
  return pairs;
}

}  // namespace mesoscope
