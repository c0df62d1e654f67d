#pragma once

#include "cluster/mixture.hpp"
#include "spectral/survey.hpp"

/// k-means and Gaussian mixtures straight on a table of points.
namespace mesoscope {

struct PointOptions {
  CountOptions count;
  bool standardise = false;
  std::optional<Covariance> covariance;  ///< Mixtures only.
};
[[nodiscard]] Result kmeans_groups(const Dataset& data, const PointOptions& options,
                                   const Context& context = {});
[[nodiscard]] Result mixture_groups(const Dataset& data, const PointOptions& options,
                                    const Context& context = {});

struct PointMethod {
  std::string_view id;  ///< "gmm" or "spectral".
  bool standardise;
};
/// What suits a table about which nothing is known: a mixture, unless the columns are too many for one, or it
/// would spend several Gaussians on each of the shapes that spectral clustering finds.
[[nodiscard]] PointMethod choose_point_method(const Dataset& data, const Context& context = {});

}  // namespace mesoscope
