#pragma once

#include <optional>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace mesoscope {

enum class Quality { modularity, cpm };

struct ModularityOptions {
  std::optional<double> resolution;  ///< Unset: 1 for modularity, the graph's density for CPM.
  Quality quality = Quality::modularity;
  int iterations = 2;  ///< Leiden only.
};

[[nodiscard]] double effective_resolution(const Graph& graph, const ModularityOptions& options);
/// The quantity that the options ask to be maximised.
[[nodiscard]] double partition_quality(const Graph& graph, const Partition& groups,
                                       const ModularityOptions& options);

/// Blondel, Guillaume, Lambiotte and Lefebvre, doi:10.1088/1742-5468/2008/10/P10008. Weights must not
/// be negative. The time is close to linear in the edges.
[[nodiscard]] Partition louvain(const Graph& graph, const ModularityOptions& options = {},
                                const Context& context = {});
/// Traag, Waltman and van Eck, doi:10.1038/s41598-019-41695-z. Every group is connected.
[[nodiscard]] Partition leiden(const Graph& graph, const ModularityOptions& options = {},
                               const Context& context = {});

}  // namespace mesoscope
