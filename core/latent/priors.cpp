#include "latent/priors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/math.hpp"
#include "latent/beliefs.hpp"
#include "linalg/dense.hpp"

namespace mesoscope::latent {
namespace {

constexpr std::uint32_t most_ranges = 128;

double total(std::span<const double> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

/// The chance of the counts if each kind draws its own shares from a Dirichlet distribution around `shares`.
double polya_likelihood(const Matrix& counts, std::span<const double> shares, double weight) {
  std::vector<double> empty;
  for (const double share : shares) empty.push_back(math::log_gamma(weight * share));
  double sum = counts.rows * math::log_gamma(weight);
  for (std::uint32_t kind = 0; kind < counts.rows; ++kind) {
    sum -= math::log_gamma(weight + total(counts.row(kind)));
    for (std::size_t group = 0; group < shares.size(); ++group) {
      if (counts(kind, group) > 1e-4)
        sum += math::log_gamma(weight * shares[group] + counts(kind, group)) - empty[group];
    }
  }
  return sum;
}

}  // namespace

Priors::Priors(const Attribute& attribute)
    : kinds_(attribute.codes), kind_count_(static_cast<GroupId>(attribute.values.size() + 1)) {
  std::ranges::replace(kinds_, no_group, kind_count_ - 1);
}

Priors::Priors(const Attribute& attribute, int degree) {
  const std::vector<std::uint32_t> uses = group_sizes(attribute.codes);
  const double known = std::accumulate(uses.begin(), uses.end(), 0.0);
  std::vector<double> ranks;
  Partition kind_of_value;
  double below = 0, taken = 0;
  for (std::size_t value = 0; value < uses.size(); ++value) {
    kind_of_value.push_back(static_cast<GroupId>(ranks.size()));
    taken += uses[value];
    if (taken * most_ranges < known && value + 1 < uses.size()) continue;
    ranks.push_back((below + taken / 2) / known);
    numbers_.push_back(attribute.numbers[value]);
    below += std::exchange(taken, 0);
  }
  kind_count_ = static_cast<GroupId>(ranks.size() + 1);
  for (const GroupId code : attribute.codes)
    kinds_.push_back(code == no_group ? kind_count_ - 1 : kind_of_value[code]);
  basis_ = bernstein_basis(ranks, degree);
}

Matrix Priors::fit(const Matrix& counts) {
  std::vector<double> shares(counts.columns, 0.5);
  for (std::size_t cell = 0; cell < counts.values.size(); ++cell)
    shares[cell % counts.columns] += counts.values[cell];
  const double sum = total(shares);
  for (double& share : shares) share /= sum;
  Matrix priors = ordered() ? fit_curves(counts, shares) : fit_categories(counts, shares);
  gain_ = -price_;
  for (std::size_t cell = 0; cell < counts.values.size(); ++cell)
    gain_ += counts.values[cell] * math::log(priors.values[cell] / shares[cell % counts.columns]);
  return priors;
}

Matrix Priors::fit_categories(const Matrix& counts, const std::vector<double>& shares) {
  // Each category is drawn towards the overall shares by as many imagined nodes as the counts suggest, or a
  // rare category would only confirm whatever groups its nodes started in.
  double weight = 0, best = -std::numeric_limits<double>::infinity();
  for (int power = -2; power <= 14; power += 2) {
    const double trial = std::ldexp(1.0, power);
    if (const double likelihood = polya_likelihood(counts, shares, trial); likelihood > best) {
      best = likelihood;
      weight = trial;
    }
  }
  Matrix priors = counts;
  price_ = -best;
  for (std::uint32_t kind = 0; kind < counts.rows; ++kind) {
    const double nodes = total(counts.row(kind));
    for (std::size_t group = 0; group < shares.size(); ++group) {
      priors(kind, group) = (counts(kind, group) + weight * shares[group]) / (nodes + weight);
      price_ += counts(kind, group) * math::log(priors(kind, group));
    }
  }
  return priors;
}

Matrix Priors::fit_curves(const Matrix& counts, const std::vector<double>& shares) {
  const std::size_t terms = basis_.columns, groups = shares.size();
  if (coefficients_.empty()) coefficients_ = Matrix(terms, groups, 1.0 / static_cast<double>(groups));
  for (int step = 0; step < 10; ++step) {
    const Matrix curves = product(basis_, coefficients_);
    price_ = 0;
    for (std::size_t term = 0; term < terms; ++term) {
      for (std::size_t group = 0; group < groups; ++group) {
        double pull = 0;
        for (std::uint32_t kind = 0; kind < basis_.rows; ++kind)
          pull += counts(kind, group) * basis_(kind, term) / curves(kind, group);
        coefficients_(term, group) = coefficients_(term, group) * pull + shares[group];
      }
      const double nodes = total(coefficients_.row(term));
      for (double& coefficient : coefficients_.row(term)) coefficient /= nodes;
      price_ += 0.5 * static_cast<double>(groups - 1) * math::log(nodes);
    }
  }
  Matrix priors = product(basis_, coefficients_);
  priors.values.insert(priors.values.end(), shares.begin(), shares.end());
  ++priors.rows;
  return priors;
}

}  // namespace mesoscope::latent
