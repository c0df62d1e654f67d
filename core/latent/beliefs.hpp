#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace mesoscope::latent {

/// Each node is in one of a few states, and nodes u and v in the states x and y are tied at the rate
/// k_u k_v ω(x, y) / 2E, where ω = Σ c_jk B_j(x) B_k(y). With groups for states and the identity for B this
/// is the degree-corrected block model; with points of [0, 1] and polynomials it is a graphon.
struct RateModel {
  Matrix basis;      ///< B: one row a state. Each row adds up to 1.
  Matrix priors;     ///< One row for each kind of node: its chance of each state.
  Partition kinds;   ///< Of each node.
  Matrix couplings;  ///< c.
};

/// Belief propagation with the couplings refitted after each sweep (Newman and Clauset, arXiv:1507.04001;
/// Newman and Peixoto, arXiv:1505.07478). A message holds only its moments in B, so a sweep takes time and
/// memory linear in the edges.
class Beliefs {
 public:
  /// `start` has a row of chances for each node, and gives the first couplings. The graph must be simple and
  /// outlive this. @throws DataError if the messages would not fit in memory.
  Beliefs(const Graph& graph, RateModel model, Matrix start);

  /// Updates every node once, and then the couplings.
  void sweep(const Context& context);
  /// Whether the last sweep changed next to nothing.
  bool settled() const { return change_ < 2e-4 || std::abs(gain_ - last_gain_) < 2e-5 * graph_.edge_count; }

  RateModel& model() { return model_; }
  const RateModel& model() const { return model_; }
  /// Each node's chance of each state.
  const Matrix& chances() const { return chances_; }
  /// The expected nodes of each kind in each state.
  [[nodiscard]] Matrix counts() const;
  /// The Bethe estimate, as of the last sweep, of how much likelier the network is than if degrees alone
  /// decided, in nats.
  double gain() const { return gain_; }

 private:
  void update(NodeId node);
  void take_moments(const double* chances, double* moments, std::size_t rows = 1) const;
  void hear(std::size_t degree);
  void count_ties(std::size_t degree);
  void refit_couplings();

  const Graph& graph_;
  RateModel model_;
  Matrix chances_;
  std::size_t states_, terms_;
  bool identity_;
  bool sparse_;                           ///< With many groups, most messages rule out nearly all of them.
  Matrix polynomials_;                    ///< The basis with one row a term.
  std::vector<std::uint32_t> opposites_;  ///< Where each entry of the rows stands in its neighbour's row.
  std::vector<float> messages_;           ///< For each entry, what the neighbour tells the row's node.
  Matrix rates_;                          ///< Σ_j B_j(x) c_jk, with one row for each k.
  Matrix ties_;                           ///< The expected ends of edges under each pair of terms.
  std::vector<double> volumes_;           ///< Σ_u k_u times the moments of u's chances.
  std::vector<double> belief_, field_, moments_;
  std::vector<double> heard_, factors_, told_;  ///< A row for each tie of the node at hand.
  Matrix own_ties_;
  double gain_ = 0, last_gain_ = INFINITY, change_ = 1;
};

/// Scales the values to add up to 1, and returns what they added up to.
double normalise(std::span<double> values);

/// The Bernstein polynomials of a degree, with one row for each of the points of [0, 1].
[[nodiscard]] Matrix bernstein_basis(std::span<const double> points, int degree);

}  // namespace mesoscope::latent
