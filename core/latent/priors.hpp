#pragma once

#include "base/matrix.hpp"
#include "graph/attribute.hpp"

namespace mesoscope::latent {

/// How an attribute sets the nodes' chances of the groups. Nodes with the same chances are of one kind, and
/// the last kind holds those with no value.
class Priors {
 public:
  /// Each value is a category of its own.
  explicit Priors(const Attribute& attribute);
  /// The chances are polynomials of this degree in a number's rank.
  Priors(const Attribute& attribute, int degree);

  const Partition& kinds() const { return kinds_; }
  GroupId kind_count() const { return kind_count_; }
  bool ordered() const { return !basis_.empty(); }
  /// If ordered, a typical number of each kind but the last.
  const std::vector<double>& numbers() const { return numbers_; }

  /// The chances of each kind, from its expected nodes in each group.
  [[nodiscard]] Matrix fit(const Matrix& counts);
  /// What the freedom of the last fit costs, in nats: its Occam factor.
  double price() const { return price_; }
  /// How much likelier it made the counts than the overall shares do, less that price.
  double gain() const { return gain_; }

 private:
  Matrix fit_categories(const Matrix& counts, const std::vector<double>& shares);
  Matrix fit_curves(const Matrix& counts, const std::vector<double>& shares);

  Partition kinds_;
  GroupId kind_count_ = 0;
  std::vector<double> numbers_;
  Matrix basis_, coefficients_;
  double price_ = 0, gain_ = 0;
};

}  // namespace mesoscope::latent
