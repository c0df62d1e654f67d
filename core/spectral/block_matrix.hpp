#pragma once

#include <string>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// Adds to `result` what a block model makes of its groups: the matrices as a table and as heat maps, each
/// node's propensity, and the Bernoulli log-likelihood and evidence (Park and Bader, BMC Bioinformatics 12,
/// S44). An edge counts once whatever its weight, and loops not at all. `names` are the groups', if they have
/// any.
void add_block_matrix(const Dataset& data, Result& result, std::span<const std::string> names = {});

struct BlockMatrixOptions {
  std::string groups;  ///< An attribute. Empty: the Laplacian embedding finds them.
  std::optional<int> k;
};
[[nodiscard]] Result estimate_block_matrix(const Dataset& data, const BlockMatrixOptions& options,
                                           const Context& context = {});

}  // namespace mesoscope
