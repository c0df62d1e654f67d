#pragma once

#include <string>

#include "blockmodel/description.hpp"

namespace mesoscope::blockmodel {

enum class Pattern { communities, core_periphery, two_sided, mixed };

/// The sort of structure in the graph of the groups.
[[nodiscard]] Pattern pattern_of(const Graph& blocks, std::span<const std::uint32_t> sizes);

/// Such as "strong (odds of 2,000 to 1)", for a description that is so many nats shorter than its rival.
[[nodiscard]] std::string evidence_text(double nats);

/// How many groups there are, of what sort, and how strong the evidence is, in one sentence. `none` describes
/// the network with no groups.
[[nodiscard]] std::string verdict(const Network& network, std::span<const Partition> node_levels,
                                  const Description& found, const Description& none);

}  // namespace mesoscope::blockmodel
