#include "latent/against.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "figure/charts.hpp"
#include "spectral/spectrum.hpp"

namespace mesoscope::latent {
namespace {

constexpr std::size_t most_panels = 6;
constexpr std::size_t most_categories = 30;

double correlation(std::span<const double> x, std::span<const double> y) {
  const double mean_x = mean_of(x), mean_y = mean_of(y);
  double xx = 0, xy = 0, yy = 0;
  for (std::size_t at = 0; at < x.size(); ++at) {
    xx += (x[at] - mean_x) * (x[at] - mean_x);
    xy += (x[at] - mean_x) * (y[at] - mean_y);
    yy += (y[at] - mean_y) * (y[at] - mean_y);
  }
  return xx > 0 && yy > 0 ? xy / std::sqrt(xx * yy) : 0;
}

/// For numbers Spearman's correlation, without its sign since the line has no direction; for categories the
/// correlation ratio.
double closeness(const Attribute& attribute, std::span<const double> positions) {
  const std::vector<std::uint32_t> sizes = group_sizes(attribute.codes);
  std::vector<double> means(sizes.size()), known, values;
  for (NodeId node = 0; node < positions.size(); ++node) {
    if (const GroupId code = attribute.codes[node]; code != no_group)
      means[code] += positions[node] / sizes[code];
  }
  for (NodeId node = 0; node < positions.size(); ++node) {
    if (attribute.codes[node] == no_group) continue;
    known.push_back(positions[node]);
    values.push_back(attribute.number(node).value_or(means[attribute.codes[node]]));
  }
  return std::abs(attribute.numeric() ? correlation(mean_ranks(known), mean_ranks(values))
                                      : correlation(known, values));
}

Panel against_panel(const Attribute& attribute, std::span<const double> positions) {
  Panel panel{.x = {.label = "Position", .low = 0, .high = 1},
              .y = {.label = attribute.name, .reversed = !attribute.numeric()},
              .series = {{.tint = Tint::node}}};
  for (std::size_t value = 0; !attribute.numeric() && value < attribute.values.size(); ++value)
    panel.y.categories.emplace_back(attribute.values[value]);
  Series& points = panel.series[0];
  for (const NodeId node : sample_nodes(positions.size())) {
    if (attribute.codes[node] == no_group) continue;
    points.nodes.push_back(node);
    points.x.push_back(positions[node]);
    points.y.push_back(attribute.number(node).value_or(attribute.codes[node]));
  }
  return panel;
}

}  // namespace

std::vector<const Attribute*> attributes_to_show(const Dataset& data, const std::string& name) {
  if (!name.empty()) return {&data.attribute(name)};
  std::vector<const Attribute*> shown;
  for (const Attribute& attribute : data.attributes) {
    const bool suits = attribute.numeric() || attribute.values.size() <= most_categories;
    if (suits && attribute.name != "label" && attribute.values.size() > 1 && shown.size() < most_panels)
      shown.push_back(&attribute);
  }
  return shown;
}

void add_against(std::span<const Attribute* const> attributes, std::span<const double> positions,
                 Result& result) {
  if (attributes.empty()) return;
  Figure figure{
      .id = "positions",
      .title = "Positions against attributes",
      .caption = "The positions come from the ties alone, so a pattern here shows what they stand for.",
      .columns = attributes.size() > 1 ? 2U : 1U};
  Table table{
      "correlations", "How closely each attribute follows the positions", {{"attribute"}, {"correlation"}}};
  for (const Attribute* attribute : attributes) {
    figure.panels.push_back(against_panel(*attribute, positions));
    table.columns[0].texts.push_back(attribute->name);
    table.columns[1].numbers.push_back(closeness(*attribute, positions));
  }
  result.figures.push_back(std::move(figure));
  result.tables.push_back(std::move(table));
}

std::vector<double> mean_ranks(std::span<const double> values) {
  std::vector<std::uint32_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t at) { return values[at]; });
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
    while (last < order.size() && values[order[last]] == values[order[first]]) ++last;
    for (std::size_t at = first; at < last; ++at)
      ranks[order[at]] = static_cast<double>(first + last - 1) / 2;
  }
  return ranks;
}

}  // namespace mesoscope::latent
