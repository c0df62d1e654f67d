#pragma once

#include "cluster/selection.hpp"
#include "figure/figure.hpp"

/// The figures that several spectral methods share.
namespace mesoscope {

/// Values against their rank, from 1.
[[nodiscard]] Panel ranked_panel(std::vector<double> values, std::string label);
[[nodiscard]] Figure silhouette_figure(const SilhouetteScan& scan, std::size_t point_count);
[[nodiscard]] Figure bic_figure(const MixtureScan& scan, std::size_t point_count);
/// Draws each component of a mixture into the pair plot of its points.
void add_ellipses(const Mixture& mixture, Figure& pair_plot);

[[nodiscard]] const std::vector<std::string>& covariance_names();

}  // namespace mesoscope
