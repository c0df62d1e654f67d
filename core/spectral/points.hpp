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

}  // namespace mesoscope
