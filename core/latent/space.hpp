#pragma once

#include <vector>

#include "base/context.hpp"
#include "graph/graph.hpp"

/// The latent space model (Hoff, Raftery and Handcock, doi:10.1198/016214502388618906), in which the chance
/// of a tie falls with the distance between two nodes.
namespace mesoscope::latent {

/// At distance d the chance is σ(α - d), or σ(α) exp(-d²).
enum class Link { logistic, gaussian };

struct Space {
  Link link = Link::logistic;
  double intercept = 0;  ///< α.
  Matrix positions;

  [[nodiscard]] double chance(double distance) const;
};

struct Slope {
  Matrix positions;  ///< The gradient of the log-likelihood.
  double intercept = 0;
  double information = 0;  ///< About the intercept: roughly the curvature.
};
/// The graph must be simple. On more than a few hundred nodes these are unbiased estimates from a sample of
/// the pairs, in time linear in the edges.
[[nodiscard]] Slope likelihood_slope(const Graph& graph, const Space& space, Random& random,
                                     const Context& context = {});
[[nodiscard]] double log_likelihood(const Graph& graph, const Space& space, Random& random);
/// The pairs of nodes at distances from 0 to `width`, from there to twice that, and so on.
[[nodiscard]] std::vector<double> pairs_by_distance(const Matrix& positions, double width, std::size_t bins,
                                                    Random& random);
/// Whether those three take every pair of so many nodes.
[[nodiscard]] bool takes_all_pairs(NodeId node_count);

}  // namespace mesoscope::latent
