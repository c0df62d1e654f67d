#include "latent/beliefs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::latent {
namespace {

constexpr double most_message_numbers = 2e8;
/// A moment below this is passed over, which makes a sure message cost one row and not all of them.
constexpr float negligible = 1e-7F;
/// No pair of states is ever ruled out, so that every factor can be divided out again.
constexpr double least_coupling = 1e-6;

/// Scales the values to add up to 1, and returns what they added up to.
double normalise(std::span<double> values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  multiply_by(values.data(), 1 / sum, values.size());
  return sum;
}

/// The logarithm of a long product, with few calls of `log`.
class LogProduct {
 public:
  void times(double factor) {
    product_ *= factor;
    if (product_ > 1e-150 && product_ < 1e150) return;
    logarithm_ = value();
    product_ = 1;
  }
  double value() const { return logarithm_ + math::log(product_); }

 private:
  double product_ = 1, logarithm_ = 0;
};

}  // namespace

Beliefs::Beliefs(const Graph& graph, RateModel model, Matrix start)
    : graph_(graph),
      model_(std::move(model)),
      chances_(std::move(start)),
      states_(model_.basis.rows),
      terms_(model_.basis.columns),
      identity_(model_.basis.values == identity_matrix(states_).values),
      polynomials_(transposed(model_.basis)),
      ties_(terms_, terms_),
      volumes_(terms_),
      belief_(states_),
      cavity_(states_),
      moments_(terms_) {
  const Adjacency& rows = graph.out;
  if (2.0 * graph.edge_count * static_cast<double>(terms_) > most_message_numbers) {
    throw DataError(concat("Belief propagation on ", counted(graph.edge_count, "edge"), " has room for ",
                           std::floor(most_message_numbers / 2 / graph.edge_count),
                           " groups or polynomials. Ask for fewer."));
  }
  opposites_.resize(rows.neighbours.size());
  messages_.resize(rows.neighbours.size() * terms_);
  std::vector<std::uint32_t> next(rows.offsets);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    take_moments(chances_.row(node).data(), moments_.data());
    add_multiple(volumes_.data(), rows.degree(node), moments_.data(), terms_);
    for (std::uint32_t entry = rows.offsets[node]; entry < rows.offsets[node + 1]; ++entry) {
      opposites_[entry] = next[rows.neighbours[entry]]++;
      std::ranges::copy(moments_, &messages_[opposites_[entry] * terms_]);
    }
  }
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    std::vector<double> heard(terms_);
    for (std::size_t at = rows.offsets[node] * terms_; at < rows.offsets[node + 1] * terms_; ++at)
      heard[at % terms_] += messages_[at];
    take_moments(chances_.row(node).data(), moments_.data());
    for (std::size_t term = 0; term < terms_; ++term)
      add_multiple(ties_.row(term).data(), heard[term], moments_.data(), terms_);
  }
  model_.couplings = Matrix(terms_, terms_, 1);
  refit_couplings();
}

void Beliefs::take_moments(const double* chances, double* moments) const {
  if (identity_) {
    std::copy_n(chances, terms_, moments);
    return;
  }
  for (std::size_t term = 0; term < terms_; ++term)
    moments[term] = dot(chances, polynomials_.row(term).data(), states_);
}

void Beliefs::refit_couplings() {
  Matrix& couplings = model_.couplings;
  for (std::size_t row = 0; row < terms_; ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      const double ends = couplings(row, column) * (ties_(row, column) + ties_(column, row));
      const double expected = std::abs(volumes_[row] * volumes_[column]) / graph_.edge_count;
      couplings(row, column) = couplings(column, row) = std::max(least_coupling, ends / (expected + 1e-9));
    }
  }
  rates_ = product(couplings, polynomials_);
  std::ranges::fill(ties_.values, 0);
}

[[gnu::noinline]] void Beliefs::update(NodeId node) {
  const std::uint32_t first = graph_.out.offsets[node], degree = graph_.out.degree(node);
  const std::span<double> chances = chances_.row(node);

  // The pairs that are not tied, in the mean field of all nodes.
  std::ranges::fill(cavity_, 0);
  for (std::size_t term = 0; term < terms_; ++term)
    add_multiple(cavity_.data(), 0.5 * volumes_[term] / graph_.edge_count, rates_.row(term).data(), states_);
  const double least = std::ranges::min(cavity_);
  // Each tie brings its share of the field, so that a hub's product stays within the range of a double.
  for (double& field : cavity_) field = math::exp(std::max(-30.0, least - field));
  std::ranges::copy(model_.priors.row(model_.kinds[node]), belief_.begin());

  LogProduct weight;
  factors_.assign(degree * states_, 0);
  for (std::size_t tie = 0; tie < degree; ++tie) {
    const float* heard = &messages_[(first + tie) * terms_];
    double* factor = &factors_[tie * states_];
    for (std::size_t term = 0; term < terms_; ++term) {
      if (heard[term] > negligible) add_multiple(factor, heard[term], rates_.row(term).data(), states_);
    }
    for (std::size_t state = 0; state < states_; ++state)
      belief_[state] = std::max(belief_[state] * factor[state] * cavity_[state], 1e-280);
    if (tie % 4 == 3) weight.times(normalise(belief_));
  }
  weight.times(normalise(belief_));

  LogProduct edge_weights;
  for (std::size_t tie = 0; tie < degree; ++tie) {
    const float* heard = &messages_[(first + tie) * terms_];
    const double* factor = &factors_[tie * states_];
    for (std::size_t state = 0; state < states_; ++state) cavity_[state] = belief_[state] / factor[state];
    take_moments(cavity_.data(), moments_.data());
    for (std::size_t term = 0; term < terms_; ++term) {
      if (heard[term] > negligible)
        add_multiple(ties_.row(term).data(), heard[term], moments_.data(), terms_);
    }
    edge_weights.times(normalise(moments_));
    std::ranges::copy(moments_, &messages_[opposites_[first + tie] * terms_]);
  }
  gain_ += weight.value() - degree * least + 0.5 * edge_weights.value();

  for (std::size_t state = 0; state < states_; ++state) {
    cavity_[state] = belief_[state] - chances[state];
    change_ += std::abs(cavity_[state]);
    chances[state] = belief_[state];
  }
  take_moments(cavity_.data(), moments_.data());
  add_multiple(volumes_.data(), degree, moments_.data(), terms_);
}

void Beliefs::sweep(const Context& context) {
  last_gain_ = std::exchange(gain_, graph_.edge_count);
  change_ = 0;
  for (NodeId node = 0; node < graph_.node_count(); ++node) {
    if (node % 512 == 0) context.checkpoint();
    update(node);
  }
  change_ /= 2.0 * graph_.node_count();
  for (std::size_t term = 0; term < terms_; ++term) {
    gain_ += volumes_[term] * dot(model_.couplings.row(term).data(), volumes_.data(), terms_) /
             (4.0 * graph_.edge_count);
  }
  refit_couplings();
}

Matrix Beliefs::counts() const {
  Matrix counts(model_.priors.rows, states_);
  for (NodeId node = 0; node < graph_.node_count(); ++node)
    add_multiple(counts.row(model_.kinds[node]).data(), 1, chances_.row(node).data(), states_);
  return counts;
}

Matrix bernstein_basis(std::span<const double> points, int degree) {
  Matrix basis(points.size(), degree + 1);
  for (std::size_t point = 0; point < points.size(); ++point) {
    const std::span<double> row = basis.row(point);
    row[0] = 1;
    for (int done = 1; done <= degree; ++done) {  // De Casteljau's recurrence.
      for (int term = done; term >= 0; --term)
        row[term] = (1 - points[point]) * row[term] + (term > 0 ? points[point] * row[term - 1] : 0);
    }
  }
  return basis;
}

}  // namespace mesoscope::latent
