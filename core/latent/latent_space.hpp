#pragma once

#include <optional>

#include "graph/dataset.hpp"
#include "latent/space.hpp"
#include "method/result.hpp"

namespace mesoscope::latent {

struct SpaceOptions {
  std::optional<int> k;
  int dimensions = 2;
  Link link = Link::logistic;
  int iterations = 200;
};

/// The most probable positions under a normal prior, and the clusters among them.
[[nodiscard]] Result infer_latent_space(const Dataset& data, const SpaceOptions& options,
                                        const Context& context);

}  // namespace mesoscope::latent
