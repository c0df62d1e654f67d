#pragma once

#include <optional>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

enum class EdgeSimilarity { jaccard, tanimoto };

struct LinkOptions {
  std::optional<double> threshold;           ///< Unset: where the partition density is highest.
  std::optional<EdgeSimilarity> similarity;  ///< Unset: Tanimoto's if there are weights.
  int min_edges = 1;
};

/// Groups of edges, and through them overlapping groups of nodes. @throws DataError
[[nodiscard]] Result link_communities(const Dataset& data, const LinkOptions& options = {},
                                      const Context& context = {});

}  // namespace mesoscope
