#pragma once

#include "base/random.hpp"
#include "blockmodel/state.hpp"

/// Guesses at a part of each group that might be better off on its own.
namespace mesoscope::blockmodel {

/// Half of each group, at random.
[[nodiscard]] NodeLists random_parts(const State& state, Random& random);
/// The nodes of lower degree, which tells a periphery from its core.
[[nodiscard]] NodeLists low_degree_parts(const State& state, Random& random);
/// The nodes on one side of the first axis of a correspondence analysis of each group, by the groups that
/// its nodes have edges with.
[[nodiscard]] NodeLists profile_parts(const State& state, Random& random);
/// The positive side of the strongest pattern in the edges that the groups do not yet explain, whether its
/// sides attract or avoid each other. It is a power iteration from which each group's mean is taken out.
[[nodiscard]] NodeLists spectral_parts(const State& state, Random& random);

}  // namespace mesoscope::blockmodel
