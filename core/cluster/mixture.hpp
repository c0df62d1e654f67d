#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

/// Balls of any size; ellipsoids along the axes; one ellipsoid for all groups; any ellipsoid for each.
enum class Covariance { spherical, diagonal, tied, full };

struct MixtureOptions {
  Covariance covariance = Covariance::full;
  double ridge = 1e-6;  ///< Added to every variance, as a share of the data's own in that column.
  /// If given, a point's covariance is its group's divided by this, so that noisy points count for less
  /// (Modell, Gallagher, Cape and Rubin-Delanchy, arXiv:2105.00987).
  std::span<const double> precisions;
  std::span<const double> blurs;  ///< If given, a further variance to add in each column.
};

struct Mixture {
  Covariance covariance = Covariance::full;
  Partition groups;  ///< Each point's most likely component.
  std::vector<double> weights;
  Matrix means;
  Matrix covariances;  ///< One flattened matrix a row, whatever the type.
  double log_likelihood = 0;
  double bic = 0;    ///< Lower is better.
  double doubt = 0;  ///< The sum over the points of -ln of the chance of their own component.
  bool converged = false;
  /// A component has too few points for its covariance, which makes the likelihood too good to be true.
  bool collapsed = false;
};

[[nodiscard]] double mixture_parameter_count(Covariance covariance, double k, double dimensions);

/// Fits Gaussians to the rows of `points` by expectation and maximisation (Dempster, Laird and Rubin 1977),
/// one for each group of `start`. The states go to `context.steps`.
[[nodiscard]] Mixture fit_mixture(const Matrix& points, std::span<const GroupId> start,
                                  const MixtureOptions& options = {}, const Context& context = {});

}  // namespace mesoscope
