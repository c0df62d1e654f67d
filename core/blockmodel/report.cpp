#include "blockmodel/report.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "base/text.hpp"
#include "blockmodel/figures.hpp"
#include "blockmodel/verdict.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

Table groups_table(const Graph& blocks, const Partition& groups) {
  const std::vector<std::uint32_t> sizes = group_sizes(groups);
  std::vector<double> numbers(sizes.size()), inside(sizes.size(), 0), outside(sizes.size(), 0);
  std::iota(numbers.begin(), numbers.end(), 0);
  blocks.for_each_edge([&](NodeId source, NodeId target, double edges) {
    (source == target ? inside : outside)[source] += edges;
    if (source != target) outside[target] += edges;
  });
  return {.name = "blocks",
          .title = "The groups and their edges",
          .columns = {{.name = "group", .numbers = numbers},
                      {.name = "nodes", .numbers = {sizes.begin(), sizes.end()}},
                      {.name = "edges_inside", .numbers = inside},
                      {.name = "edges_outside", .numbers = outside}}};
}

}  // namespace

Result report_groups(const Network& network, const Levels& levels, const Description& found,
                     const Description& none) {
  std::vector<Partition> node_levels = levels_of_nodes(levels);
  Result result{.groups = node_levels[0], .objective = found.total()};
  const Graph blocks = quotient(network.graph, result.groups);
  result.verdict = verdict(network, node_levels, found, none);
  result.scores = {{"groups", static_cast<double>(blocks.node_count())},
                   {"description_length", found.total()},
                   {"description_length_without_groups", none.total()},
                   {"evidence", none.total() - found.total()}};
  result.tables = {groups_table(blocks, result.groups), terms_table(found, none)};
  result.figures = {block_matrix_figure(blocks, node_levels), terms_figure(result.tables[1])};
  if (levels.size() > 1) {
    result.figures.insert(result.figures.begin(), hierarchy_figure(node_levels));
    result.set_score("levels", static_cast<double>(levels.size()));
    result.levels = std::move(node_levels);
  }
  return result;
}

void add_uncertainty(const Posterior& posterior, const Context& context, Result& result) {
  result.memberships = marginals(posterior.samples, result.groups, context);
  Table table{.name = "memberships",
              .title = "How sure each node's group is",
              .columns = {{"node"}, {"group"}, {"probability"}, {"other_group"}, {"other_probability"}}};
  double certainty = 0;
  for (NodeId node = 0; node < result.groups.size(); ++node) {
    const std::span<const GroupId> groups = result.memberships.groups_of(node);
    const std::span<const double> shares = result.memberships.shares_of(node);
    const std::size_t own = std::ranges::find(groups, result.groups[node]) - groups.begin();
    const std::size_t other = own == 0 ? 1 : 0;
    const auto share = [&](std::size_t at) { return at < shares.size() ? shares[at] : 0; };
    table.columns[0].nodes.push_back(node);
    table.columns[1].numbers.push_back(result.groups[node]);
    table.columns[2].numbers.push_back(share(own));
    table.columns[3].texts.push_back(other < groups.size() ? std::to_string(groups[other]) : "");
    table.columns[4].numbers.push_back(share(other));
    certainty += share(own) / static_cast<double>(result.groups.size());
  }
  const std::span<const double> counts = std::span(posterior.counts).subspan(posterior.warm_up);
  std::map<double, double> chances;
  for (const double count : counts) chances[count] += 1 / static_cast<double>(counts.size());
  Table numbers{
      .name = "group_counts", .title = "How many groups there are", .columns = {{"groups"}, {"probability"}}};
  for (const auto& [count, chance] : chances) {
    numbers.columns[0].numbers.push_back(count);
    numbers.columns[1].numbers.push_back(chance);
  }
  result.set_score("mean_groups",
                   std::accumulate(counts.begin(), counts.end(), 0.0) / static_cast<double>(counts.size()));
  result.set_score("mean_certainty", certainty);
  result.figures.push_back(group_counts_figure(numbers));
  result.figures.push_back(trace_figure(posterior));
  result.tables.push_back(std::move(table));
  result.tables.push_back(std::move(numbers));
}

void add_rivals(std::span<const Rival> rivals, Result& result) {
  Table table{.name = "models",
              .title = "The models tried",
              .columns = {{"model"}, {"groups"}, {"description_length"}, {"log10_odds"}}};
  const double best = std::ranges::min(rivals, {}, &Rival::length).length;
  std::vector<double> excess;
  for (const Rival& rival : rivals) {
    table.columns[0].texts.push_back(rival.name);
    table.columns[1].numbers.push_back(rival.groups);
    table.columns[2].numbers.push_back(rival.length);
    table.columns[3].numbers.push_back((best - rival.length) / std::numbers::ln10);
    excess.push_back(rival.length - best);
  }
  result.figures.insert(result.figures.begin(), rivals_figure(table.columns[0].texts, excess));
  result.tables.insert(result.tables.begin(), std::move(table));
}

void note_pooling(const Dataset& data, std::vector<std::string>& notes) {
  if (data.has_time() || data.has_layers())
    notes.push_back(
        concat("All ", data.has_time() ? "times" : "layers", " were taken together as one network."));
}

void note_unused_weights(const Dataset& data, bool weighted, Result& result) {
  if (data.multigraph || !weighted) return;
  result.notes.emplace_back(
      "This model has no place for weights, so each tie counted once. If the weights count repeated ties, "
      "read the network as a multigraph.");
}

}  // namespace mesoscope::blockmodel
