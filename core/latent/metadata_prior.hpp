#pragma once

#include <optional>
#include <string>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope::latent {

struct MetadataOptions {
  std::string metadata;
  std::optional<int> k;
  std::optional<bool> ordered;
  int degree = 4;
  int sweeps = 100;
};

/// A degree-corrected block model in which an attribute sets each node's prior chance of each group (Newman
/// and Clauset, doi:10.1038/ncomms11863). @throws DataError
[[nodiscard]] Result infer_with_metadata(const Dataset& data, const MetadataOptions& options,
                                         const Context& context);

/// A requirement of methods.
[[nodiscard]] std::string needs_metadata(const Dataset& data);

}  // namespace mesoscope::latent
