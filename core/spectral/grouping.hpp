#pragma once

#include "cluster/selection.hpp"
#include "graph/graph.hpp"
#include "method/result.hpp"

/// The last stage of every method here: from `result.embedding` to groups, scores and figures.
namespace mesoscope {

/// A range of one count takes that count; a wider one is searched by silhouette.
void group_by_kmeans(CountRange range, std::optional<int> starts, Result& result, const Context& context);

/// Likewise, by BIC. `result` must end with its pair plot, which gains the ellipses.
void group_by_mixture(const MixtureSearch& search, Result& result, const Context& context);

/// Moves nodes in turn to the neighbouring group that raises modularity most, without emptying any. The graph
/// is undirected and has no loops.
void add_refinement(const Graph& graph, Result& result, const Context& context);

/// Adds the pair plot of `result.embedding` as the last figure.
void add_pair_plot(Result& result, std::string caption, std::span<const std::string> names = {});

/// Puts the pair plot first among the figures.
void lead_with_pair_plot(Result& result);

}  // namespace mesoscope
