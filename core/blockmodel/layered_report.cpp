#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/text.hpp"
#include "blockmodel/figures.hpp"
#include "blockmodel/layered.hpp"
#include "blockmodel/report.hpp"
#include "blockmodel/shares.hpp"
#include "blockmodel/verdict.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"
#include "layout/layout.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr std::size_t most_panels = 12;

/// One layer of a fit, as it is shown.
struct Shown {
  std::string name;
  std::vector<NodeId> cells;
  Graph graph;
  Partition groups;  ///< `no_group` for the nodes that have no edge in it.
};

std::string value_text(const Dataset& data, const Cells& cells, double value) {
  if (cells.by() == SliceBy::layer)
    return std::string(data.events.layer_names[static_cast<std::size_t>(value)]);
  return cells.by() == SliceBy::time && data.events.dated ? date_text(value) : rounded_number(value);
}

std::string layer_name(const Dataset& data, const Cells& cells, std::span<const NodeId> own) {
  if (cells.ordered()) {
    const double low = cells.low(own.front()), high = cells.high(own.back());
    return value_text(data, cells, low) + (high > low ? " to " + value_text(data, cells, high) : "");
  }
  std::string name;
  for (const NodeId cell : own)
    name += concat(name.empty() ? "" : " + ", value_text(data, cells, cells.low(cell)));
  return name;
}

/// Named layers are shown apart even if the fit takes them all together. `numbers` renumbers its groups.
std::vector<Shown> shown_layers(const Dataset& data, const Cells& cells, const LayeredFit& fit,
                                const Partition& layers, std::span<const GroupId> numbers) {
  const NodeLists members = group_members(layers);
  const std::vector<LayerEdges> lists = cells.edges(layers);
  const Partition& groups = fit.outcome.best.levels[0];
  std::vector<Shown> all;
  for (std::size_t layer = 0; layer < members.size(); ++layer) {
    Shown shown{layer_name(data, cells, members[layer]),
                {members[layer].begin(), members[layer].end()},
                make_graph(data.node_count(), lists[layer].edges, data.graph.directed),
                Partition(data.node_count(), no_group)};
    for (const NodeId copy : fit.model->layers()[fit.layers[members[layer][0]]].nodes) {
      const NodeId node = fit.model->original(copy);
      if (shown.graph.degree(node) > 0) shown.groups[node] = numbers[groups[copy]];
    }
    all.push_back(std::move(shown));
  }
  return all;
}

std::uint32_t columns_for(std::size_t panels) {
  return panels <= 2 ? panels : panels <= 4 ? 2 : panels <= 9 ? 3 : 4;
}

Figure side_by_side_figure(const Graph& whole, std::span<const Shown> layers, const Result& result,
                           const Context& context) {
  constexpr std::size_t most_nodes = 400;
  std::vector<NodeId> nodes(whole.node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::ranges::stable_sort(nodes, std::greater(), [&](NodeId node) { return whole.degree(node); });
  nodes.resize(std::min(nodes.size(), most_nodes));
  Partition groups;
  for (const NodeId node : nodes) groups.push_back(result.groups[node]);
  Matrix positions(nodes.size(), 2);
  std::size_t filled = 0;
  for (const Point point : force_layout(subgraph(whole, nodes), groups, context)) {
    positions.values[filled++] = point.x;
    positions.values[filled++] = point.y;
  }
  Figure figure{.id = "layers",
                .title = "The layers side by side",
                .caption = concat(
                    "Each node has the same place in every panel, and is grey where it has no tie.",
                    nodes.size() < whole.node_count() ? " Only the 400 best-connected nodes are drawn." : ""),
                .columns = columns_for(layers.size())};
  for (const Shown& layer : layers) {
    Panel& panel = figure.panels.emplace_back(network_panel(subgraph(layer.graph, nodes), positions));
    panel.title = layer.name;
    Series present{.tint = Tint::group}, absent{.tint = Tint::muted};
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const GroupId group = layer.groups[nodes[at]];
      Series& series = group == no_group ? absent : present;
      series.x.push_back(positions(at, 0));
      series.y.push_back(positions(at, 1));
      series.sizes.push_back(group == no_group ? 0.5 : 0.9);
      series.nodes.push_back(nodes[at]);
      if (group != no_group) series.groups.push_back(group);
    }
    panel.series.back() = std::move(absent);
    panel.series.push_back(std::move(present));
  }
  return figure;
}

Figure matrices_figure(std::span<const Shown> layers, GroupId count) {
  const auto shown = static_cast<NodeId>(std::min(count, 40));
  Figure figure{
      .id = "layer-matrices",
      .title = "Block matrix of each layer",
      .caption =
          concat("Edges between the groups. The layers matter if these patterns differ by more than chance.",
                 count > 40 ? " Only the 40 largest groups are shown." : ""),
      .columns = columns_for(layers.size())};
  for (const Shown& layer : layers) {
    const Graph blocks = quotient(layer.graph, layer.groups);
    Matrix edges(shown, shown);
    for (NodeId row = 0; row < std::min(shown, blocks.node_count()); ++row) {
      blocks.out.for_each(row, [&](NodeId column, double amount) {
        if (column < shown) edges(row, column) = amount;
      });
    }
    figure.panels.emplace_back(block_matrix_panel(std::move(edges), "Edges")).title = layer.name;
  }
  return figure;
}

Figure bins_figure(const Dataset& data, const Cells& cells, const Partition& layers) {
  const bool by_time = cells.by() == SliceBy::time;
  Series passed{.mark = Mark::line};
  Series cuts{.mark = Mark::vertical_rule, .colour = 1, .dashed = true};
  double edges = 0;
  for (GroupId cell = 0; cell < cells.count(); ++cell) {
    passed.x.insert(passed.x.end(), {cells.low(cell), cells.high(cell)});
    passed.y.insert(passed.y.end(), {edges, edges + cells.sizes()[cell]});
    edges = passed.y.back();
    if (cell > 0 && layers[cell] != layers[cell - 1])
      cuts.x.push_back(std::midpoint(cells.high(cell - 1), cells.low(cell)));
  }
  return {.id = "bins",
          .title = "Where the pattern changes",
          .caption =
              "The dashed lines are the edges of the bins. They mark a change in who is tied to whom, not in "
              "how many ties there are.",
          .panels = {{.x = {.label = by_time ? "Time" : "Weight",
                            .scale = by_time && data.events.dated ? Scale::dates : Scale::linear},
                      .y = {.label = "Edges so far"},
                      .series = {std::move(passed), std::move(cuts)}}}};
}

Table layers_table(const Cells& cells, std::span<const Shown> layers) {
  Table table{.name = "layers", .title = "The layers", .columns = {{"layer"}, {"nodes"}, {"edges"}}};
  if (cells.ordered()) table.columns.insert(table.columns.end(), {{"from"}, {"to"}});
  for (const Shown& layer : layers) {
    table.columns[0].texts.push_back(layer.name);
    table.columns[1].numbers.push_back(
        static_cast<double>(std::ssize(layer.groups) - std::ranges::count(layer.groups, no_group)));
    table.columns[2].numbers.push_back(layer.graph.total_weight);
    if (!cells.ordered()) continue;
    table.columns[3].numbers.push_back(cells.low(layer.cells.front()));
    table.columns[4].numbers.push_back(cells.high(layer.cells.back()));
  }
  return table;
}

/// One for each bin of time, or for each of the data's layers.
std::vector<Slice> slices_of(const Dataset& data, const Cells& cells, const LayeredFit& fit,
                             std::span<const GroupId> numbers) {
  std::vector<Slice> slices;
  if (cells.by() == SliceBy::weight) return slices;
  for (Shown& layer : shown_layers(
           data, cells, fit, cells.ordered() ? fit.layers : cells.even_layers(cells.count()), numbers)) {
    Slice& slice = slices.emplace_back(Slice{std::move(layer.name), std::move(layer.groups)});
    const auto last = static_cast<GroupId>(layer.cells.back());
    if (!cells.ordered()) {
      slice.layer = static_cast<GroupId>(cells.low(last));
      continue;
    }
    slice.from = cells.low(layer.cells.front());
    slice.until = last + 1 < cells.count() ? cells.low(last + 1) : std::nextafter(cells.high(last), HUGE_VAL);
  }
  return slices;
}

std::string model_name(const Cells& cells, const LayeredFit& fit) {
  const GroupId count = group_count(fit.layers);
  const char* nesting = fit.outcome.best.levels.size() > 1 ? ", nested" : "";
  if (count == 1) return concat("collapsed", nesting);
  return concat(
      std::array{"covariate", "independent", "moving"}.at(static_cast<std::size_t>(fit.model->layering())),
      ", ", counted(count, cells.ordered() ? "bin" : "layer"), nesting);
}

void judge_layers(const Cells& cells, std::span<const LayeredFit> fits, Result& result) {
  std::vector<Rival> rivals;
  std::array<const LayeredFit*, 2> best{};  // With several layers, and with one.
  for (const LayeredFit& fit : fits) {
    const Rival rival = {model_name(cells, fit), fit.outcome.best.groups(), fit.length()};
    const auto namesake = std::ranges::find(rivals, rival.name, &Rival::name);
    if (namesake == rivals.end()) {
      rivals.push_back(rival);
    } else if (rival.length < namesake->length) {
      *namesake = rival;
    }
    const LayeredFit*& own = best.at(fit.collapsed() ? 1 : 0);
    if (own == nullptr || fit.length() < own->length()) own = &fit;
  }
  if (best[0] == nullptr) {
    result.verdict = "There is only one layer. " + result.verdict;
    return;
  }
  add_rivals(rivals, result);
  const double evidence = best[1]->length() - best[0]->length();
  result.set_score("description_length_collapsed", best[1]->length());
  result.set_score("description_length_layered", best[0]->length());
  result.set_score("log10_odds_of_layers", evidence / std::numbers::ln10);
  const char* subject =
      std::array{"The layers", "The times", "The weights"}.at(static_cast<std::size_t>(cells.by()));
  const GroupId count = group_count(best[0]->layers);
  const std::string finding =
      evidence < 1e-6 ? " do not matter: one pattern of ties serves for all"
      : cells.ordered()
          ? concat(" matter: they fall into ", count, " bins, each with its own pattern of ties")
      : count < cells.count()
          ? concat(" matter: they are of ", count, " kinds, each with its own pattern of ties")
          : " matter: each has its own pattern of ties";
  result.verdict = concat(subject, finding, ", and the evidence is ", evidence_text(std::abs(evidence)), ". ",
                          result.verdict);
}

void add_moves(std::span<const Shown> layers, std::int64_t movers, Result& result) {
  result.set_score("moving_nodes", static_cast<double>(movers));
  result.verdict += concat(' ', counted(movers, "node changes", "nodes change"), " group between layers.");
  std::vector<Partition> stages;
  std::vector<std::string> names;
  for (const Shown& layer : layers) {
    stages.push_back(layer.groups);
    names.push_back(layer.name);
  }
  result.figures.insert(
      result.figures.begin(),
      {.id = "group-changes",
       .title = "Movement between groups",
       .caption = "A ribbon that crosses to another colour is a set of nodes that change group.",
       .panels = {alluvial_panel(stages, std::move(names))}});
}

}  // namespace

Result report_layers(const Dataset& data, const Cells& cells, std::span<const LayeredFit> fits,
                     const LayeredFit& chosen, const Context& context) {
  const Fit& best = chosen.outcome.best;
  const Shares shares(data.node_count(), best.levels[0], [&](NodeId copy) {
    return std::pair(chosen.model->original(copy), std::max(1, chosen.model->network().ends(copy)));
  });
  const std::vector<GroupId>& numbers = shares.numbers;
  Levels levels = best.levels;
  levels[0] = shares.main;
  for (GroupId group = 0; levels.size() > 1 && group < best.groups(); ++group)
    levels[1][numbers[group]] = best.levels[1][group];
  compact(levels);

  Description found = chosen.model->describe(best.levels);
  Description none = fits[0].model->describe({cells.collapsed().coarsest()});
  found.layers += chosen.cells_length;
  none.layers += fits[0].cells_length;
  // Layers can matter without any groups, and the groups must not take the credit for that.
  Description ungrouped = chosen.model->describe({chosen.model->network().coarsest()});
  ungrouped.layers += chosen.cells_length;
  Result result =
      report_groups(cells.collapsed(), levels, found, ungrouped.total() < none.total() ? ungrouped : none);
  result.set_score("groups", best.groups());
  result.set_score("layers", group_count(chosen.layers));
  Outcome outcome = chosen.outcome;
  for (auto& [count, length] : outcome.lengths) length += chosen.cells_length;
  result.figures.push_back(lengths_figure(outcome));
  judge_layers(cells, fits, result);

  const std::vector<Shown> all = shown_layers(
      data, cells, chosen,
      chosen.collapsed() && !cells.ordered() ? cells.even_layers(cells.count()) : chosen.layers, numbers);
  const std::span<const Shown> first = std::span(all).first(std::min(all.size(), most_panels));
  result.tables.insert(result.tables.begin() + 1, layers_table(cells, all));
  result.slices = slices_of(data, cells, chosen, numbers);
  if (chosen.model->layering() == Layering::moving) {
    result.memberships = shares.memberships;
    add_moves(all, shares.shared_nodes(), result);
  }
  if (cells.ordered() && !chosen.collapsed())
    result.figures.insert(result.figures.begin(), bins_figure(data, cells, chosen.layers));
  if (all.size() > 1) {
    result.figures.insert(result.figures.begin(),
                          {side_by_side_figure(cells.collapsed().graph, first, result, context),
                           matrices_figure(first, best.groups())});
  }
  result.notes.push_back(concat("The groups are those of the model \"", model_name(cells, chosen), "\"."));
  if (first.size() < all.size())
    result.notes.push_back(concat("Only the first ", most_panels, " layers are drawn side by side."));
  if (cells.by() != SliceBy::weight) note_unused_weights(data, !data.events.edges.weights.empty(), result);
  if (cells.by() != SliceBy::time && data.has_time())
    result.notes.emplace_back("All times were taken together.");
  if (cells.by() != SliceBy::layer && data.has_layers())
    result.notes.emplace_back("The layers of the file were taken together.");
  if (cells.by() == SliceBy::time && !data.events.ends.empty())
    result.notes.emplace_back("A tie that lasts a while counted at its start.");
  return result;
}

}  // namespace mesoscope::blockmodel
