#include "figure/ruler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"

namespace mesoscope {
namespace {

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least * (1 - 1e-9)) return factor * power;
  }
  return 10 * power;
}

double time_step(double least) {
  for (const double step : {1, 10, 60, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600}) {
    if (step >= least) return step;
  }
  return 86400 * std::max(1.0, round_step(least / 86400));
}

}  // namespace

float Ruler::place(double value) const {
  if (logarithmic) value = value > 0 ? std::log10(value) : low;
  const double share = (value - low) / (high - low);
  return from + (to - from) * static_cast<float>(share > 0 ? std::min(share, 1.0) : 0);
}

double Ruler::value_at(float pixel) const {
  const double value = low + (high - low) * (pixel - from) / (to - from);
  return logarithmic ? std::pow(10.0, value) : value;
}

Ruler fit_ruler(const Panel& panel, bool along_x) {
  const Axis& axis = along_x ? panel.x : panel.y;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Ruler ruler{.low = infinity, .high = -infinity, .logarithmic = axis.scale == Scale::logarithmic};
  const auto include = [&](double value) {
    if (ruler.logarithmic) value = std::log10(value);
    if (!std::isfinite(value)) return;
    ruler.low = std::min(ruler.low, value);
    ruler.high = std::max(ruler.high, value);
  };
  bool flush = false;
  bool from_zero = false;
  for (const Series& series : panel.series) {
    for (const auto* values : {along_x ? &series.x : &series.y, along_x ? &series.x2 : &series.y2}) {
      for (std::size_t index = 0; index < values->size(); ++index) {
        const double value = (*values)[index];
        const double size = series.sizes.empty() ? 0.8 : series.sizes[index];
        include(value);
        if (series.mark == Mark::bars && along_x) include(value - size / 2), include(value + size / 2);
        if (series.mark == Mark::ribbons && !along_x) include(value + size);
      }
    }
    if (series.mark == Mark::bars && !along_x && series.y2.empty()) include(0), from_zero = true;
    if (!series.cells.empty()) {
      include(-0.5);
      include((along_x ? series.cells.columns : series.cells.rows) - 0.5);
      flush = true;
    }
  }
  if (ruler.low > ruler.high) ruler.low = ruler.high = 0;
  const double size = std::max(std::abs(ruler.low), std::abs(ruler.high));
  double margin = flush ? 0 : 0.04 * (ruler.high - ruler.low);
  if (ruler.high - ruler.low <= 1e-9 * size)
    margin = axis.scale == Scale::linear && size > 0 ? 0.1 * size : 1;
  if (!from_zero || ruler.low < 0) ruler.low -= margin;
  ruler.high += margin;
  const auto fixed = [&](double value) { return ruler.logarithmic ? std::log10(value) : value; };
  if (axis.low) ruler.low = fixed(*axis.low);
  if (axis.high) ruler.high = fixed(*axis.high);
  if (!(ruler.high > ruler.low) || !std::isfinite(ruler.high - ruler.low)) ruler.low = 0, ruler.high = 1;
  return ruler;
}

std::vector<Tick> choose_ticks(const Axis& axis, const Ruler& ruler, int most, const Colouring& groups) {
  std::vector<Tick> ticks;
  if (axis.scale == Scale::hidden) return ticks;
  const double least = (ruler.high - ruler.low) / std::max(most, 1);
  const bool named = !axis.categories.empty() || axis.names_groups;
  double step = round_step(least);
  if (axis.scale == Scale::dates) step = time_step(least);
  if (axis.scale == Scale::whole || ruler.logarithmic) step = std::max(1.0, step);
  if (named) step = std::ceil(least);

  const double first = std::ceil(ruler.low / step - 1e-9);
  for (int index = 0; index <= most && (first + index) * step <= ruler.high + 1e-9 * step; ++index) {
    const double value = (first + index) * step;
    if (named) {
      const std::vector<std::string>& names = axis.names_groups ? groups.names : axis.categories;
      const bool has_name = value >= 0 && value < static_cast<double>(names.size());
      std::string name = has_name ? names[static_cast<std::size_t>(value)] : "";
      ticks.push_back({value, name.empty() && axis.names_groups ? exact_number(value) : std::move(name)});
    } else if (ruler.logarithmic) {
      for (const double factor : {1, 2, 5}) {
        if (factor == 1 || least < 0.3) ticks.push_back({factor * std::pow(10.0, value), {}});
      }
    } else {
      ticks.push_back(
          {value, axis.scale == Scale::dates ? date_text(value) : rounded_number(value, step < 1 ? 10 : 4)});
    }
  }
  if (ruler.logarithmic) {
    for (const double factor : {0.5, 0.2}) {
      if (least < 0.3) ticks.insert(ticks.begin(), {factor * std::pow(10.0, first), {}});
    }
    std::erase_if(ticks, [&](const Tick& tick) {
      return std::log10(tick.value) < ruler.low || std::log10(tick.value) > ruler.high;
    });
    for (Tick& tick : ticks) tick.label = rounded_number(tick.value);
  }
  return ticks;
}

}  // namespace mesoscope
