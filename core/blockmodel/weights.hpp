#pragma once

#include <string>
#include <vector>

#include "base/math.hpp"
#include "blockmodel/counting.hpp"
#include "graph/graph.hpp"

namespace mesoscope::blockmodel {

enum class WeightKind { automatic, exponential, normal, log_normal, geometric, binomial, poisson, ignore };
/// In the order of the enumeration.
[[nodiscard]] std::vector<std::string> weight_kind_names();
[[nodiscard]] std::string weight_kind_name(WeightKind kind);

/// The weights between one pair of groups, in the units of `Weights::payloads`.
struct WeightSums {
  Count edges = 0;
  double sum = 0;
  double squares = 0;
};

/// Weights as covariates (Peixoto, doi:10.1103/PhysRevE.97.012306): each pair of groups has a
/// distribution of its own, whose parameters are integrated out under a conjugate prior.
class Weights {
 public:
  /// Whole-number kinds count from the least weight, in steps of the greatest common divisor, unless
  /// `from_zero` is set. @throws DataError if the weights cannot be of this kind.
  Weights(const Graph& graph, WeightKind kind, bool from_zero = false);

  WeightKind kind() const { return kind_; }
  bool discrete() const { return kind_ >= WeightKind::geometric; }
  bool has_squares() const { return kind_ == WeightKind::normal || kind_ == WeightKind::log_normal; }
  /// The weights in standard units and, for the normal kinds, their squares.
  [[nodiscard]] std::vector<Graph> payloads(const Graph& graph) const;
  /// The sums of each pair of groups that has edges.
  [[nodiscard]] std::vector<WeightSums> sums(const Graph& graph, const Partition& groups) const;

  /// What one pair of groups adds to the description length; 0 if it has no edges.
  [[nodiscard]] double cost(WeightSums pair) const;
  [[nodiscard]] double length(std::span<const WeightSums> pairs) const;
  /// The same under graph-tool's default priors, which leave out the grand total of the weights.
  [[nodiscard]] double microcanonical_length(std::span<const WeightSums> pairs) const;
  /// The density, or for whole numbers the probability, of one more weight in a pair of groups.
  [[nodiscard]] double predictive(WeightSums pair, double weight) const;
  /// The gap between possible weights, if they are whole numbers.
  double step() const { return unit_; }

 private:
  double standard(double weight) const;
  /// The part of a weight's cost that no partition changes.
  double own_cost(double weight) const;
  /// For the normal and Poisson kinds, what `cost` needs of the number of edges alone.
  double count_cost(Count count) const;
  double tabled_count_cost(Count count) const {
    return count < std::ssize(count_costs_) ? count_costs_[count] : count_cost(count);
  }

  WeightKind kind_;
  double origin_ = 0, unit_ = 1;
  double mean_ = 1, largest_ = 0, least_ = 0;  ///< Of the standard weights; `least_` is the least above 0.
  double log_mean_ = 0, own_costs_ = 0;
  std::vector<double> count_costs_;
  LogFactorial log_factorial_;
};

[[gnu::always_inline]] inline double Weights::cost(WeightSums pair) const {
  if (pair.edges == 0) return 0;
  const double edges = pair.edges;
  const auto total = [&] { return static_cast<std::int64_t>(pair.sum); };
  switch (kind_) {
    case WeightKind::exponential:
      return (edges + 1) * math::log(pair.sum + 1) - log_factorial_(pair.edges);
    case WeightKind::geometric:
      return log_factorial_.rise(total(), pair.edges + 1) - log_factorial_(pair.edges);
    case WeightKind::binomial: {
      const std::int64_t trials = pair.edges * static_cast<std::int64_t>(largest_);
      return log_factorial_.rise(trials - total(), total() + 1) - log_factorial_(total());
    }
    case WeightKind::poisson:
      return log_mean_ + (pair.sum + 1) * tabled_count_cost(pair.edges) - log_factorial_(total());
    default:
      return tabled_count_cost(pair.edges) +
             (3 + edges) / 2 * math::log(3 + pair.squares - pair.sum * pair.sum / (edges + 1));
  }
}

/// The kind that describes the weights most briefly under this partition. Probabilities of whole numbers
/// are never compared with densities. `ignore` if the weights are all the same.
[[nodiscard]] WeightKind best_weight_kind(const Graph& graph, const Partition& groups);

}  // namespace mesoscope::blockmodel
