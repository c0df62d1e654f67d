#include "blockmodel/annotated.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/math.hpp"
#include "base/text.hpp"
#include "blockmodel/annotated_model.hpp"
#include "blockmodel/report.hpp"
#include "blockmodel/tags.hpp"
#include "blockmodel/verdict.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

/// ln Σ exp(-cost).
double log_total(std::span<const double> costs) {
  const double least = std::ranges::min(costs);
  double sum = 0;
  for (const double cost : costs) sum += math::exp(least - cost);
  return math::log(sum) - least;
}

/// For each of some nodes, L1 / (L0 + L1): the chance of its ties if its group is guessed from its tags,
/// against that if it is guessed blindly. The node is lifted out of the counts, and the other nodes keep
/// their groups.
std::vector<double> likelihood_ratios(const Network& network, const Tags& tags, const Partition& groups,
                                      std::span<const NodeId> nodes, const Context& context) {
  // The groups alone, then with the ties, with the tags, and with both.
  std::array<std::vector<double>, 4> totals;
  for (std::size_t model_index = 0; model_index < totals.size(); ++model_index) {
    const AnnotatedModel model(network, model_index >= 2 ? tags.edges : EdgeList(), tags.names.size(),
                               model_index % 2 == 1);
    State state(model, {{groups}}, 0);
    std::vector<GroupId> targets;
    for (const NodeId node : nodes) {
      context.checkpoint();
      targets = {groups[node]};
      for (GroupId group = 0; group < state.blocks().capacity(); ++group) {
        if (group != groups[node] && state.blocks().types[group] == network.type(node))
          targets.push_back(group);
      }
      state.lift(node);
      totals.at(model_index).push_back(log_total(state.changes(targets)));
    }
  }
  std::vector<double> ratios;
  for (std::size_t at = 0; at < nodes.size(); ++at)
    ratios.push_back(
        1 / (1 + math::exp(std::min(700.0, totals[1][at] - totals[0][at] - totals[3][at] + totals[2][at]))));
  return ratios;
}

/// How far each group of tags shifts the groups of a tagged node's neighbours, as a share of their entropy.
std::vector<double> predictiveness(const Graph& blocks, const Matrix& tagged) {
  const std::vector<double> ends = out_strengths(blocks);
  const auto neighbours = [&](std::span<const double> amounts) {
    std::vector<double> chances(blocks.node_count(), 0);
    double total = 0;
    for (NodeId group = 0; group < blocks.node_count(); ++group) {
      if (ends[group] > 0) total += amounts[group];
      blocks.out.for_each(group, [&](NodeId other, double edges) {
        chances[other] += amounts[group] * (other == group ? 2 : 1) * edges / ends[group];
      });
    }
    for (double& chance : chances) chance /= std::max(total, 1.0);
    return chances;
  };
  std::vector<double> all(tagged.columns, 0);
  for (std::size_t cell = 0; cell < tagged.values.size(); ++cell)
    all[cell % tagged.columns] += tagged.values[cell];
  const std::vector<double> usual = neighbours(all);
  double entropy = 0;
  for (const double chance : usual) entropy -= math::x_log_x(chance);
  std::vector<double> shifts(tagged.rows, 0);
  for (std::uint32_t row = 0; row < tagged.rows && entropy > 1e-12; ++row) {
    const std::vector<double> own = neighbours(tagged.row(row));
    for (std::size_t group = 0; group < own.size(); ++group)
      shifts[row] += own[group] > 0 ? own[group] * math::log(own[group] / usual[group]) / entropy : 0;
  }
  return shifts;
}

void add_tag_groups(const Network& network, const Tags& tags, const Partition& all_groups, Result& result) {
  const NodeId first = network.node_count();
  Partition groups(all_groups.begin() + first, all_groups.end());
  groups = canonical(std::move(groups));
  Matrix tagged(group_count(groups), group_count(result.groups));
  std::vector<double> uses(groups.size(), 0);
  for (std::size_t edge = 0; edge < tags.edges.size(); ++edge) {
    ++tagged(groups[tags.edges.targets[edge] - first], result.groups[tags.edges.sources[edge]]);
    ++uses[tags.edges.targets[edge] - first];
  }
  const std::vector<double> shifts =
      predictiveness(undirected(quotient(network.graph, result.groups)), tagged);
  Table table{"tag_groups",
              "The groups of tags",
              {{"tag_group"}, {"tags"}, {.name = "predictiveness", .numbers = shifts}, {"commonest"}}};
  const NodeLists members = group_members(groups);
  Axis rows{.label = "Group of tags"};
  for (std::size_t group = 0; group < members.size(); ++group) {
    std::vector<NodeId> own(members[group].begin(), members[group].end());
    std::ranges::stable_sort(own, std::greater(), [&](NodeId tag) { return uses[tag]; });
    std::string examples = tags.names[own[0]];
    rows.categories.push_back(examples + (own.size() > 1 ? concat(" +", own.size() - 1) : ""));
    for (std::size_t at = 1; at < std::min<std::size_t>(own.size(), 5); ++at)
      examples += at < 4 ? " | " + tags.names[own[at]] : " | ...";
    table.columns[0].numbers.push_back(static_cast<double>(group));
    table.columns[1].numbers.push_back(static_cast<double>(own.size()));
    table.columns[3].texts.push_back(std::move(examples));
  }
  const std::vector<double>& sizes = table.columns[1].numbers;
  Panel matrix = block_matrix_panel(std::move(tagged), "Tags");
  matrix.series[0].groups.clear();
  matrix.equal_scales = false;
  rows.reversed = true;
  matrix.y = rows;
  result.figures.insert(
      result.figures.begin(),
      {{.id = "tag-matrix",
        .title = "Tags by group",
        .caption = "How many of each group of tags the nodes of each group carry. A group of tags goes by "
                   "its commonest.",
        .panels = {std::move(matrix)}},
       {.id = "predictiveness",
        .title = "How much each group of tags tells",
        .caption = "At 0, such a tag says nothing of a node's neighbours; near 1 it tells their group.",
        .panels = {
            {.x = {.label = "Tags in the group", .scale = sizes[0] > 30 ? Scale::logarithmic : Scale::whole},
             .y = {.label = "Predictiveness",
                   .low = 0,
                   .high = std::max(1.0, 1.05 * std::ranges::max(shifts))},
             .series = {{.x = sizes,
                         .y = shifts,
                         .sizes = std::vector(sizes.size(), 1.6),
                         .texts = rows.categories}}}}}});
  result.set_score("tag_groups", static_cast<double>(members.size()));
  result.tables.insert(result.tables.begin(),
                       {std::move(table),
                        {"tags",
                         "The tags",
                         {{.name = "tag", .texts = tags.names},
                          {.name = "tag_group", .numbers = {groups.begin(), groups.end()}},
                          {.name = "nodes", .numbers = uses}}}});
}

void add_ratios(std::vector<NodeId> nodes, std::vector<double> ratios, Result& result) {
  constexpr std::size_t bins = 21;
  Series bars{.mark = Mark::bars, .y = std::vector(bins, 0.0), .sizes = std::vector(bins, 0.9 / bins)};
  for (std::size_t bin = 0; bin < bins; ++bin) bars.x.push_back((static_cast<double>(bin) + 0.5) / bins);
  for (const double ratio : ratios) ++bars.y[std::min(bins - 1, static_cast<std::size_t>(ratio * bins))];
  const double mean = std::accumulate(ratios.begin(), ratios.end(), 0.0) / static_cast<double>(ratios.size());
  result.set_score("likelihood_ratio", mean);
  result.figures.insert(
      result.figures.begin() + 2,
      {.id = "likelihood-ratios",
       .title = "Do a node's tags predict its ties?",
       .caption = "Each node was taken out, and its ties were predicted with and without its tags. Above one "
                  "half the tags helped.",
       .panels = {{.x = {.label = "Likelihood ratio", .low = 0, .high = 1},
                   .y = {.label = "Nodes"},
                   .series = {std::move(bars), marker(mean, concat("Mean ", rounded_number(mean, 2)))}}}});
  result.tables.push_back({"likelihood_ratios",
                           "How far each node's tags predict its ties",
                           {{.name = "node", .nodes = std::move(nodes)},
                            {.name = "likelihood_ratio", .numbers = std::move(ratios)}}});
}

}  // namespace

Result infer_annotated(const Dataset& data, const AnnotatedOptions& options, const Context& context) {
  const Tags tags = read_tags(data, options.metadata, options.separators);
  const Network network(multigraph_of(data), data.sides);
  const NodeId tag_count = tags.names.size();
  const SearchOptions search{.effort = options.effort};
  const AnnotatedModel model(network, tags.edges, tag_count);
  // The simpler model gives the ties and the tags a partition of the nodes each.
  const Fit ties_alone =
      search_flat(AnnotatedModel(network, EdgeList(), 0), search, context.part(0, 0.2)).best;
  const AnnotatedModel tags_model(network, tags.edges, tag_count, false);
  const Fit tags_alone = search_flat(tags_model, search, context.part(0.2, 0.3)).best;

  Partition start = ties_alone.levels[0];
  const GroupId room = group_limit(model.network()) - ties_alone.groups();
  for (NodeId tag = 0; tag < tag_count; ++tag) {
    const bool singly = tag_count <= 200 && std::cmp_less_equal(tag_count, room);
    start.push_back(ties_alone.groups() +
                    (singly ? static_cast<GroupId>(tag) : tags_alone.levels[0][network.node_count() + tag]));
  }
  compact(std::span(&start, 1));
  Fit best = search_flat(model, search, context.part(0.3, 0.5), start).best;
  if (Fit fresh = search_flat(model, search, context.part(0.5, 0.7)).best; fresh.length < best.length)
    best = std::move(fresh);

  const Partition& groups = best.levels[0];
  Levels levels = {{groups.begin(), groups.begin() + network.node_count()}};
  compact(levels);
  Result result =
      report_groups(network, levels, model.describe(groups), model.describe(model.network().coarsest()));
  add_tag_groups(network, tags, groups, result);
  std::vector<NodeId> nodes = sample_nodes(network.node_count(), 10'000);
  add_ratios(nodes, likelihood_ratios(network, tags, groups, nodes, context), result);
  result.alternatives.push_back({"Without the tags", canonical(ties_alone.levels[0])});
  result.notes = tags.notes;

  // Tags that have one group say nothing, whatever is saved by stating the nodes' groups only once.
  const double apart =
      ties_alone.length + tags_alone.length - partition_length(network.coarsest(), network.types);
  const double evidence = apart - best.length;
  const bool related = evidence > 1e-6 && group_count(levels[0]) > 1 && result.score("tag_groups") > 1;
  result.set_score("description_length_apart", apart);
  result.set_score("log10_odds_of_tags", evidence / std::numbers::ln10);
  result.verdict =
      (related ? concat("The tags tell of the ties, and the evidence is ", evidence_text(evidence), ". ")
       : evidence < -std::numbers::ln10
           ? concat("The tags and the ties are better described by different groups, and the evidence is ",
                    evidence_text(-evidence), ". ")
           : "There is no evidence that the tags tell of the ties. ") +
      result.verdict;
  if (options.samples > 0)
    add_uncertainty(
        sample_posterior(model, best, false, options.samples, context.part(0.7, 0.95), network.node_count()),
        context.part(0.95, 1), result);
  if (nodes.size() < network.node_count())
    result.notes.emplace_back("The likelihood ratio is that of 10,000 evenly spread nodes.");
  note_unused_weights(data, data.graph.weighted(), result);
  note_pooling(data, result.notes);
  return result;
}

}  // namespace mesoscope::blockmodel
