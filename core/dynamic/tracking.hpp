#pragma once

#include <vector>

#include "dynamic/timeline.hpp"

namespace mesoscope::dynamic {

/// Renumbers groups that were found in each snapshot alone, so that a number means the same group throughout.
/// Each is paired, one to one, with the group that its nodes were last in. With `fixed_count` the same
/// numbers are used at every step; otherwise a group that resembles no earlier one gets a new number.
void match_labels(History& history, bool fixed_count = false);

enum class EventKind { birth, death, merge, split, growth, shrinkage };

struct Event {
  std::size_t step;  ///< Where it first shows.
  EventKind kind;
  std::vector<GroupId> before, after;
  std::uint32_t size_before, size_after;
};

struct Tracks {
  std::vector<Event> events;  ///< In the order of time.
  std::size_t timelines =
      0;  ///< The first groups, and one more for each birth and each extra part of a split.
};
/// Greene, Doyle and Cunningham, doi:10.1109/ASONAM.2010.17: a group continues each earlier one with which
/// its Jaccard overlap is above `threshold`. It goes by members, not by numbers, and passes over groups of
/// under 3.
[[nodiscard]] Tracks track_events(const History& history, double threshold = 0.3);

}  // namespace mesoscope::dynamic
