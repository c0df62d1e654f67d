#pragma once

#include <vector>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace mesoscope {

/// The single-linkage tree of a graph's edges (Ahn, Bagrow and Lehmann, doi:10.1038/nature09182). Clusters
/// are numbered from the edges, in the order of `Graph::for_each_edge`, on through the merges.
struct EdgeHierarchy {
  struct Merge {
    std::uint32_t first, second;
    double similarity;
  };
  /// The state after all the merges at one similarity.
  struct Level {
    double similarity;
    double density;
    std::uint32_t merge_count;
  };
  std::uint32_t edge_count = 0;
  std::vector<Merge> merges;  ///< By falling similarity.
  std::vector<Level> levels;
  std::vector<std::uint32_t> places;  ///< Of each edge along the leaves, where every cluster is one run.

  /// The cluster of each edge after the first merges, numbered largest first.
  [[nodiscard]] Partition cut(std::uint32_t merge_count) const;
};

/// For an undirected graph with no loops and positive weights: by Tanimoto's similarity, which is Jaccard's
/// if there are no weights. Time grows with the squared degrees, but memory only with the edges.
/// @throws DataError if the hubs are so large that it would take too long.
[[nodiscard]] EdgeHierarchy edge_hierarchy(const Graph& graph, const Context& context = {});

/// The number of the edge at each entry of such a graph's rows.
[[nodiscard]] std::vector<std::uint32_t> edges_of_entries(const Graph& graph);

}  // namespace mesoscope
