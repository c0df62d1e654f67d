#pragma once

#include <span>

#include "graph/graph.hpp"

namespace mesoscope {

/// Modularity needs some weight to share out, and none of it negative.
[[nodiscard]] bool has_modularity(const Graph& graph);

/// The share of the weight that lies inside groups, less `resolution` times the share expected from
/// the degrees alone. Newman and Girvan, doi:10.1103/PhysRevE.69.026113; for directed graphs, Leicht
/// and Newman, doi:10.1103/PhysRevLett.100.118703. 0 if there is no weight at all.
[[nodiscard]] double modularity(const Graph& graph, std::span<const GroupId> groups, double resolution = 1);

/// The constant Potts model: the weight inside groups, less `resolution` for each pair of nodes inside
/// one (ordered pairs if directed). Traag, Van Dooren and Nesterov, doi:10.1103/PhysRevE.84.016114.
[[nodiscard]] double constant_potts(const Graph& graph, std::span<const GroupId> groups, double resolution);

}  // namespace mesoscope
