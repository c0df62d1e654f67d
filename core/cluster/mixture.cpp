#include "cluster/mixture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "cluster/cloud.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

/// Each pass over the points both weighs them and adds up what the next Gaussians need, so the weights of
/// points in components are never stored.
class Fit {
 public:
  Fit(const Matrix& points, std::span<const GroupId> start, const MixtureOptions& options,
      const Context& context)
      : cloud_(points),
        options_(options),
        context_(context),
        k_(group_count(start)),
        size_(points.columns),
        full_(options.covariance == Covariance::full),
        tied_(options.covariance == Covariance::tied),
        counts_(k_),
        masses_(k_),
        sums_(k_, size_),
        squares_(k_, full_ ? size_ * size_ : size_),
        ridges_(size_),
        whiteners_(k_),
        centres_(k_, size_),
        constants_(k_),
        logs_(k_),
        scratch_(size_) {
    model_ = {.covariance = options.covariance,
              .groups = {start.begin(), start.end()},
              .weights = counts_,
              .means = sums_,
              .covariances = Matrix(k_, size_ * size_)};
    if (tied_) scatter_ = Matrix(size_, size_);
    for (std::size_t point = 0; point < points.rows; ++point) {
      const double* x = cloud_.points.row(point).data();
      add(point, start[point], 1);
      if (tied_) add_outer(scatter_.values.data(), precision(point), x);
      for (std::size_t axis = 0; axis < size_; ++axis) ridges_[axis] += x[axis] * x[axis] / points.rows;
      if (!options.precisions.empty())
        shared_log_ += 0.5 * static_cast<double>(size_) * math::log(precision(point));
    }
    // A constant column borrows the others' variance.
    for (double& ridge : ridges_)
      ridge = options.ridge * (ridge > 1e-24 * cloud_.variance + 1e-200 ? ridge
                               : cloud_.variance > 1e-200               ? cloud_.variance
                                                                        : 1);
    add_multiple(ridges_.data(), 1, options.blurs.data(), options.blurs.size());
  }

  Mixture run() && {
    constexpr int most_rounds = 200;
    const double count = cloud_.points.rows;
    for (int round = 0; round < most_rounds && !model_.converged; ++round) {
      maximise();
      const double before = std::exchange(model_.log_likelihood, expect());
      model_.converged = round > 0 && std::abs(model_.log_likelihood - before) < 1e-3 * count;
      if (context_.steps == nullptr) continue;
      context_.steps->push_back(
          {round == 0
               ? "Each first group gets a Gaussian, and each point is shared out by how well they explain it."
           : model_.converged
               ? "The likelihood has stopped rising, so the mixture is settled."
               : "The Gaussians are fitted to their shares of the points, which are then shared out again.",
           model_.groups, model_.log_likelihood, cloud_.put_back(model_.means), model_.covariances});
    }
    model_.bic =
        mixture_parameter_count(model_.covariance, static_cast<double>(k_), static_cast<double>(size_)) *
            math::log(count) -
        2 * model_.log_likelihood;
    model_.collapsed = k_ > 1 && std::ranges::min(counts_) < (full_   ? static_cast<double>(size_) + 1.5
                                                              : tied_ ? 1.5
                                                                      : 2.5);
    model_.means = cloud_.put_back(std::move(model_.means));
    return std::move(model_);
  }

 private:
  double precision(std::size_t point) const {
    return options_.precisions.empty() ? 1 : options_.precisions[point];
  }
  /// To the lower triangle alone.
  void add_outer(double* to, double factor, const double* x) const {
    for (std::size_t row = 0; row < size_; ++row) add_multiple(to + row * size_, factor * x[row], x, row + 1);
  }
  void add(std::size_t point, std::size_t group, double share) {
    const double* x = cloud_.points.row(point).data();
    const double mass = share * precision(point);
    counts_[group] += share;
    masses_[group] += mass;
    add_multiple(&sums_(group, 0), mass, x, size_);
    if (full_) return add_outer(&squares_(group, 0), mass, x);
    for (std::size_t axis = 0; axis < size_; ++axis) squares_(group, axis) += mass * x[axis] * x[axis];
  }

  Matrix covariance_of(std::size_t group) const {
    Matrix matrix = tied_ ? scatter_ : Matrix(size_, size_);
    if (full_) std::ranges::copy(squares_.row(group), matrix.values.begin());
    if (full_ || tied_) {
      for (std::size_t other = tied_ ? 0 : group; other < (tied_ ? k_ : group + 1); ++other)
        add_outer(matrix.values.data(), -masses_[other], model_.means.row(other).data());
    }
    const double count = tied_ ? cloud_.points.rows : counts_[group];
    double trace = 0;
    for (std::size_t row = 0; row < size_; ++row) {
      if (!full_ && !tied_)
        matrix(row, row) = squares_(group, row) - sums_(group, row) * model_.means(group, row);
      for (std::size_t column = 0; column < row; ++column) matrix(column, row) = matrix(row, column) /= count;
      trace += matrix(row, row) = std::max(0.0, matrix(row, row)) / count + ridges_[row];
    }
    for (std::size_t row = 0; row < size_ && model_.covariance == Covariance::spherical; ++row)
      matrix(row, row) = trace / static_cast<double>(size_);
    return matrix;
  }

  /// The inverse of the Cholesky factor; for a diagonal matrix, one row.
  Matrix whitener_of(Matrix covariance) const {
    if (!full_ && !tied_) {
      Matrix scales(1, size_);
      for (std::size_t axis = 0; axis < size_; ++axis)
        scales(0, axis) = 1 / std::sqrt(covariance(axis, axis));
      return scales;
    }
    std::optional<Matrix> lower;
    for (double lift = 1e-9; !(lower = cholesky(covariance));
         lift *= 100) {  // Rounding can outweigh the ridge.
      for (std::size_t axis = 0; axis < size_; ++axis) covariance(axis, axis) *= 1 + lift;
    }
    return solve_lower(*lower, identity_matrix(size_));
  }

  void whiten(const Matrix& whitener, const double* x, double* out) const {
    if (whitener.rows == 1) {
      for (std::size_t axis = 0; axis < size_; ++axis) out[axis] = whitener.values[axis] * x[axis];
    } else {
      for (std::size_t axis = 0; axis < size_; ++axis)
        out[axis] = dot(whitener.row(axis).data(), x, axis + 1);
    }
  }

  void maximise() {
    for (std::size_t group = 0; group < k_; ++group) {
      counts_[group] += 1e-12;
      model_.weights[group] = counts_[group] / cloud_.points.rows;
      for (std::size_t axis = 0; axis < size_; ++axis)
        model_.means(group, axis) = sums_(group, axis) / (masses_[group] + 1e-12);
    }
    Matrix covariance;
    for (std::size_t group = 0; group < k_; ++group) {
      if (!tied_ || group == 0) whiteners_[group] = whitener_of(covariance = covariance_of(group));
      std::ranges::copy(covariance.values, model_.covariances.row(group).begin());
      const Matrix& whitener = whiteners_[tied_ ? 0 : group];
      whiten(whitener, &model_.means(group, 0), &centres_(group, 0));
      constants_[group] = math::log(model_.weights[group]) -
                          0.5 * static_cast<double>(size_) * math::log(2 * std::numbers::pi);
      for (std::size_t axis = 0; axis < size_; ++axis)
        constants_[group] += math::log(whitener(whitener.rows == 1 ? 0 : axis, axis));
    }
    for (auto* values : {&counts_, &masses_, &sums_.values, &squares_.values}) std::ranges::fill(*values, 0);
  }

  [[gnu::noinline]] double weigh(std::size_t point) {
    std::size_t best = 0;
    for (std::size_t group = 0; group < k_; ++group) {
      if (!tied_ || group == 0) whiten(whiteners_[group], cloud_.points.row(point).data(), scratch_.data());
      logs_[group] = constants_[group] -
                     0.5 * precision(point) * squared_distance(scratch_.data(), &centres_(group, 0), size_);
      if (logs_[group] > logs_[best]) best = group;
    }
    model_.groups[point] = static_cast<GroupId>(best);
    const double top = logs_[best];
    double sum = 0;
    for (double& value : logs_)
      sum += value = value == top ? 1 : value > top - 20 ? math::exp(value - top) : 0;
    for (std::size_t group = 0; group < k_; ++group) {
      if (logs_[group] > 0) add(point, group, logs_[group] / sum);
    }
    const double doubt = math::log(sum);
    model_.doubt += doubt;
    return top + doubt;
  }

  double expect() {
    double log_likelihood = shared_log_;
    model_.doubt = 0;
    for (std::size_t point = 0; point < cloud_.points.rows; ++point) {
      if (point % 64 == 0) context_.checkpoint();
      log_likelihood += weigh(point);
    }
    return log_likelihood;
  }

  const Cloud cloud_;
  const MixtureOptions& options_;
  const Context& context_;
  std::size_t k_, size_;
  bool full_, tied_;
  std::vector<double> counts_, masses_;  ///< Each component's share of the points, and of their precisions.
  Matrix sums_, squares_;
  Matrix scatter_;  ///< Of all points, from which the tied covariance follows with the means alone.
  std::vector<double> ridges_;
  std::vector<Matrix> whiteners_;
  Matrix centres_;  ///< The means, whitened.
  std::vector<double> constants_, logs_, scratch_;
  double shared_log_ = 0;
  Mixture model_;
};

}  // namespace

double mixture_parameter_count(Covariance covariance, double k, double dimensions) {
  const double triangle = dimensions * (dimensions + 1) / 2;
  const std::array shapes = {k, k * dimensions, triangle, k * triangle};
  return shapes.at(static_cast<std::size_t>(covariance)) + k * dimensions + k - 1;
}

Mixture fit_mixture(const Matrix& points, std::span<const GroupId> start, const MixtureOptions& options,
                    const Context& context) {
  if (static_cast<double>(group_count(start)) * points.columns * points.columns > 3e7) {
    throw DataError(concat("A mixture of ", counted(group_count(start), "Gaussian"), " in ",
                           counted(points.columns, "dimension"),
                           " would take too much memory. Use fewer of either, or k-means."));
  }
  return Fit(points, start, options, context).run();
}

}  // namespace mesoscope
