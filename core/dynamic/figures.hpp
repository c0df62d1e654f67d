#pragma once

#include "dynamic/timeline.hpp"

namespace mesoscope::dynamic {

/// An axis whose positions 0, 1, 2 and so on are the slices.
[[nodiscard]] Axis slice_axis(std::span<const Slice> slices);
/// A line with one value a slice.
[[nodiscard]] Panel over_time_panel(std::span<const Slice> slices, std::string label,
                                    std::vector<double> values);

[[nodiscard]] Figure alluvial_figure(const Timeline& timeline, const History& history);
/// The node-by-time chart.
[[nodiscard]] Figure membership_figure(const Dataset& data, const Timeline& timeline, const History& history,
                                       const Partition& main_groups);
/// The columns of the table of snapshots.
[[nodiscard]] Figure score_figure(const Timeline& timeline, const Table& snapshots);
/// A histogram of the events' times, with the windows marked.
[[nodiscard]] Figure activity_figure(const Events& events, std::span<const Slice> slices);

}  // namespace mesoscope::dynamic
