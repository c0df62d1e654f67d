#include <algorithm>
#include <numbers>
#include <numeric>

#include "base/text.hpp"
#include "blockmodel/markov.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

using Namer = std::function<std::string(NodeId)>;

/// The groups of one type, busiest first, each with its commonest members.
struct Listing {
  std::vector<GroupId> groups;
  std::vector<double> sizes, steps;
  std::vector<std::string> examples;
};

Listing list_groups(const ChainFit& fit, GroupId first, GroupId end, const Namer& name_of) {
  const Network& network = fit.model->network();
  const NodeLists members = group_members(fit.groups);
  std::vector<double> steps(members.size(), 0);
  for (NodeId node = 0; node < network.node_count(); ++node) steps[fit.groups[node]] += network.ends(node);
  Listing listing{.groups = std::vector<GroupId>(end - first)};
  std::iota(listing.groups.begin(), listing.groups.end(), first);
  std::ranges::stable_sort(listing.groups, std::greater(), [&](GroupId group) { return steps[group]; });
  for (const GroupId group : listing.groups) {
    std::vector<NodeId> nodes(members[group].begin(), members[group].end());
    std::ranges::stable_sort(nodes, std::greater(), [&](NodeId node) { return network.ends(node); });
    std::string examples;
    for (std::size_t at = 0; at < std::min<std::size_t>(nodes.size(), 4); ++at)
      examples += concat(at > 0 ? " | " : "", name_of(nodes[at]));
    listing.sizes.push_back(static_cast<double>(nodes.size()));
    listing.steps.push_back(steps[group]);
    listing.examples.push_back(examples + (nodes.size() > 4 ? " | ..." : ""));
  }
  return listing;
}

/// Names each memory by its tokens, oldest first.
Namer memory_namer(const TokenPaths& tokens, const ChainFit& fit, const Namer& name_of) {
  std::vector<std::uint32_t> steps(fit.groups.size());
  for (std::uint32_t step = 0; step < fit.memories.of_step.size(); ++step)
    steps[tokens.alphabet + fit.memories.of_step[step]] = step;
  return [&, steps = std::move(steps)](NodeId memory) {
    const std::uint32_t end = steps[memory];
    const std::uint32_t known = end - *std::prev(std::ranges::upper_bound(tokens.paths.offsets, end));
    const auto order = static_cast<std::uint32_t>(fit.memories.order);
    std::string name = order == 0 ? "(anything)" : known < order ? "(start)" : "";
    for (std::uint32_t step = end - std::min(known, order); step < end; ++step)
      name += concat(name.empty() ? "" : " ", name_of(tokens.paths.nodes[step]));
    return name;
  };
}

Table listing_table(const Listing& listing, const char* name, const char* title, const char* members,
                    GroupId first) {
  Table table{name,
              title,
              {{"group"},
               {.name = members, .numbers = listing.sizes},
               {.name = "steps", .numbers = listing.steps},
               {.name = "commonest", .texts = listing.examples}}};
  for (const GroupId group : listing.groups) table.columns[0].numbers.push_back(group - first);
  return table;
}

constexpr std::size_t most_shown = 20;

Axis listing_axis(const Listing& listing, const char* label) {
  Axis axis{.label = label};
  for (const std::string& examples :
       std::span(listing.examples).first(std::min(listing.groups.size(), most_shown)))
    axis.categories.push_back(examples.substr(0, examples.find(" | ")) +
                              (examples.find(" | ") == std::string::npos ? "" : ", ..."));
  return axis;
}

Figure transitions_figure(const ChainFit& fit, const Listing& tokens, const Listing& memories) {
  const Graph blocks = quotient(fit.model->network().graph, fit.groups);
  Axis columns = listing_axis(tokens, "Next token, by group"),
       rows = listing_axis(memories, "Memory, by group");
  Matrix chances(rows.categories.size(), columns.categories.size());
  for (std::uint32_t row = 0; row < chances.rows; ++row) {
    blocks.out.for_each(memories.groups[row], [&](NodeId group, double steps) {
      const std::size_t column =
          std::ranges::find(tokens.groups, static_cast<GroupId>(group)) - tokens.groups.begin();
      if (column < chances.columns) chances(row, column) = steps / memories.steps[row];
    });
  }
  return {.id = "transitions",
          .title = "What follows what",
          .caption = concat("The chance of each group of tokens after each group of memories. A group goes "
                            "by its commonest member.",
                            std::max(tokens.groups.size(), memories.groups.size()) > most_shown
                                ? " Only the 20 busiest of each are shown."
                                : ""),
          .panels = {heat_map_panel(std::move(chances), "Chance", std::move(columns), std::move(rows))}};
}

void add_orders(const ChainFit& fit, double other_length, Result& result) {
  Table table{"orders",
              "The orders tried",
              {{"order"}, {"token_groups"}, {"memory_groups"}, {"description_length"}, {"bits"}}};
  for (const auto& [token_groups, memory_groups, length] : fit.orders) {
    table.columns[0].numbers.push_back(static_cast<double>(table.row_count()));
    table.columns[1].numbers.push_back(token_groups);
    table.columns[2].numbers.push_back(memory_groups);
    table.columns[3].numbers.push_back(length + other_length);
    table.columns[4].numbers.push_back((length + other_length) / std::numbers::ln2);
  }
  Panel panel = curve_panel({.label = "Order", .scale = Scale::whole}, {.label = "Description length (nats)"},
                            table.columns[0].numbers, table.columns[3].numbers);
  panel.series.push_back(marker(fit.memories.order, concat("Order ", fit.memories.order)));
  result.figures.push_back({.id = "orders",
                            .title = "Description length by order",
                            .caption = "The order is how many steps the chain remembers. A longer memory "
                                       "predicts better, but has to be described too. Lower is better.",
                            .panels = {std::move(panel)},
                            .control = "order"});
  result.tables.push_back(std::move(table));
}

void add_waits(const ChainFit& fit, const Listing& memories, Table& table, Result& result) {
  const std::vector<MarkovModel::Waits> waits = fit.model->waits(fit.groups, group_count(fit.groups));
  if (waits.empty()) return;
  TableColumn means{"mean_wait"};
  for (const GroupId group : memories.groups)
    means.numbers.push_back(waits[group].sum / std::max(1, waits[group].count) * fit.model->mean_wait());
  const Axis axis = listing_axis(memories, "Memory, by group");
  Panel panel =
      bar_panel(axis.categories, {means.numbers.begin(), means.numbers.begin() + std::ssize(axis.categories)},
                "Mean wait");
  panel.x.label = axis.label;
  result.figures.push_back(
      {.id = "waiting-times",
       .title = "Waiting times",
       .caption = "How long the next step takes after each of the busiest groups of memories.",
       .panels = {std::move(panel)}});
  result.set_score("description_length_of_waits", fit.model->describe(fit.groups).waits);
  result.notes.emplace_back(
      "The waiting times were modelled too: each group of memories has a rate of its own.");
  table.columns.insert(table.columns.end() - 1, std::move(means));
}

}  // namespace

void report_chain(const TokenPaths& tokens, const ChainFit& fit, const OrderOptions& options,
                  double other_length, const Namer& name_of, Result& result) {
  const auto [token_groups, memory_groups, length] = fit.chosen();
  result.objective = length + other_length;
  result.set_score("order", fit.memories.order);
  result.set_score("token_groups", token_groups);
  result.set_score("memory_groups", memory_groups);
  result.set_score("description_length", result.objective);
  result.set_score("description_length_without_memory", fit.orders[0].length + other_length);
  result.set_score("bits", result.objective / std::numbers::ln2);
  result.set_score("bits_per_step",
                   result.objective / std::numbers::ln2 / static_cast<double>(tokens.paths.nodes.size()));
  const Listing of_tokens = list_groups(fit, 0, token_groups, name_of);
  const Listing of_memories =
      list_groups(fit, token_groups, token_groups + memory_groups, memory_namer(tokens, fit, name_of));
  result.figures.push_back(transitions_figure(fit, of_tokens, of_memories));
  add_orders(fit, other_length, result);
  result.tables.push_back(listing_table(of_tokens, "token_groups", "The groups of tokens", "tokens", 0));
  result.tables.push_back(
      listing_table(of_memories, "memory_groups", "The groups of memories", "memories", token_groups));
  add_waits(fit, of_memories, result.tables.back(), result);
  if (!options.order && fit.memories.order == options.max_order)
    result.notes.emplace_back("The highest order tried was the best, so a higher one may be better still.");
}

}  // namespace mesoscope::blockmodel
