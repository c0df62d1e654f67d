#pragma once

#include "spectral/spectrum.hpp"

namespace mesoscope {

/// What all the methods of the family take.
struct CountOptions {
  std::optional<int> k;
  std::optional<int> max_k;
  std::optional<int> starts;
};
inline constexpr int default_solver_steps = 30'000;

/// How many groups a method is to find, and in how many dimensions.
struct GroupPlan {
  int k = 1;
  std::uint32_t dimensions = 1;
  std::vector<std::uint32_t> shares;  ///< Of the dimensions, for each component; empty if k was given.
  bool chosen = false;
  int fewest =
      0;  ///< If set, the method's own matrix shows only this many, and the silhouette is to decide again.
  int signals = 0;       ///< If chosen: the eigenvalues that stand out from noise.
  bool crowded = false;  ///< More of them stand out than there are dimensions, so no one vector matters.

  /// For the method's own eigenvectors.
  [[nodiscard]] double tolerance(double usual) const { return crowded ? subspace_tolerance : usual; }
};

/// Takes the k that was given, or else chooses one: the eigenvalues of the regularised Laplacian that stand
/// out from noise give the dimensions, and the silhouette of k-means there gives k. The figures and notes of
/// that choice go into `result`.
[[nodiscard]] GroupPlan plan_groups(const MainParts& parts, const CountOptions& options, EigenOrder order,
                                    Result& result, const Context& context);

/// Such as "The network falls into 3 groups, a number chosen by silhouette."
[[nodiscard]] std::string count_verdict(const Result& result, std::string_view subject,
                                        std::string_view chosen_by);

}  // namespace mesoscope
