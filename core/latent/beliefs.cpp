#include "latent/beliefs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "latent/log_product.hpp"
#include "linalg/dense.hpp"
#include "linalg/exponentials.hpp"
#include "linalg/kernels.hpp"
#include "linalg/multiply.hpp"
#include "linalg/wide.hpp"

namespace mesoscope::latent {
namespace {

constexpr double most_message_numbers = 2e8;
/// A moment below this is passed over, which makes a sure message cost one row and not all of them.
constexpr double negligible = 1e-7;
/// No pair of states is ever ruled out, so that every factor can be divided out again.
constexpr double least_coupling = 1e-6;

MESOSCOPE_WIDE void multiply_in(double* __restrict belief, const double* __restrict factor,
                                const double* __restrict field, std::size_t states) {
  for (std::size_t state = 0; state < states; ++state)
    belief[state] = std::max(belief[state] * factor[state] * field[state], 1e-280);
}

/// Replaces each row of factors by the belief without it.
MESOSCOPE_WIDE void divide_out(const double* __restrict belief, double* __restrict factors, std::size_t rows,
                               std::size_t states) {
  for (; rows > 0; --rows, factors += states) {
    for (std::size_t state = 0; state < states; ++state) factors[state] = belief[state] / factors[state];
  }
}

}  // namespace

double normalise(std::span<double> values) {
  const double sum = sum_of(values.data(), values.size());
  multiply_by(values.data(), 1 / sum, values.size());
  return sum;
}

Beliefs::Beliefs(const Graph& graph, RateModel model, Matrix start)
    : graph_(graph),
      model_(std::move(model)),
      chances_(std::move(start)),
      states_(model_.basis.rows),
      terms_(model_.basis.columns),
      identity_(model_.basis.values == identity_matrix(states_).values),
      sparse_(identity_ && terms_ > 16),
      polynomials_(transposed(model_.basis)),
      ties_(terms_, terms_),
      volumes_(terms_),
      belief_(states_),
      field_(states_),
      moments_(terms_),
      own_ties_(terms_, terms_) {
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
    for (std::uint32_t entry = rows.offsets[node]; entry < rows.offsets[node + 1]; ++entry) {
      for (std::size_t term = 0; term < terms_; ++term) heard[term] += messages_[entry * terms_ + term];
    }
    take_moments(chances_.row(node).data(), moments_.data());
    for (std::size_t term = 0; term < terms_; ++term)
      add_multiple(ties_.row(term).data(), heard[term], moments_.data(), terms_);
  }
  model_.couplings = Matrix(terms_, terms_, 1);
  refit_couplings();
}

void Beliefs::take_moments(const double* chances, double* moments, std::size_t rows) const {
  if (identity_) {
    std::copy_n(chances, rows * terms_, moments);
  } else {
    multiply({rows, states_, terms_}, {chances, states_}, {model_.basis.values.data(), terms_}, moments,
             terms_);
  }
}

void Beliefs::hear(std::size_t degree) {
  if (!sparse_)
    return multiply({degree, terms_, states_}, {heard_.data(), terms_}, {rates_.values.data(), states_},
                    factors_.data(), states_);
  std::fill_n(factors_.begin(), degree * states_, 0);
  for (std::size_t tie = 0; tie < degree; ++tie) {
    for (std::size_t term = 0; term < terms_; ++term) {
      if (const double heard = heard_[tie * terms_ + term]; heard > negligible)
        add_multiple(&factors_[tie * states_], heard, rates_.row(term).data(), states_);
    }
  }
}

void Beliefs::count_ties(std::size_t degree) {
  if (!sparse_) {
    multiply({terms_, degree, terms_}, {heard_.data(), 1, terms_}, {told_.data(), terms_},
             own_ties_.values.data(), terms_);
    return add_multiple(ties_.values.data(), 1, own_ties_.values.data(), terms_ * terms_);
  }
  for (std::size_t tie = 0; tie < degree; ++tie) {
    for (std::size_t term = 0; term < terms_; ++term) {
      if (const double heard = heard_[tie * terms_ + term]; heard > negligible)
        add_multiple(ties_.row(term).data(), heard, &told_[tie * terms_], terms_);
    }
  }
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

  if (factors_.size() <= degree * states_) {
    factors_.resize((degree + 1) * states_);
    heard_.resize((degree + 1) * terms_);
    told_.resize(heard_.size());
  }
  // The answers go all over memory, so their places are sent for now.
  for (std::size_t tie = 0; tie < degree; ++tie) {
    __builtin_prefetch(&messages_[opposites_[first + tie] * terms_]);
    __builtin_prefetch(&messages_[(opposites_[first + tie] + 1) * terms_ - 1]);
  }

  // The pairs that are not tied, in the mean field of all nodes.
  multiply({1, terms_, states_}, {volumes_.data(), terms_}, {rates_.values.data(), states_}, field_.data(),
           states_);
  multiply_by(field_.data(), 0.5 / graph_.edge_count, states_);
  const double least = std::ranges::min(field_);
  // Each tie brings its share of the field, so that a hub's product stays within the range of a double.
  for (double& field : field_) field = std::max(-30.0, least - field);
  exponentiate(field_.data(), states_);
  std::ranges::copy(model_.priors.row(model_.kinds[node]), belief_.begin());

  std::copy_n(messages_.data() + first * terms_, degree * terms_, heard_.data());
  hear(degree);
  LogProduct weight;
  for (std::size_t tie = 0; tie < degree; ++tie) {
    multiply_in(belief_.data(), &factors_[tie * states_], field_.data(), states_);
    if (tie % 4 == 3) weight.times(normalise(belief_));
  }
  weight.times(normalise(belief_));

  // One more row, for the change in the node's chances, has its moments taken with the rest.
  divide_out(belief_.data(), factors_.data(), degree, states_);
  for (std::size_t state = 0; state < states_; ++state) {
    change_ += std::abs(factors_[degree * states_ + state] = belief_[state] - chances[state]);
    chances[state] = belief_[state];
  }
  take_moments(factors_.data(), told_.data(), degree + 1);
  add_multiple(volumes_.data(), degree, &told_[degree * terms_], terms_);
  count_ties(degree);
  LogProduct edge_weights;
  for (std::size_t tie = 0; tie < degree; ++tie) {
    const std::span<double> told(&told_[tie * terms_], terms_);
    edge_weights.times(normalise(told));
    std::ranges::copy(told, &messages_[opposites_[first + tie] * terms_]);
  }
  gain_ += weight.value() - degree * least + 0.5 * edge_weights.value();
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
