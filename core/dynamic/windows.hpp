#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope::dynamic {

enum class TimeUnit { minute, hour, day, week, month, quarter, year };
enum class Slicing { time, layer };
enum class Weighting { sum, logarithm, presence };

struct WindowOptions {
  std::optional<TimeUnit> window_unit;
  std::optional<double> window_width;
  std::optional<int> windows;
  std::optional<Slicing> slice_by;
  std::optional<Weighting> weighting;
};
[[nodiscard]] Parameters<WindowOptions> window_parameters();

inline constexpr std::size_t most_slices = 2000;

struct Windows {
  std::vector<Slice> slices;  ///< Those that have events in them, without groups.
  std::vector<std::string> notes;
};
/// Cuts a network's events into windows of time or into its layers. A network with neither is one slice.
/// @throws UsageError for options that contradict each other, DataError for those that do not suit the data
[[nodiscard]] Windows cut_windows(const Dataset& data, const WindowOptions& options = {});

/// A `Requirement`.
[[nodiscard]] std::string needs_slices(const Dataset& data);

}  // namespace mesoscope::dynamic
