#pragma once

#include "dynamic/report.hpp"
#include "dynamic/subspaces.hpp"

namespace mesoscope::dynamic {

struct PiscesOptions {
  std::optional<int> k;
  std::optional<double> smoothing;
  int max_k = usual_most_groups;
  int rounds = 50;
  TimeOptions time;
};

/// Spectral clustering in which each snapshot's eigenvectors are those of L + α (P before + P after), where P
/// projects on a neighbour's eigenvectors (Liu, Choi, Xie and Roeder, doi:10.1073/pnas.1718449115). No n × n
/// matrix is formed: a product costs O(edges + n k).
[[nodiscard]] Result pisces(const Dataset& data, const PiscesOptions& options = {},
                            const Context& context = {});

}  // namespace mesoscope::dynamic
