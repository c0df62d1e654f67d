#include "dynamic/kalman.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/math.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::dynamic {
namespace {

constexpr double widest_logit = 20;

double logistic(double logit) { return 1 / (1 + math::exp(-logit)); }

/// Kept off 0 and 1, whose logits are infinite.
double density(double edges, double pairs) {
  const double margin = std::min(1e-3, 0.5 / std::max(1.0, pairs));
  return std::clamp(edges / std::max(1.0, pairs), margin, 1 - margin);
}

double logit_of(double probability) { return math::log(probability / (1 - probability)); }

Matrix factor_of(const Matrix& matrix) {
  std::optional<Matrix> factor = cholesky(matrix);
  if (!factor) throw DataError("The Kalman filter has lost its precision. Raise --drift.");
  return std::move(*factor);
}

Matrix inverse_from(const Matrix& factor) { return cholesky_solve(factor, identity_matrix(factor.rows)); }

}  // namespace

BlockFilter::BlockFilter(const BlockCounts& first, Drift drift) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> blocks;
  first.for_each_block([&](std::uint32_t row, std::uint32_t column) {
    blocks.emplace_back(row, column);
    cells_.push_back(std::size_t{row} * first.size() + column);
    logits_.push_back(logit_of(density(first.edges(row, column), first.pairs(row, column))));
  });
  drift_ = Matrix(blocks.size(), blocks.size());
  for (std::size_t one = 0; one < blocks.size(); ++one) {
    for (std::size_t other = 0; other < blocks.size(); ++other) {
      const auto [a, b] = blocks[one];
      const auto [c, d] = blocks[other];
      const bool related = a == c || b == d || (!first.directed && (a == d || b == c));
      drift_(one, other) = one == other ? drift.variance : related ? drift.covariance : 0;
    }
  }
  if (!cholesky(drift_))
    throw UsageError("--shared-drift is too large beside --drift. Keep it under half of that.");
  Matrix vague = identity_matrix(blocks.size());
  multiply_by(vague.values.data(), 100, vague.values.size());
  predict(std::move(vague));
}

void BlockFilter::predict(Matrix covariance) {
  add_multiple(covariance.values.data(), 1, drift_.values.data(), drift_.values.size());
  precision_ = inverse_from(factor_of(covariance));
  probabilities_.resize(logits_.size());
  std::ranges::transform(logits_, probabilities_.begin(), logistic);
}

BlockFilter::Correction BlockFilter::correct(const BlockCounts& counts) const {
  Matrix precision = precision_;
  Matrix surprise(cells_.size(), 1);
  for (std::size_t block = 0; block < cells_.size(); ++block) {
    const double pairs = counts.pairs.values[cells_[block]];
    const double expected = probabilities_[block];
    const double observed = density(counts.edges.values[cells_[block]], pairs);
    const double slope = expected * (1 - expected);
    precision(block, block) += pairs * slope;
    // After a sudden change the tangent points far past the density that was seen, so the pull stops near
    // that.
    double pull = (observed - expected) / slope;
    if (std::abs(pull) > 1)
      pull = std::copysign(std::min(std::abs(pull), 1 + std::abs(logit_of(observed) - logits_[block])), pull);
    surprise(block, 0) = pairs * slope * pull;
  }
  Correction correction{factor_of(precision)};
  correction.shift = cholesky_solve(correction.factor, std::move(surprise));
  for (std::size_t block = 0; block < cells_.size(); ++block)
    correction.shift(block, 0) =
        std::clamp(correction.shift(block, 0), -widest_logit - logits_[block], widest_logit - logits_[block]);
  return correction;
}

double BlockFilter::score(const BlockCounts& counts) const {
  const std::vector<double> shift = correct(counts).shift.values;
  double sum = 0;
  for (std::size_t block = 0; block < cells_.size(); ++block) {
    const double logit = logits_[block] + shift[block];
    sum += counts.edges.values[cells_[block]] * logit -
           counts.pairs.values[cells_[block]] * math::log1p(math::exp(logit));
    sum -= shift[block] * dot(precision_.row(block).data(), shift.data(), shift.size()) / 2;
  }
  return sum;
}

Matrix BlockFilter::probabilities(const BlockCounts& counts) const {
  const Matrix shift = correct(counts).shift;
  Matrix chances(counts.size(), counts.size());
  std::size_t block = 0;
  counts.for_each_block([&](std::uint32_t row, std::uint32_t column) {
    chances(row, column) = logistic(logits_[block] + shift.values[block]);
    if (!counts.directed) chances(column, row) = chances(row, column);
    ++block;
  });
  return chances;
}

std::vector<BlockFilter::Estimate> BlockFilter::update(const BlockCounts& counts) {
  const Correction correction = correct(counts);
  Matrix covariance = inverse_from(correction.factor);
  std::vector<Estimate> estimates;
  for (std::size_t block = 0; block < cells_.size(); ++block) {
    const double logit = logits_[block] += correction.shift(block, 0);
    const double reach = 1.96 * std::sqrt(covariance(block, block));
    estimates.push_back({logistic(logit), logistic(logit - reach), logistic(logit + reach)});
  }
  predict(std::move(covariance));
  return estimates;
}

}  // namespace mesoscope::dynamic
