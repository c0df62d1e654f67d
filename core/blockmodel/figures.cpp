#include "blockmodel/figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/math.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"

namespace mesoscope::blockmodel {
namespace {

const char* const length_label = "Description length (nats)";

/// The finest groups, with those that share an ancestor side by side.
std::vector<GroupId> tree_order(std::span<const Partition> levels) {
  const NodeLists members = group_members(levels[0]);
  std::vector<GroupId> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  for (const Partition& level : levels.subspan(1))
    std::ranges::stable_sort(order, {}, [&](GroupId group) { return level[members[group][0]]; });
  return order;
}

}  // namespace

Figure hierarchy_figure(std::span<const Partition> levels) {
  Series branches{.mark = Mark::segments, .tint = Tint::muted};
  Series leaves{.tint = Tint::group, .groups = tree_order(levels)};
  Series forks{.tint = Tint::muted};
  Axis heights{.low = -0.3, .high = static_cast<double>(levels.size()) - 0.7};
  NodeLists members = group_members(levels[0]);
  std::vector<double> places(members.size());
  for (const GroupId group : leaves.groups) {
    leaves.x.push_back(places[group] = static_cast<double>(leaves.x.size()));
    leaves.y.push_back(0);
    leaves.sizes.push_back(members.size() > 60 ? 1 : 1.8);
    leaves.texts.push_back(counted(std::ssize(members[group]), "node"));
  }
  const auto branch = [&](double x, double y, double x2, double y2) {
    branches.x.push_back(x);
    branches.y.push_back(y);
    branches.x2.push_back(x2);
    branches.y2.push_back(y2);
    branches.sizes.push_back(1.4);
  };
  for (std::size_t level = 0; level < levels.size(); ++level) {
    heights.categories.push_back(counted(group_count(levels[level]), "group"));
    if (level == 0) continue;
    const auto height = static_cast<double>(level);
    NodeLists parents = group_members(levels[level]);
    std::vector<double> left(parents.size(), 1e9), right(parents.size(), 0);
    for (std::size_t child = 0; child < members.size(); ++child) {
      const GroupId parent = levels[level][members[child][0]];
      left[parent] = std::min(left[parent], places[child]);
      right[parent] = std::max(right[parent], places[child]);
      branch(places[child], height - 1, places[child], height);
    }
    for (std::size_t parent = 0; parent < parents.size(); ++parent) {
      branch(left[parent], height, right[parent], height);
      forks.x.push_back(places[parent] = (left[parent] + right[parent]) / 2);
      forks.y.push_back(height);
      forks.sizes.push_back(1.4);
      forks.members.push_back(parents[parent]);
      forks.texts.push_back(counted(std::ssize(parents[parent]), "node"));
    }
    members = std::move(parents);
  }
  return {
      .id = "hierarchy",
      .title = "Hierarchy",
      .caption =
          "The coloured dots are the finest groups. Each fork joins groups that are tied to the rest of the "
          "network in a like way.",
      .panels = {{.x = {.scale = Scale::hidden},
                  .y = std::move(heights),
                  .series = {std::move(branches), std::move(forks), std::move(leaves)}}}};
}

Figure block_matrix_figure(const Graph& blocks, std::span<const Partition> levels) {
  constexpr GroupId most_shown = 150;
  std::vector<GroupId> shown = tree_order(levels);
  std::erase_if(shown, [](GroupId group) { return group >= most_shown; });
  std::vector<std::size_t> places(shown.size());
  for (std::size_t at = 0; at < shown.size(); ++at) places[shown[at]] = at;
  // Among many groups a few pairs have most of the edges, and would leave the rest of the picture blank.
  const bool logarithmic = shown.size() > 16;
  Matrix cells(shown.size(), shown.size());
  for (const GroupId group : shown) {
    blocks.out.for_each(group, [&](NodeId other, double edges) {
      if (other < shown.size())
        cells(places[group], places[other]) = logarithmic ? math::log1p(edges) / std::numbers::ln10 : edges;
    });
  }
  Panel panel = block_matrix_panel(std::move(cells), logarithmic ? "log10(1 + edges)" : "Edges");
  if (levels.size() > 2) {
    panel.x = {.label = "Group"};
    for (const GroupId group : shown) panel.x.categories.push_back(std::to_string(group));
    panel.y = panel.x;
    panel.y.reversed = true;
    panel.series[0].groups = panel.series[0].column_groups = shown;
  }
  return {.id = "block-matrix",
          .title = "Block matrix",
          .caption = concat(blocks.directed ? "Edges from the group of each row to the group of each column."
                                            : "Edges between each pair of groups.",
                            " Communities show as a strong diagonal.",
                            levels.size() > 2 ? " The groups stand in the order of the hierarchy." : "",
                            shown.size() < blocks.node_count() ? " Only the 150 largest are shown." : ""),
          .panels = {std::move(panel)}};
}

Figure lengths_figure(const Outcome& outcome) {
  // A length is only an upper bound, so one that is beaten both by fewer and by more groups says little.
  std::vector<double> counts, lengths;
  for (auto at = outcome.lengths.begin(); at != outcome.lengths.end(); ++at) {
    const auto shorter = [&](const auto& other) { return other.second < at->second; };
    if (std::any_of(outcome.lengths.begin(), at, shorter) && std::any_of(at, outcome.lengths.end(), shorter))
      continue;
    counts.push_back(at->first);
    lengths.push_back(at->second);
  }
  const Scale scale = counts.back() > 40 ? Scale::logarithmic : Scale::whole;
  Panel panel =
      curve_panel({.label = "Number of groups", .scale = scale}, {.label = length_label}, counts, lengths);
  panel.series.push_back(marker(outcome.best.groups(), counted(outcome.best.groups(), "group")));
  return {.id = "description-length",
          .title = "Description length by number of groups",
          .caption =
              "The shortest description that the search met with each number of groups. Lower is better; the "
              "search tries hardest near the lowest point.",
          .panels = {std::move(panel)},
          .control = "k"};
}

Table terms_table(const Description& found, const Description& none) {
  Table table{.name = "terms",
              .title = "The description length, term by term",
              .columns = {{"term"}, {"with_groups"}, {"without_groups"}}};
  for (const auto& [name, term] : {std::pair("Edges", &Description::adjacency),
                                   {"Degrees", &Description::degrees},
                                   {"Groups", &Description::partition},
                                   {"Block matrix", &Description::edge_counts},
                                   {"Weights", &Description::weights},
                                   {"Layers", &Description::layers},
                                   {"Tags", &Description::tags}}) {
    if (found.*term == 0 && none.*term == 0 && term != &Description::edge_counts) continue;
    table.columns[0].texts.emplace_back(name);
    table.columns[1].numbers.push_back(found.*term);
    table.columns[2].numbers.push_back(none.*term);
  }
  table.columns[0].texts.emplace_back("Total");
  table.columns[1].numbers.push_back(found.total());
  table.columns[2].numbers.push_back(none.total());
  return table;
}

Figure terms_figure(const Table& terms) {
  Panel panel = bar_panel(terms.columns[0].texts, terms.columns[1].numbers, length_label);
  panel.series[0].name = "With these groups";
  panel.series[0].sizes.assign(terms.row_count(), 0.38);
  panel.series.push_back(panel.series[0]);
  panel.series[1].name = "With no groups";
  panel.series[1].colour = 1;
  panel.series[1].y = terms.columns[2].numbers;
  for (double& x : panel.series[0].x) x -= 0.2;
  for (double& x : panel.series[1].x) x += 0.2;
  return {
      .id = "description-terms",
      .title = "What the description is made of",
      .caption =
          "Groups shorten the description of the edges, but they and their block matrix must be described "
          "too. They are worth having if the total falls.",
      .panels = {std::move(panel)}};
}

Figure weights_figure(const Graph& graph, const Weights& weights, const Partition& groups) {
  const bool logarithmic = weights.kind() == WeightKind::log_normal;
  std::vector<double> values;
  graph.for_each_edge([&](NodeId, NodeId, double weight) {
    values.push_back(logarithmic ? math::log(weight) / std::numbers::ln10 : weight);
  });
  std::ranges::sort(values);
  const double low = values.front();
  const double high = values[values.size() - 1 - values.size() / 200];
  // Whole numbers get bins of a whole number of steps, with their edges between two possible weights.
  const double steps = weights.discrete() ? std::floor((high - low) / weights.step() / 40) + 1 : 1;
  const double width = weights.discrete() ? steps * weights.step() : high > low ? high / 30 - low / 30 : 1;
  const double start = weights.discrete() ? low - weights.step() / 2 : low;
  const auto bins = static_cast<std::size_t>(weights.discrete() ? (high - start) / width + 1 : 30);

  Series observed{.mark = Mark::bars, .name = "Observed", .y = std::vector<double>(bins, 0)};
  observed.sizes.assign(bins, 0.92 * width);
  for (const double value : values) {
    const double bin = value / width - start / width;
    if (value <= high) ++observed.y[std::min(bins - 1, static_cast<std::size_t>(bin))];
  }
  // The fit is a mixture over the pairs of groups, for which evenly spaced edges stand in if they are many.
  std::vector<std::pair<WeightSums, double>> mixture;
  const double spacing = std::max(1.0, graph.edge_count / 1000.0);
  double passed = 0;
  for (const WeightSums& pair : weights.sums(graph, groups)) {
    const double share =
        spacing * (std::floor((passed + pair.edges) / spacing) - std::floor(passed / spacing));
    passed += pair.edges;
    if (share > 0) mixture.emplace_back(pair, share);
  }
  Series fitted{.mark = Mark::line, .name = "Fitted", .colour = 1};
  for (std::size_t bin = 0; bin < bins; ++bin) {
    observed.x.push_back(std::lerp(start, start + width, static_cast<double>(bin) + 0.5));
    const int probes = weights.discrete() ? static_cast<int>(std::min(steps, 4.0)) : 2;
    double edges = 0;
    for (int probe = 0; probe < probes; ++probe) {
      double place = (probe + 0.5) / probes;
      if (weights.discrete()) place = (std::floor(place * steps) + 0.5) / steps;
      const double value = std::lerp(start, start + width, static_cast<double>(bin) + place);
      const double weight = logarithmic ? math::pow(10, value) : value;
      const double span = weights.discrete() ? steps
                          : logarithmic      ? width * weight * std::numbers::ln10
                                             : width;
      for (const auto& [pair, share] : mixture)
        edges += share * weights.predictive(pair, weight) * span / probes;
    }
    fitted.y.push_back(std::isfinite(edges) ? edges : 0);
  }
  fitted.x = observed.x;
  return {.id = "weights",
          .title = "Weights, observed and fitted",
          .caption = concat(
              "The line mixes the ", weight_kind_name(weights.kind()), " distributions of all pairs of ",
              "groups. If it strays far from the bars, try another kind.",
              high < values.back() ? " The largest half per cent of the weights are left out." : ""),
          .panels = {{.x = {.label = logarithmic ? "log10(weight)" : "Weight"},
                      .y = {.label = "Edges"},
                      .series = {std::move(observed), std::move(fitted)}}}};
}

Figure rivals_figure(const std::vector<std::string>& names, const std::vector<double>& excess) {
  Series stems{.mark = Mark::segments,
               .x = std::vector(names.size(), 0.0),
               .y = std::vector(names.size(), 0.0),
               .x2 = excess};
  std::iota(stems.y.begin(), stems.y.end(), 0);
  stems.y2 = stems.y;
  stems.sizes.assign(names.size(), 2);
  Series ends{.x = excess, .y = stems.y, .sizes = stems.sizes};
  return {.id = "models",
          .title = "The models tried",
          .caption =
              "All describe the same data, and the one at zero does it most briefly. Every 2.3 nats more "
              "make a model ten times less likely.",
          .panels = {{.x = {.label = "Nats longer than the best"},
                      .y = {.reversed = true,
                            .low = -0.5,
                            .high = static_cast<double>(names.size()) - 0.5,
                            .categories = names},
                      .series = {std::move(stems), std::move(ends)}}}};
}

Figure trace_figure(const Posterior& posterior) {
  std::vector<double> sweeps, lengths, counts;
  for (std::size_t sweep = 0; sweep < posterior.lengths.size();
       sweep += 1 + posterior.lengths.size() / 2000) {
    sweeps.push_back(static_cast<double>(sweep + 1));
    lengths.push_back(posterior.lengths[sweep]);
    counts.push_back(posterior.counts[sweep]);
  }
  const Axis axis{.label = "Sweep", .scale = Scale::whole};
  Figure figure{
      .id = "trace",
      .title = "Trace of the sampler",
      .caption =
          "After the warm-up the lines should wander about a steady level. If they still drift, take "
          "more samples.",
      .panels = {curve_panel(axis, {.label = length_label}, sweeps, lengths),
                 curve_panel(axis, {.label = "Groups", .scale = Scale::whole}, sweeps, counts)}};
  figure.panels[0].series.push_back(marker(posterior.warm_up + 0.5, ""));
  figure.panels[1].series.push_back(marker(posterior.warm_up + 0.5, "End of warm-up"));
  return figure;
}

Figure group_counts_figure(const Table& counts) {
  const std::vector<double>& numbers = counts.columns[0].numbers;
  return {
      .id = "group-counts",
      .title = "How many groups",
      .caption =
          "The share of the samples that have each number of groups. It often peaks above the single best "
          "fit, because there are more ways to form more groups.",
      .panels = {{.x = {.label = "Number of groups",
                        .scale = Scale::whole,
                        .low = std::max(0.5, numbers.front() - 2.5),
                        .high = numbers.back() + 2.5},
                  .y = {.label = "Probability"},
                  .series = {{.mark = Mark::bars,
                              .x = numbers,
                              .y = counts.columns[1].numbers,
                              .sizes = std::vector(numbers.size(), 0.8)}}}}};
}

}  // namespace mesoscope::blockmodel
