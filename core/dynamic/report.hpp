#pragma once

#include "dynamic/timeline.hpp"

namespace mesoscope::dynamic {

/// What every method in time takes.
struct TimeOptions {
  WindowOptions windows;
  double match_threshold = 0.3;
};
[[nodiscard]] Parameters<TimeOptions> time_parameters();

/// Numbers the groups from 0 by their sizes over all snapshots, and returns the new number of each.
std::vector<GroupId> number_by_size(History& history);

/// The result for a history whose numbers persist: slices, each node's main group, the verdict, the tables of
/// snapshots, events and switches, and the figures. It applies `number_by_size`.
[[nodiscard]] Result report(const Dataset& data, const Timeline& timeline, History history,
                            const TimeOptions& options);

}  // namespace mesoscope::dynamic
