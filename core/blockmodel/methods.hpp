#pragma once

#include <vector>

#include "blockmodel/inference.hpp"
#include "method/method.hpp"

namespace mesoscope {

[[nodiscard]] std::vector<Method> blockmodel_methods();
/// With overlap, layers, tags or memory.
[[nodiscard]] std::vector<Method> richer_blockmodel_methods();

namespace blockmodel {

inline constexpr Range effort_range = between(0.1, 1000);
inline constexpr const char* effort_help =
    "How long to search. Twice the effort takes about twice the time, and usually finds a shorter "
    "description.";
inline constexpr const char* degree_corrected_help =
    "Let the nodes of a group differ in their numbers of ties. Without it, hubs tend to form groups of their "
    "own.";
inline constexpr Range samples_range = between(0, 100'000);
inline constexpr const char* samples_help =
    "Draw this many partitions from the posterior, to show how sure each node's group is. A few hundred are "
    "usually enough; 0 gives the best fit alone.";

/// `k` and `effort`.
[[nodiscard]] Parameters<SearchOptions> search_parameters();
/// Those, and `weights`.
[[nodiscard]] Parameters<Options> fit_parameters();

}  // namespace blockmodel
}  // namespace mesoscope
