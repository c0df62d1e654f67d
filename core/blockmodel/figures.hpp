#pragma once

#include <span>

#include "blockmodel/posterior.hpp"
#include "blockmodel/search.hpp"
#include "method/result.hpp"

/// `levels` always holds a group for each node at each level, as `Result::levels` does.
namespace mesoscope::blockmodel {

[[nodiscard]] Figure hierarchy_figure(std::span<const Partition> levels);
[[nodiscard]] Figure block_matrix_figure(const Graph& blocks, std::span<const Partition> levels);
/// Description length against the number of groups.
[[nodiscard]] Figure lengths_figure(const Outcome& outcome);
[[nodiscard]] Table terms_table(const Description& found, const Description& none);
[[nodiscard]] Figure terms_figure(const Table& terms);
/// The fitted distribution of the weights over the observed one.
[[nodiscard]] Figure weights_figure(const Graph& graph, const Weights& weights, const Partition& groups);
/// How much longer each model's description is than the shortest.
[[nodiscard]] Figure rivals_figure(const std::vector<std::string>& names, const std::vector<double>& excess);
[[nodiscard]] Figure trace_figure(const Posterior& posterior);
/// From a table of numbers of groups and their probabilities.
[[nodiscard]] Figure group_counts_figure(const Table& counts);

}  // namespace mesoscope::blockmodel
