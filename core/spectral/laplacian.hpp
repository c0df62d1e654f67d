#pragma once

#include "spectral/affinity.hpp"
#include "spectral/survey.hpp"

/// Groups from the eigenvectors of a Laplacian, of a network or of the nearest neighbours among points.
namespace mesoscope {

enum class Laplacian { normalised, random_walk, unnormalised };

struct SpectralOptions {
  CountOptions count;
  bool refine = false;
  Laplacian laplacian = Laplacian::normalised;
  std::optional<double> regularisation;  ///< Unset: `usual_ridge` for a network, and 0 for points.
  AffinityOptions affinity;
  int solver_steps = default_solver_steps;
};
/// Ng, Jordan and Weiss (NIPS 2001); von Luxburg, doi:10.1007/s11222-007-9033-z, compares the three
/// Laplacians.
[[nodiscard]] Result spectral_groups(const Dataset& data, const SpectralOptions& options,
                                     const Context& context = {});

enum class Cut { sweep, sign, median };
struct BisectionOptions {
  Cut cut = Cut::sweep;
  AffinityOptions affinity;
  int solver_steps = default_solver_steps;
};
/// Two groups from the second eigenvector: of the normalised Laplacian for a sweep, else of D - A.
[[nodiscard]] Result fiedler_groups(const Dataset& data, const BisectionOptions& options,
                                    const Context& context = {});

}  // namespace mesoscope
