#include "blockmodel/overlapping.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"
#include "blockmodel/figures.hpp"
#include "blockmodel/overlap_search.hpp"
#include "blockmodel/report.hpp"
#include "blockmodel/shares.hpp"
#include "blockmodel/verdict.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

Shares shares_of(const OverlapModel& model, const Fit& fit) {
  return {static_cast<NodeId>(model.ends().size()), fit.levels[0],
          [&](NodeId end) { return std::pair(model.owner(end), 1); }};
}

/// The edges that have an end outside its node's main group.
Table edge_ends(const OverlapModel& model, const Partition& of_ends, const Partition& main) {
  Table table{"edge_ends",
              "Edges outside their nodes' main groups",
              {{"source"}, {"target"}, {"source_group"}, {"target_group"}}};
  model.network().graph.for_each_edge([&](NodeId tail, NodeId head, double) {
    if (of_ends[tail] == main[model.owner(tail)] && of_ends[head] == main[model.owner(head)]) return;
    table.columns[0].nodes.push_back(model.owner(tail));
    table.columns[1].nodes.push_back(model.owner(head));
    table.columns[2].numbers.push_back(of_ends[tail]);
    table.columns[3].numbers.push_back(of_ends[head]);
  });
  return table;
}

void add_mixtures(Result& result) {
  std::map<Partition, std::vector<NodeId>> members;
  for (NodeId node = 0; node < result.groups.size(); ++node) {
    Partition mixture(result.memberships.groups_of(node).begin(), result.memberships.groups_of(node).end());
    std::ranges::sort(mixture);
    members[mixture].push_back(node);
  }
  std::vector<std::pair<Partition, std::vector<NodeId>>> mixtures(members.begin(), members.end());
  std::ranges::stable_sort(mixtures, std::greater(),
                           [](const auto& mixture) { return mixture.second.size(); });
  Table table{"mixtures", "The nodes in each set of groups", {{"groups"}, {"nodes"}}};
  std::vector<std::string> names;
  std::vector<double> sizes;
  NodeLists shown;
  for (const auto& [groups, nodes] : mixtures) {
    std::string name;
    for (const GroupId group : groups) name += concat(name.empty() ? "" : "+", group);
    table.columns[0].texts.push_back(name);
    table.columns[1].numbers.push_back(static_cast<double>(nodes.size()));
    if (groups.size() == 1 || names.size() == 20) continue;
    names.push_back(name);
    sizes.push_back(static_cast<double>(nodes.size()));
    shown.push_back(nodes);
  }
  result.tables.insert(result.tables.begin(), std::move(table));
  if (names.empty()) return;
  Panel panel = bar_panel(std::move(names), std::move(sizes), "Nodes");
  panel.x.label = "Groups";
  panel.series[0].members = std::move(shown);
  result.figures.insert(result.figures.begin(),
                        {.id = "overlaps",
                         .title = "Where the groups overlap",
                         .caption = "The commonest sets of groups that nodes belong to at once.",
                         .panels = {std::move(panel)}});
}

}  // namespace

Result infer_overlap(const Dataset& data, const OverlapOptions& options, const Context& context) {
  const BlockModel ordinary(data, {.weights = WeightKind::ignore});
  if (ordinary.network().edges() == 0)
    throw DataError("The weights count parallel edges, and all of them are zero.");
  const OverlapModel model(ordinary.network());
  const OverlapOutcome outcome = search_overlap(model, ordinary, options.search, context);
  const double evidence = outcome.overlapping ? outcome.separate.length - outcome.overlapping->length : 0;
  const Fit& chosen =
      outcome.overlapping && (evidence > 0 || options.always) ? *outcome.overlapping : outcome.separate;

  const Shares shares = shares_of(model, chosen);
  Partition groups = chosen.levels[0];
  for (GroupId& group : groups) group = shares.numbers[group];
  Result result{.groups = shares.main, .memberships = shares.memberships, .objective = chosen.length};
  const std::int64_t overlapping = shares.shared_nodes();
  const std::int64_t loners = std::ranges::count(shares.main, chosen.groups());

  const Description found = model.describe(groups), none = model.describe(model.network().coarsest());
  result.scores = {{"groups", static_cast<double>(chosen.groups())},
                   {"overlapping_nodes", static_cast<double>(overlapping)},
                   {"description_length", chosen.length},
                   {"description_length_without_overlap", outcome.separate.length},
                   {"description_length_without_groups", none.total()}};
  result.tables = {terms_table(found, none)};
  result.figures = {block_matrix_figure(quotient(model.network().graph, groups), {&groups, 1}),
                    terms_figure(result.tables[0])};
  if (outcome.overlapping) {
    result.set_score("description_length_with_overlap", outcome.overlapping->length);
    result.set_score("log10_odds_of_overlap", evidence / std::numbers::ln10);
    add_rivals(std::array{Rival{"without overlap", outcome.separate.groups(), outcome.separate.length},
                          Rival{"with overlap", outcome.overlapping->groups(), outcome.overlapping->length}},
               result);
    const Fit& other = &chosen == &outcome.separate ? *outcome.overlapping : outcome.separate;
    result.alternatives.push_back(
        {&other == &outcome.separate ? "Without overlap" : "With overlap (main groups)",
         canonical(shares_of(model, other).main)});
  }
  add_mixtures(result);
  if (overlapping > 0) result.tables.push_back(edge_ends(model, groups, result.groups));

  const std::string count = counted(chosen.groups(), "group");
  const std::string shared = concat(counted(overlapping, "node is", "nodes are"), " in more than one");
  result.verdict =
      evidence > 0 ? concat("The groups overlap: there are ", count, ", ", shared,
                            ", and the evidence against separate groups is ", evidence_text(evidence), '.')
      : overlapping > 0
          ? concat("The best overlapping fit has ", count, ", and ", shared,
                   ", but the evidence is for separate groups, and it is ", evidence_text(-evidence), '.')
      : chosen.groups() == group_count(model.network().coarsest())
          ? "There is no evidence of groups, whether they overlap or not."
          : concat("There is no evidence of overlap: ", chosen.groups(),
                   " separate groups describe the network best.");
  result.notes.emplace_back(
      "The description lengths are those of the overlapping model, and cannot be compared with those of "
      "other methods.");
  if (loners > 0)
    result.notes.push_back(concat("The model leaves out ", counted(loners, "node"),
                                  " with no edges, shown as group ", chosen.groups(), '.'));
  note_unused_weights(data, data.graph.weighted(), result);
  note_pooling(data, result.notes);
  return result;
}

}  // namespace mesoscope::blockmodel
