#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "blockmodel/state.hpp"

namespace mesoscope::blockmodel {

struct Posterior {
  std::vector<double> lengths;  ///< After each sweep, the warm-up included.
  std::vector<double> counts;   ///< The number of groups, likewise.
  int warm_up = 0;              ///< The first sweeps, which give no samples.
  std::vector<Fit> samples;     ///< One after each later sweep, thinned if they would fill the memory.
  Fit best;                     ///< The shortest description on the way, with its exact length.
};

/// With `subjects`, the samples and the counts leave out all later nodes, such as tags.
[[nodiscard]] Posterior sample_posterior(const Model& model, const Fit& start, bool fixed_count, int samples,
                                         const Context& context, std::optional<NodeId> subjects = {});

/// The share of the samples in which each node is in each group, once they have been relabelled to agree with
/// each other (Peixoto, doi:10.1103/PhysRevX.11.021003). The groups of `reference` keep their numbers.
[[nodiscard]] Memberships marginals(std::span<const Fit> samples, const Partition& reference,
                                    const Context& context);

}  // namespace mesoscope::blockmodel
