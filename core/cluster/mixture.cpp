#include "cluster/mixture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "cluster/cloud.hpp"
#include "linalg/dense.hpp"
#include "linalg/exponentials.hpp"
#include "linalg/kernels.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

/// So many points are taken at once, with a row for each axis or component.
constexpr std::size_t batch = 32;

[[gnu::always_inline]] inline double batch_dot(const double* first, const double* second) {
  Doubles sum{};
  for (std::size_t at = 0; at < batch; at += 4) sum += wide(first + at) * wide(second + at);
  return lane_sum(sum);
}

/// A batch times a lower triangle, or times the diagonal that a single row stands for.
MESOSCOPE_WIDE void whiten_batch(const double* __restrict whitener, bool diagonal, std::size_t size,
                                 const double* __restrict points, double* __restrict out) {
  for (std::size_t axis = 0; axis < size; ++axis) {
    const double* row = diagonal ? whitener : whitener + axis * size;
    double sums[batch] = {};
    for (std::size_t other = diagonal ? axis : 0; other <= axis; ++other)
      add_multiple(sums, row[other], points + other * batch, batch);
    std::copy_n(sums, batch, out + axis * batch);
  }
}

/// Writes the logarithm of a component's density at each whitened point, and notes where it is the highest
/// yet.
MESOSCOPE_WIDE void weigh_batch(const double* points, const double* precisions, const double* centre,
                                std::size_t size, double constant, double component, double* logs,
                                double* highest, double* leaders) {
  for (std::size_t at = 0; at < batch; at += 4) {
    Doubles squares{};
    for (std::size_t axis = 0; axis < size; ++axis) {
      const Doubles gaps = wide(points + axis * batch + at) - centre[axis];
      squares += gaps * gaps;
    }
    const Doubles own = wide(logs + at) = constant - 0.5 * wide(precisions + at) * squares;
    wide(leaders + at) = own > wide(highest + at) ? component + Doubles{} : wide(leaders + at);
    wide(highest + at) = own > wide(highest + at) ? own : wide(highest + at);
  }
}

/// Turns logarithms into shares of the highest, and adds those to `totals`; unless all are negligible.
MESOSCOPE_WIDE bool share_batch(double* __restrict logs, const double* __restrict highest,
                                double* __restrict totals) {
  std::int64_t notable = 0;
  for (std::size_t at = 0; at < batch; ++at) notable |= (logs[at] -= highest[at]) > -20;
  if (notable == 0) return false;
  exponentiate(logs, batch);
  add_multiple(totals, 1, logs, batch);
  return true;
}

/// Adds up the weighted points, and their squares; if `full`, the lower triangle of their outer products.
/// Returns the sum of the weights.
MESOSCOPE_WIDE double add_moments(const double* __restrict points, const double* __restrict shares,
                                  const double* __restrict factors, std::size_t size, bool full, double* sums,
                                  double* squares) {
  double masses[batch], weighted[batch];
  for (std::size_t at = 0; at < batch; ++at) masses[at] = shares[at] * factors[at];
  for (std::size_t axis = 0; axis < size; ++axis) {
    sums[axis] += batch_dot(masses, points + axis * batch);
    for (std::size_t at = 0; at < batch; ++at) weighted[at] = masses[at] * points[axis * batch + at];
    for (std::size_t other = full ? 0 : axis; other <= axis; ++other)
      squares[(full ? axis * size : 0) + other] += batch_dot(weighted, points + other * batch);
  }
  return batch_dot(shares, factors);
}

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
        order_(group_members(start).nodes),
        batches_(padded(points.rows, batch) / batch, (size_ + 1) * batch),
        shares_(k_, batch),
        whitened_(size_, batch) {
    model_ = {.covariance = options.covariance,
              .groups = {start.begin(), start.end()},
              .weights = counts_,
              .means = sums_,
              .covariances = Matrix(k_, size_ * size_)};
    if (tied_) scatter_ = Matrix(size_, size_);
    for (std::size_t point = 0; point < points.rows; ++point) {
      const double* x = cloud_.points.row(point).data();
      if (tied_) add_outer(scatter_.values.data(), precision(point), x);
      for (std::size_t axis = 0; axis < size_; ++axis) ridges_[axis] += x[axis] * x[axis] / points.rows;
      if (!options.precisions.empty())
        shared_log_ += 0.5 * static_cast<double>(size_) * math::log(precision(point));
    }
    for (std::size_t place = 0; place < order_.size(); ++place) {
      double* lane = &batches_(place / batch, place % batch);
      lane[0] = precision(order_[place]);
      for (std::size_t axis = 0; axis < size_; ++axis)
        lane[(axis + 1) * batch] = cloud_.points(order_[place], axis);
    }
    for (std::size_t index = 0; index < batches_.rows; ++index) add_start(index, start);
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
  std::span<const NodeId> members(std::size_t index) const {
    return std::span(order_).subspan(index * batch, std::min(batch, order_.size() - index * batch));
  }

  /// Adds a batch to the components in `present_`, by each point's `shares_` times its scale.
  void add(std::size_t index, const std::array<double, batch>& scales) {
    std::array<double, batch> factors{};
    for (std::size_t at = 0; at < batch; ++at) factors[at] = scales[at] * batches_(index, at);
    for (const std::size_t group : present_) {
      counts_[group] += dot(&shares_(group, 0), scales.data(), batch);
      masses_[group] += add_moments(&batches_(index, batch), &shares_(group, 0), factors.data(), size_, full_,
                                    &sums_(group, 0), &squares_(group, 0));
    }
  }

  void add_start(std::size_t index, std::span<const GroupId> start) {
    std::array<double, batch> scales{};
    present_.clear();
    for (std::size_t at = 0; const NodeId point : members(index)) {
      const auto group = static_cast<std::size_t>(start[point]);
      if (present_.empty() || present_.back() != group)
        std::ranges::fill(shares_.row(present_.emplace_back(group)), 0);
      shares_(group, at) = scales[at] = 1;
      ++at;
    }
    add(index, scales);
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
    for (std::size_t axis = 0; axis < size_; ++axis)
      out[axis] =
          whitener.rows == 1 ? whitener.values[axis] * x[axis] : dot(whitener.row(axis).data(), x, axis + 1);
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

  [[gnu::noinline]] double weigh(std::size_t index) {
    std::array<double, batch> highest{}, leaders{}, totals{}, scales{};
    highest.fill(-INFINITY);
    for (std::size_t group = 0; group < k_; ++group) {
      if (!tied_ || group == 0)
        whiten_batch(whiteners_[group].values.data(), whiteners_[group].rows == 1, size_,
                     &batches_(index, batch), whitened_.values.data());
      weigh_batch(whitened_.values.data(), &batches_(index, 0), &centres_(group, 0), size_, constants_[group],
                  static_cast<double>(group), &shares_(group, 0), highest.data(), leaders.data());
    }
    present_.clear();
    for (std::size_t group = 0; group < k_; ++group) {
      if (share_batch(&shares_(group, 0), highest.data(), totals.data())) present_.push_back(group);
    }
    double sum = 0, product = 1;
    for (std::size_t at = 0; const NodeId point : members(index)) {
      model_.groups[point] = static_cast<GroupId>(leaders[at]);
      sum += highest[at];
      product *= totals[at];
      scales[at] = 1 / totals[at];
      ++at;
    }
    add(index, scales);
    const double doubt = math::log(product);
    model_.doubt += doubt;
    return sum + doubt;
  }

  double expect() {
    double log_likelihood = shared_log_;
    model_.doubt = 0;
    for (std::size_t index = 0; index < batches_.rows; ++index) {
      context_.checkpoint();
      log_likelihood += weigh(index);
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
  std::vector<double> constants_;
  std::vector<NodeId> order_;  ///< By their first groups, so that most components have no part in a batch.
  Matrix batches_;             ///< A row for each: the precisions, and then each axis.
  Matrix shares_, whitened_;
  std::vector<std::size_t> present_;  ///< The components with a part in the batch at hand.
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
