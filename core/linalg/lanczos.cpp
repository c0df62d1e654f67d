// Lanczos' method with thick restarts (Wu and Simon, doi:10.1137/S0895479898334605). On a sparse matrix,
// keeping the basis orthogonal costs far more than the products do, so it is done only when Simon's
// recurrence says that it is due (doi:10.1090/S0025-5718-1984-0725988-X).
#include "linalg/lanczos.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "linalg/kernels.hpp"
#include "linalg/large_array.hpp"
#include "linalg/tridiagonal.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

constexpr double epsilon = 0x1p-52;
constexpr double rough_tolerance = 1e-2;

/// The dot products of `target` with four rows that lie `stride` apart, which read it only once.
MESOSCOPE_WIDE void dot_four(const double* rows, std::size_t stride, const double* target, std::size_t size,
                             double* products) {
  Doubles sums[4] = {};
  const std::size_t whole = size - size % 4;
  for (std::size_t at = 0; at < whole; at += 4) {
    for (std::size_t row = 0; row < 4; ++row) sums[row] += wide(rows + row * stride + at) * wide(target + at);
  }
  for (std::size_t row = 0; row < 4; ++row)
    products[row] = lane_sum(sums[row]) + dot(rows + row * stride + whole, target + whole, size - whole);
}

MESOSCOPE_WIDE void subtract_four(const double* __restrict rows, std::size_t stride,
                                  double* __restrict target, std::size_t size,
                                  const double* __restrict parts) {
  for (std::size_t at = 0; at < size; ++at) {
    target[at] -= (parts[0] * rows[at] + parts[1] * rows[stride + at]) +
                  (parts[2] * rows[2 * stride + at] + parts[3] * rows[3 * stride + at]);
  }
}

/// Takes `factor` times `from` off the target, and returns its dot product with `other`, which may be itself.
MESOSCOPE_WIDE double subtract_and_dot(double* target, double factor, const double* from, const double* other,
                                       std::size_t size) {
  Doubles sums[2] = {};
  std::size_t at = 0;
  while (at + 8 <= size) {
    for (Doubles& sum : sums) {
      const Doubles rest = wide(target + at) -= factor * wide(from + at);
      sum += rest * wide(other + at);
      at += 4;
    }
  }
  double total = lane_sum(sums[0]) + lane_sum(sums[1]);
  for (; at < size; ++at) {
    target[at] -= factor * from[at];
    total += target[at] * other[at];
  }
  return total;
}

MESOSCOPE_WIDE double to_unit_length(double* vector, std::size_t size, double squares) {
  const double norm = std::sqrt(squares);
  if (norm > 0) multiply_by(vector, 1 / norm, size);
  return norm;
}

class Lanczos {
 public:
  Lanczos(const Operator& matrix, const EigenOptions& options, const Matrix& found, Random& random,
          const Context& context)
      : matrix_(matrix),
        options_(options),
        found_(found),
        random_(random),
        context_(context),
        length_(matrix.size),
        wanted_(std::min<std::size_t>(options.count + options.rough, length_ - found.rows)),
        threshold_(std::clamp(options.tolerance / 100, 1e-13, 1e-8)) {
    // A longer basis saves restarts, until its own eigenproblem or its memory outweighs them.
    const auto roomy = std::min<std::size_t>(3 * wanted_ + static_cast<std::size_t>(0.6 * std::sqrt(length_)),
                                             25'000'000 / length_);
    capacity_ = std::min(std::max(2 * wanted_ + 20, roomy), length_ - found.rows);
    basis_ = large_array<double>((capacity_ + 1) * length_);
  }

  EigenPairs solve(std::optional<double> floor) {
    draw_vector(options_.guess);
    std::size_t due = floor ? 1 : wanted_;
    while (true) {
      while (size() < std::min(due, capacity_)) extend();
      const TridiagonalEigen projected(diagonal_, beside_, norm_, context_);
      const std::vector<double>& values = projected.values();
      std::vector<std::uint32_t> best = ranking(values, options_.order);
      best.resize(std::min(wanted_, size()));
      while (floor && best.size() > 1 && eigen_rank(values[best.back()], options_.order) <= *floor)
        best.pop_back();
      const bool plenty = eigen_rank(values[best.back()], options_.order) > options_.plenty_above;
      double worst = 0;
      for (std::size_t place = 0; place < best.size(); ++place) {
        const double tolerance = std::max(options_.tolerance, plenty                   ? subspace_tolerance
                                                              : place < options_.count ? 0
                                                                                       : rough_tolerance);
        const double allowed =
            std::max(tolerance * std::max(std::abs(values[best[place]]), norm_ / 1000), 1e-300);
        worst = std::max(worst, std::abs(beside_.back() * projected.last_entries()[best[place]]) / allowed);
      }
      if (worst <= 1 || products_ >= options_.most_products) return pairs(projected, best, worst <= 1);
      done_ = std::max(done_, 1 + math::log(worst) / math::log(options_.tolerance / 10));
      context_.progress(done_, "Finding eigenvectors");
      if (size() == capacity_) restart(projected);
      // A test costs the square of the basis, and a step its length. A step seldom gains more than a factor
      // e.
      const std::size_t hopeless =
          std::min(size() / 6, static_cast<std::size_t>(std::min(20.0, math::log(worst))));
      due = size() + std::clamp<std::size_t>(std::max(8 * size() * size() / length_, hopeless), 2, 20);
    }
  }

 private:
  std::size_t size() const { return diagonal_.size(); }
  double* row(std::size_t index) { return basis_.get() + index * length_; }

  /// A fresh direction as the next vector, at the start or when the sequence has run out of them.
  void draw_vector(const Matrix* guess) {
    double* vector = row(size());
    const double share = guess == nullptr ? 1 : 1e-6 / std::sqrt(length_);
    for (std::size_t index = 0; index < length_; ++index) vector[index] = share * random_.uniform(-1, 1);
    for (std::size_t index = 0; guess != nullptr && index < guess->rows; ++index)
      add_multiple(vector, random_.uniform(0.5, 1), guess->row(index).data(), length_);
    for (int pass = 0; pass < 2; ++pass) {
      project_out(found_.values.data(), found_.rows, length_, {vector}, context_);
      project_out(row(0), size(), length_, {vector}, context_);
      normalise(vector, length_);
    }
  }

  /// Estimates the next vector's dot products with the basis, and returns the largest.
  double estimate_drift() {
    const std::size_t last = size() - 1;
    drift_.resize(size(), epsilon);
    older_drift_.resize(size(), epsilon);
    double largest = 0;
    for (std::size_t index = 0; index <= last; ++index) {
      double sum = 0;
      if (index < last) {
        sum = (diagonal_[index] - diagonal_[last]) * drift_[index] +
              (index > 0 ? beside_[index - 1] * drift_[index - 1] : 0);
        if (index + 1 < last)
          sum += beside_[index] * drift_[index + 1] - beside_[last - 1] * older_drift_[index];
      }
      older_drift_[index] = (sum + std::copysign(noise_ * norm_, sum)) / beside_[last];
      largest = std::max(largest, std::abs(older_drift_[index]));
    }
    std::swap(drift_, older_drift_);
    return largest;
  }

  /// How many of the first vectors the newest have drifted towards. They drift along converged Ritz vectors,
  /// and those that converged early have no part in the later vectors.
  std::size_t drifted_count() const {
    const double harmless = std::sqrt(noise_ * threshold_);
    std::size_t count = size() - 1;
    while (count > 0 && std::max(std::abs(drift_[count - 1]), std::abs(older_drift_[count - 1])) < harmless)
      --count;
    return count;
  }

  /// Cleans the two newest vectors, since each passes its drift on, of the first `count`. Returns the drift
  /// found.
  double orthogonalise(std::size_t count) {
    double* current = row(size() - 1);
    double* next = row(size());
    const double drift = project_out(row(0), count, length_, {current, next}, context_);
    add_multiple(next, -dot(current, next, length_), current, length_);
    if (drift > 1e-6) {
      project_out(found_.values.data(), found_.rows, length_, {next}, context_);
      project_out(row(0), size(), length_, {next}, context_);
      beside_.back() *= normalise(next, length_);
    }
    for (std::vector<double>* estimates : {&drift_, &older_drift_}) {
      estimates->resize(size());
      std::fill_n(estimates->begin(), count, epsilon);
      estimates->back() = epsilon;
    }
    return drift;
  }

  void extend() {
    const std::size_t last = size();
    const double coupling = last > 0 ? beside_.back() : 0;
    auto [along, onward] =
        lanczos_step(matrix_, row(last > 0 ? last - 1 : 0), coupling, row(last), row(last + 1));
    ++products_;
    if (found_.rows > 0) {
      project_out(found_.values.data(), found_.rows, length_, {row(last + 1)}, context_);
      onward *= normalise(row(last + 1), length_);
    }
    diagonal_.push_back(along);
    beside_.push_back(onward);
    norm_ = std::max(norm_, std::sqrt(diagonal_.back() * diagonal_.back() + coupling * coupling +
                                      beside_.back() * beside_.back()));
    const auto exhausted = [&] { return beside_.back() <= 1e-13 * norm_ || size() + found_.rows == length_; };
    if (const double expected = exhausted() ? 0 : estimate_drift(); expected > threshold_) {
      // Each cleaning also measures the drift, which keeps the estimate about ten times too high.
      noise_ = std::clamp(noise_ * std::max(0.1, 10 * orthogonalise(drifted_count()) / expected), epsilon,
                          threshold_);
    }
    if (!exhausted()) return;
    beside_.back() = 0;
    if (size() + found_.rows == length_) return;
    draw_vector(nullptr);
    orthogonalise(size() - 1);
  }

  /// Keeps the best Ritz vectors, turned so that the projected matrix is tridiagonal again.
  void restart(const TridiagonalEigen& projected) {
    const std::vector<double>& values = projected.values();
    std::vector<std::uint32_t> best = ranking(values, options_.order);
    const std::size_t kept = wanted_ + std::min((size() - wanted_) / 3, wanted_ / 2 + 10);
    best.resize(kept);
    Matrix arrow(kept + 1, kept + 1);
    for (std::size_t index = 1; index <= kept; ++index) {
      arrow(index, index) = values[best[index - 1]];
      arrow(0, index) = arrow(index, 0) = beside_.back() * projected.last_entries()[best[index - 1]];
    }
    const TridiagonalForm form = tridiagonal_form(arrow);
    Matrix turn(kept, kept);
    for (std::size_t index = 0; index < kept; ++index)
      std::ranges::copy(form.basis.row(kept - index).subspan(1), turn.row(index).begin());
    mix_rows(product(turn, projected.vectors(best, context_)), row(0), length_, row(0), context_);
    std::copy_n(row(size()), length_, row(kept));
    diagonal_.assign(form.diagonal.rbegin(), form.diagonal.rend() - 1);
    beside_.assign(form.beside.rbegin(), form.beside.rend());
    orthogonalise(size() - 1);
    noise_ = std::max(noise_, threshold_ / 1000);  // What earlier cleanings dropped now acts as noise.
  }

  EigenPairs pairs(const TridiagonalEigen& projected, std::span<const std::uint32_t> best, bool converged) {
    EigenPairs result{.vectors = Matrix(best.size(), length_), .converged = converged, .products = products_};
    for (const std::uint32_t index : best) result.values.push_back(projected.values()[index]);
    mix_rows(projected.vectors(best, context_), row(0), length_, result.vectors.values.data(), context_);
    normalise_rows(result.vectors);
    return result;
  }

  const Operator& matrix_;
  const EigenOptions& options_;
  const Matrix& found_;
  Random& random_;
  const Context& context_;
  std::size_t length_, wanted_, capacity_;
  double threshold_;
  std::unique_ptr<double[]> basis_;
  std::vector<double> diagonal_,
      beside_;  ///< The projected matrix. The last of `beside_` leads to the next vector.
  std::vector<double> drift_, older_drift_;
  double noise_ = epsilon;
  double norm_ = 0;
  double done_ = 0;
  std::uint64_t products_ = 0;
};

}  // namespace

EigenPairs lanczos(const Operator& matrix, const EigenOptions& options, const Matrix& found,
                   std::optional<double> floor, Random& random, const Context& context) {
  return Lanczos(matrix, options, found, random, context).solve(floor);
}

double project_out(const double* rows, std::size_t count, std::size_t length,
                   std::initializer_list<double*> targets, const Context& context) {
  if (count == 0) return 0;
  constexpr std::size_t block = 2048;  // So that the targets stay in a near cache.
  const std::size_t width = count * targets.size(), fours = count - count % 4;
  Matrix sums((length + block - 1) / block, width);
  // Calls `four` or `one` with a stretch of the rows, that of a target, its size and where its parts are.
  const auto sweep = [&](bool own_sums, auto four, auto one) {
    parallel_blocks(context, length, block, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = 0; row < count; row += row < fours ? 4 : 1) {
        const double* stretch = rows + row * length + begin;
        double* parts = &sums(own_sums ? begin / block : 0, row);
        for (double* target : targets) {
          row < fours ? four(stretch, length, target + begin, end - begin, parts)
                      : one(stretch, target + begin, end - begin, *parts);
          parts += count;
        }
      }
    });
  };
  sweep(true, dot_four, [](const double* row, const double* target, std::size_t size, double& part) {
    part = dot(row, target, size);
  });
  const std::span<double> parts = sums.row(0);
  for (std::size_t row = 1; row < sums.rows; ++row)
    add_multiple(parts.data(), 1, sums.row(row).data(), width);
  sweep(false, subtract_four, [](const double* row, double* target, std::size_t size, double part) {
    add_multiple(target, -part, row, size);
  });
  return std::max(std::ranges::max(parts), -std::ranges::min(parts));
}

LanczosStep lanczos_step(const Operator& matrix, const double* previous, double coupling,
                         const double* current, double* next) {
  matrix.apply({current, matrix.size}, {next, matrix.size});
  const double along = subtract_and_dot(next, coupling, previous, current, matrix.size);
  return {along,
          to_unit_length(next, matrix.size, subtract_and_dot(next, along, current, next, matrix.size))};
}

double normalise(double* vector, std::size_t length) {
  return to_unit_length(vector, length, dot(vector, vector, length));
}

std::vector<std::uint32_t> ranking(std::span<const double> values, EigenOrder order) {
  std::vector<std::uint32_t> indices(values.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::stable_sort(indices, std::greater(),
                           [&](std::uint32_t index) { return eigen_rank(values[index], order); });
  return indices;
}

}  // namespace mesoscope
