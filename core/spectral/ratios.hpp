#pragma once

#include "spectral/survey.hpp"

/// The SCORE family: dividing each eigenvector by the first cancels the degrees.
namespace mesoscope {

struct RatioOptions {
  CountOptions count;
  bool refine = false;
  bool disassortative = false;
  int solver_steps = default_solver_steps;
};
/// Jin, doi:10.1214/14-AOS1265.
[[nodiscard]] Result score_groups(const Dataset& data, const RatioOptions& options,
                                  const Context& context = {});

struct ScorePlusOptions {
  RatioOptions ratios;
  double delta = 0.1;
  double weak_gap = 0.1;
};
/// Jin, Ke and Luo, arXiv:1811.05927.
[[nodiscard]] Result score_plus_groups(const Dataset& data, const ScorePlusOptions& options,
                                       const Context& context = {});

enum class RadialBasis { none, gaussian, multiquadric, inverse_multiquadric };
struct ProximityOptions {
  ScorePlusOptions plus;
  std::optional<double> beta;
  RadialBasis rbf = RadialBasis::none;
  std::optional<double> shape;  ///< Unset: the one of a sweep that gives the highest modularity.
};
/// SCOREH+: Zhu, Hu, Kuo and Liu, arXiv:2301.02885. @throws DataError if `beta` makes the Katz sum diverge.
[[nodiscard]] Result proximity_score_groups(const Dataset& data, const ProximityOptions& options,
                                            const Context& context = {});

}  // namespace mesoscope
