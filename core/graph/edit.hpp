#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/dataset.hpp"

/// Data sets made from others. Attributes, times and layers come along.
namespace mesoscope {

/// Marks a node that was not there before.
inline constexpr NodeId new_node = UINT32_MAX;

struct Edited {
  Dataset data;
  std::vector<NodeId> origins;  ///< What each node was before, or `new_node`.
};

/// Only these nodes, which must be ascending, and the edges among them. @throws DataError for a sequence.
[[nodiscard]] Edited keep_nodes(const Dataset& data, std::vector<NodeId> nodes);
/// With one more node, named by the first whole number that is free.
[[nodiscard]] Edited add_node(const Dataset& data);
/// @throws DataError if the edge would need a time or a layer, or would lie within one of two modes.
[[nodiscard]] Edited add_edge(const Dataset& data, NodeId source, NodeId target);
[[nodiscard]] Edited remove_edge(const Dataset& data, NodeId source, NodeId target);
/// The graph of the groups, with each group's size as an attribute. `origins` holds the groups.
[[nodiscard]] Edited collapse(const Dataset& data, const Partition& groups,
                              std::span<const std::string> group_names);

/// Its parts apply in this order: weight, attribute, degree, giant component.
struct Filter {
  std::optional<double> least_weight, most_weight;
  std::string attribute;
  std::vector<std::uint8_t> kept_values;  ///< A flag for each of the attribute's values, then one for none.
  std::optional<double> least_degree, most_degree;
  bool giant_component = false;
  MESOSCOPE_FIELDS(least_weight, most_weight, attribute, kept_values, least_degree, most_degree,
                   giant_component)
};
[[nodiscard]] Edited apply_filter(const Dataset& data, const Filter& filter);

/// The weight of an edge, if there is one.
[[nodiscard]] std::optional<double> edge_weight(const Graph& graph, NodeId source, NodeId target);

}  // namespace mesoscope
