#pragma once

#include "base/context.hpp"
#include "blockmodel/overlap_model.hpp"

namespace mesoscope::blockmodel {

/// For each group, the one whose ends most often lead to it. In communities that is the group itself.
[[nodiscard]] Partition suitors(const Blocks& blocks);

/// From a group for each end of an edge, lets all nodes overlap at once and gives each edge its likeliest two
/// groups. It is expectation and maximisation in the mixed-membership Poisson model (Ball, Karrer and Newman,
/// doi:10.1103/PhysRevE.84.036103, with a full block matrix), kept sparse by dropping small memberships.
[[nodiscard]] Partition blend(const OverlapModel& model, const Partition& groups, const Context& context);

}  // namespace mesoscope::blockmodel
