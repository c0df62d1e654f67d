#include "dynamic/windows.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope::dynamic {
namespace {

constexpr double day = 86400;

struct UnitFacts {
  const char* name;
  double seconds;  ///< 0 for a unit that is counted in months.
  double months;
};
constexpr std::array<UnitFacts, 7> units = {{{"minute", 60, 0},
                                             {"hour", 3600, 0},
                                             {"day", day, 0},
                                             {"week", 7 * day, 0},
                                             {"month", 0, 1},
                                             {"quarter", 0, 3},
                                             {"year", 0, 12}}};

double month_of(double time) {
  const std::chrono::year_month_day date(
      std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(time / day)))));
  return 12.0 * static_cast<int>(date.year()) + static_cast<unsigned>(date.month()) - 1;
}

double month_start(double month) {
  const auto whole = static_cast<int>(std::min(month, 12.0 * 30000));
  const std::chrono::sys_days first(std::chrono::year(whole / 12) / (whole % 12 + 1) / 1);
  return static_cast<double>(first.time_since_epoch().count()) * day;
}

/// Windows of one width, in the units of the times or in calendar months.
struct Grid {
  double origin, width;
  std::string wording;
  bool monthly = false;
  double count = INFINITY;  ///< The last window has no end.

  double start(double index) const {
    if (index >= count) return INFINITY;
    const double place = origin + index * width;
    if (monthly) return month_start(place);
    // Three widths of 0.1 must come to the time that was typed as 0.3.
    return index == 0 ? place : parse_number(rounded_number(place, 14)).value_or(place);
  }
  double index(double time) const {
    const double near = std::min(count - 1, std::floor(((monthly ? month_of(time) : time) - origin) / width));
    return time < start(near) ? near - 1 : time >= start(near + 1) ? near + 1 : near;
  }
};

std::string time_name(const Events& events, double time) {
  return events.dated ? date_text(time) : exact_number(time);
}

double last_time(const Events& events) {
  return events.ends.empty() ? events.times.back()
                             : std::max(events.times.back(), std::ranges::max(events.ends));
}

/// What the precision of the times allows.
double narrowest_window(const Events& events) {
  return 1e-12 * std::max({std::abs(events.times.front()), std::abs(last_time(events)), 1e-200});
}

Grid calendar_grid(const Events& events, const UnitFacts& unit, double multiple) {
  const std::string wording =
      multiple == 1 ? concat("one ", unit.name) : concat(multiple, ' ', unit.name, 's');
  const double first = events.times.front();
  if (unit.months > 0) {
    if (multiple != std::trunc(multiple))
      throw UsageError(concat("A window is a whole number of ", unit.name, "s."));
    return {std::floor(month_of(first) / unit.months) * unit.months, multiple * unit.months, wording, true};
  }
  const double monday = 4 * day;  // The first of 1970, so that weeks begin on Mondays.
  return {monday + std::floor((first - monday) / unit.seconds) * unit.seconds, multiple * unit.seconds,
          wording};
}

/// The windows that have an event in them. It stops at one more than `most`.
std::vector<Slice> filled_windows(const Events& events, const Grid& grid, std::size_t most) {
  std::vector<Slice> slices;
  double reach = -INFINITY;  // Of the ties that have begun.
  std::size_t row = 0;
  for (double index = grid.index(events.times.front()); slices.size() <= most;) {
    const double from = grid.start(index);
    const double until = grid.start(index + 1);
    slices.push_back({.name = time_name(events, from), .from = from});
    if (std::isfinite(until)) slices.back().until = until;
    for (; row < events.times.size() && events.times[row] < until; ++row)
      reach = events.ends.empty() ? reach : std::max(reach, events.ends[row]);
    if (reach < until && row == events.times.size()) break;
    index = reach < until ? grid.index(events.times[row]) : index + 1;
  }
  return slices;
}

/// One slice for each distinct time, if they are few, or busy enough to be snapshots.
std::vector<Slice> given_snapshots(const Dataset& data) {
  const Events& events = data.events;
  std::vector<double> times = events.ends;
  std::ranges::unique_copy(events.times, std::back_inserter(times));
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  const bool busy = events.times.size() / times.size() >= std::max(4U, data.node_count() / 4);
  if (times.size() > (busy ? 200 : 12)) return {};
  std::vector<Slice> slices;
  for (const double time : times) {
    if (!slices.empty()) slices.back().until = time;
    slices.push_back({.name = time_name(events, time), .from = time});
  }
  return slices;
}

/// The narrowest round windows of which there are at most 30, and which have two events a node or so.
Grid usual_grid(const Dataset& data) {
  const Events& events = data.events;
  const std::size_t most = std::clamp<std::size_t>(events.times.size() / data.node_count() / 2, 4, 30);
  for (std::size_t unit = 0; events.dated && unit < units.size(); ++unit) {
    Grid grid = calendar_grid(events, units[unit], 1);
    const std::size_t count = filled_windows(events, grid, most).size();
    if (count <= most && count > 2) return grid;
  }
  const double least = std::max((last_time(events) - events.times.front()) / static_cast<double>(most),
                                narrowest_window(events));
  double power = 1;
  while (power > least) power /= 10;
  while (10 * power <= least) power *= 10;
  const double width = power * (power >= least ? 1 : 2 * power >= least ? 2 : 5 * power >= least ? 5 : 10);
  for (std::size_t unit = units.size(); events.dated && unit-- > 0;) {
    const double length = units[unit].seconds + units[unit].months * 30.5 * day;
    if (length <= least) return calendar_grid(events, units[unit], std::ceil(least / length));
  }
  const double origin = std::min(events.times.front(), std::floor(events.times.front() / width) * width);
  return {origin, width, concat(width, events.dated ? " seconds" : "")};
}

Grid asked_grid(const Events& events, const WindowOptions& options) {
  const double first = events.times.front();
  if (options.window_unit) {
    if (!events.dated)
      throw DataError("The times are plain numbers and not dates, so give --window-width without a unit.");
    return calendar_grid(events, units.at(static_cast<std::size_t>(*options.window_unit)),
                         options.window_width.value_or(1));
  }
  const double span = last_time(events) - first;
  const double width =
      options.window_width.value_or(span > 0 ? span / options.windows.value_or(1) : 1 + std::abs(first));
  Grid grid{first, width, concat(width, events.dated ? " seconds" : "")};
  if (options.windows) grid.count = *options.windows;
  return grid;
}

Windows cut_by_grid(const Events& events, const Grid& grid, bool asked) {
  if (!grid.monthly && grid.width < narrowest_window(events))
    throw DataError(
        "Windows this narrow cannot be told apart at such large times. Give a greater --window-width.");
  Windows windows{.slices = filled_windows(events, grid, most_slices)};
  const auto count = std::ssize(windows.slices);
  windows.notes.push_back(
      concat("The events were cut into ", counted(count, "window"), " of ", grid.wording,
             asked ? "." : ". Change that with --window-unit, --window-width or --windows."));
  const auto empty =
      std::llround(grid.index(last_time(events)) - grid.index(events.times.front())) + 1 - count;
  if (empty > 0) windows.notes.push_back(concat("Left out ", counted(empty, "window"), " with no events."));
  return windows;
}

Windows cut_in_time(const Dataset& data, const WindowOptions& options, bool asked) {
  if (asked) return cut_by_grid(data.events, asked_grid(data.events, options), true);
  Windows windows{.slices = given_snapshots(data)};
  return windows.slices.empty() ? cut_by_grid(data.events, usual_grid(data), false) : windows;
}

}  // namespace

Parameters<WindowOptions> window_parameters() {
  using Options = WindowOptions;
  std::vector<std::string> unit_names;
  for (const UnitFacts& unit : units) unit_names.emplace_back(unit.name);
  return Parameters<Options>()
      .choice("window_unit", &Options::window_unit, unit_names,
              "Cuts dates into windows of this calendar unit, in UTC. If no window is set: a snapshot for "
              "each time if there are few, or else up to 30 round windows.")
      .add("window_width", &Options::window_width, above(0),
           "The length of a window: in calendar units if one is given, or else in the units of the times.")
      .add("windows", &Options::windows, between(1, most_slices),
           "Cuts the whole time into this many equal windows.")
      .advanced()
      .choice("slice_by", &Options::slice_by, {"time", "layer"},
              "What the snapshots stand for. Left out: time, if there is any.")
      .choice("weighting", &Options::weighting, {"sum", "logarithm", "presence"},
              "A pair's weight in a window: the sum of its events, log2(1 + sum) to damp the heaviest ties, "
              "or 1. Left out: the logarithm for auto, spectral methods and topic models, and else the sum.");
}

Windows cut_windows(const Dataset& data, const WindowOptions& options) {
  const bool sized = options.window_unit || options.window_width;
  if (options.windows && sized) throw UsageError("Give the number of windows or their length, but not both.");
  const bool asked = sized || options.windows;
  const bool by_layer = options.slice_by == Slicing::layer;
  if (by_layer && asked) throw UsageError("Windows cut time, so they do not go with --slice-by layer.");
  if (by_layer && !data.has_layers()) throw DataError("This network has no layers.");
  if ((asked || options.slice_by == Slicing::time) && !data.has_time())
    throw DataError("This network has no times. Name their column with --time-column.");

  Windows windows;
  if (data.has_time() && !by_layer) {
    windows = cut_in_time(data, options, asked);
    if (data.has_layers()) windows.notes.emplace_back("The layers were added together in each window.");
  } else if (data.has_layers()) {
    for (std::uint32_t layer = 0; layer < data.events.layer_names.size(); ++layer)
      windows.slices.push_back(
          {.name = std::string(data.events.layer_names[layer]), .layer = static_cast<GroupId>(layer)});
  } else {
    windows.slices.emplace_back();
  }
  const std::size_t most =
      std::clamp<std::size_t>(50'000'000 / std::max(1U, data.node_count()), 1, most_slices);
  if (windows.slices.size() > most) {
    throw DataError(concat("With ", counted(data.node_count(), "node"), " there can be at most ",
                           counted(most, "snapshot"), ". Ask for fewer or wider windows."));
  }
  return windows;
}

std::string needs_slices(const Dataset& data) {
  return data.has_time() || data.has_layers()
             ? ""
             : "It needs a network with times or layers, and this one has neither.";
}

}  // namespace mesoscope::dynamic
