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
  std::ranges::transform(logits_, probabilities_.begin(), math::logistic);
}

BlockFilter::Pull BlockFilter::pull(std::size_t block, double observed) const {
  const double expected = probabilities_[block];
  const double slope = expected * (1 - expected);
  const Pull tangent{(observed - expected) / slope, 1 / slope};
  if (std::abs(tangent.size) <= 1) return tangent;
  // After a sudden change the tangent points far past the density that was seen, so the pull stops near that.
  const double limit = 1 + std::abs(logit_of(observed) - logits_[block]);
  if (std::abs(tangent.size) <= limit) return tangent;
  return {std::copysign(limit, tangent.size), 1 / (observed * (1 - observed))};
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
    surprise(block, 0) = pairs * slope * pull(block, observed).size;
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

// One step of the filter stops short of the maximum, so the counts act on the score through the shift too.
std::vector<MoveScreen::Block> BlockFilter::slopes(const BlockCounts& counts) const {
  const Correction correction = correct(counts);
  const std::vector<double>& shift = correction.shift.values;
  Matrix gradient(cells_.size(), 1);  // Of the score by the shift.
  for (std::size_t block = 0; block < cells_.size(); ++block) {
    gradient(block, 0) = counts.edges.values[cells_[block]] -
                         counts.pairs.values[cells_[block]] * math::logistic(logits_[block] + shift[block]) -
                         dot(precision_.row(block).data(), shift.data(), shift.size());
  }
  const Matrix responses = cholesky_solve(correction.factor, std::move(gradient));
  std::vector<MoveScreen::Block> blocks;
  for (std::size_t block = 0; block < cells_.size(); ++block) {
    const double pairs = counts.pairs.values[cells_[block]];
    const double observed = density(counts.edges.values[cells_[block]], pairs);
    const auto [size, derivative] = pull(block, observed);
    const double response = responses(block, 0) * probabilities_[block] * (1 - probabilities_[block]);
    const double logit = logits_[block] + shift[block];
    const double per_hole =
        response * (size - derivative * observed - shift[block]) - math::log1p(math::exp(logit));
    blocks.push_back({math::logistic(logit), pairs + 1, per_hole + logit + response * derivative, per_hole});
  }
  return blocks;
}

std::vector<BlockFilter::Estimate> BlockFilter::update(const BlockCounts& counts) {
  const Correction correction = correct(counts);
  Matrix covariance = inverse_from(correction.factor);
  std::vector<Estimate> estimates;
  for (std::size_t block = 0; block < cells_.size(); ++block) {
    const double logit = logits_[block] += correction.shift(block, 0);
    const double reach = 1.96 * std::sqrt(covariance(block, block));
    estimates.push_back(
        {math::logistic(logit), math::logistic(logit - reach), math::logistic(logit + reach)});
  }
  predict(std::move(covariance));
  return estimates;
}

}  // namespace mesoscope::dynamic
