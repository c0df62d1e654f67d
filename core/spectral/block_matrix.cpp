#include "spectral/block_matrix.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"
#include "spectral/embed.hpp"

namespace mesoscope {
namespace {

constexpr GroupId most_shown = 100;

/// A group's nodes of each mode.
using Census = std::array<double, 2>;

struct Blocks {
  const Dataset& data;
  Graph simple;  ///< Weights of 1, and no loops.
  Graph counts;  ///< Between the groups.
  std::vector<Census> censuses;
  std::vector<double> sent, received;

  Blocks(const Dataset& source, const Partition& groups)
      : data(source),
        simple(reweighted(data.graph,
                          [](NodeId from, NodeId to, double weight) { return from != to && weight != 0; })),
        counts(quotient(simple, groups)),
        censuses(counts.node_count()),
        sent(out_strengths(counts)),
        received(in_strengths(counts)) {
    for (NodeId node = 0; node < groups.size(); ++node)
      ++censuses[groups[node]][data.two_mode() ? data.sides[node] : 0];
  }

  /// The pairs of nodes that could have an edge.
  double pairs(const Census& from, const Census& to, bool same) const {
    const double ordered =
        data.two_mode() ? from[0] * to[1] + from[1] * to[0] : from[0] * (to[0] - (same ? 1 : 0));
    return same && !counts.directed ? ordered / 2 : ordered;
  }
  double pairs(NodeId from, NodeId to) const { return pairs(censuses[from], censuses[to], from == to); }
  double chance(NodeId from, NodeId to, double edges) const {
    return edges / std::max(edges, std::max(1.0, pairs(from, to)));
  }
  /// The edges over those that the degrees alone would give.
  double affinity(NodeId from, NodeId to, double edges) const {
    return edges *
           (counts.directed ? 1
            : from == to    ? 4
                            : 2) *
           counts.total_weight / (sent[from] * received[to]);
  }
};

void add_likelihoods(const Blocks& blocks, Result& result) {
  // First as if every block were empty. Groups of one size are alike then, so many groups do not cost their
  // square.
  std::map<Census, double> kinds;
  for (const Census& census : blocks.censuses) ++kinds[census];
  double evidence = 0, likelihood = 0;
  for (const auto& [from, from_count] : kinds) {
    evidence -= from_count * math::log1p(blocks.pairs(from, from, true));
    for (const auto& [to, to_count] : kinds)
      evidence -= from_count * (to_count - (from == to ? 1 : 0)) / (blocks.counts.directed ? 1 : 2) *
                  math::log1p(blocks.pairs(from, to, false));
  }
  blocks.counts.for_each_edge([&](NodeId from, NodeId to, double edges) {
    const double pairs = std::max(edges, blocks.pairs(from, to));
    likelihood += math::x_log_x(edges) + math::x_log_x(pairs - edges) - math::x_log_x(pairs);
    evidence += math::log_gamma(edges + 1) + math::log_gamma(pairs - edges + 1) - math::log_gamma(pairs + 1);
  });
  result.set_score("log_likelihood", likelihood);
  result.set_score("log_evidence", evidence);
}

Table block_table(const Blocks& blocks, std::span<const std::string> names) {
  Table table{"block_matrix",
              "The blocks that have edges",
              {{.name = "from"},
               {.name = "to"},
               {.name = "edges"},
               {.name = "pairs"},
               {.name = "probability"},
               {.name = "degree_corrected"}}};
  blocks.counts.for_each_edge([&](NodeId from, NodeId to, double edges) {
    const std::array<double, 6> row = {
        static_cast<double>(from), static_cast<double>(to),        edges,
        blocks.pairs(from, to),    blocks.chance(from, to, edges), blocks.affinity(from, to, edges)};
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column < 2 && !names.empty()) {
        table.columns[column].texts.push_back(names[column == 0 ? from : to]);
      } else {
        table.columns[column].numbers.push_back(row[column]);
      }
    }
  });
  return table;
}

Table propensity_table(const Blocks& blocks, const Partition& groups) {
  Table table{
      "propensities", "Each node's share of its group's edges", {{.name = "node"}, {.name = "propensity"}}};
  for (NodeId node = 0; node < groups.size(); ++node) {
    const double ends =
        blocks.sent[groups[node]] + (blocks.counts.directed ? blocks.received[groups[node]] : 0);
    table.columns[0].nodes.push_back(node);
    table.columns[1].numbers.push_back(blocks.simple.degree(node) / std::max(1.0, ends));
  }
  return table;
}

Figure heat_map(const Blocks& blocks, bool corrected, std::span<const std::string> names) {
  const NodeId shown = std::min<NodeId>(blocks.counts.node_count(), most_shown);
  Matrix cells(shown, shown);
  for (NodeId from = 0; from < shown; ++from) {
    blocks.counts.out.for_each(from, [&](NodeId to, double edges) {
      if (to < shown)
        cells(from, to) = corrected ? blocks.affinity(from, to, edges) : blocks.chance(from, to, edges);
    });
  }
  Panel panel = block_matrix_panel(std::move(cells), corrected ? "Edges over expected" : "Probability");
  if (!names.empty()) panel.x = panel.y = {.categories = {names.begin(), names.begin() + shown}};
  panel.y.reversed = true;
  return {.id = corrected ? "degree-corrected-block-matrix" : "block-matrix",
          .title = corrected ? "Degree-corrected block matrix" : "Block matrix",
          .caption =
              concat(corrected ? "The edges between two groups, over the number that their degrees alone "
                                 "would give. Above 1 the groups seek each other."
                               : "The chance of an edge between a node of one group and a node of another.",
                     blocks.counts.directed ? " Edges run from the row to the column." : "",
                     shown < blocks.counts.node_count() ? " Only the 100 largest groups are shown." : ""),
          .panels = {std::move(panel)}};
}

std::string block_verdict(const Blocks& blocks) {
  double inside = 0, inside_pairs = 0;
  Census all{};
  blocks.counts.for_each_edge(
      [&](NodeId from, NodeId to, double edges) { inside += from == to ? edges : 0; });
  for (const Census& census : blocks.censuses) {
    inside_pairs += blocks.pairs(census, census, true);
    all = {all[0] + census[0], all[1] + census[1]};
  }
  const auto share = [](double edges, double pairs) {
    return rounded_number(100 * edges / std::max(1.0, pairs), 3);
  };
  if (blocks.censuses.size() == 1)
    return concat("In the one group, ", share(inside, inside_pairs), "% of the pairs have an edge.");
  return concat("Inside the ", blocks.censuses.size(), " groups ", share(inside, inside_pairs),
                "% of the pairs have an edge, and between them ",
                share(blocks.counts.total_weight - inside, blocks.pairs(all, all, true) - inside_pairs),
                "%.");
}

}  // namespace

void add_block_matrix(const Dataset& data, Result& result, std::span<const std::string> names) {
  const Blocks blocks(data, result.groups);
  add_likelihoods(blocks, result);
  result.tables.push_back(block_table(blocks, names));
  result.tables.push_back(propensity_table(blocks, result.groups));
  for (const bool corrected : {false, true}) result.figures.push_back(heat_map(blocks, corrected, names));
  if (result.verdict.empty()) result.verdict = block_verdict(blocks);
  if (data.graph.weighted())
    result.notes.emplace_back("The block matrix counts each edge once, whatever its weight.");
  if (blocks.simple.edge_count < data.graph.edge_count)
    result.notes.emplace_back("The block matrix leaves out loops and edges with no weight.");
}

Result estimate_block_matrix(const Dataset& data, const BlockMatrixOptions& options, const Context& context) {
  Result result;
  std::vector<std::string> names;
  if (options.groups.empty()) {
    Result found = laplacian_embedding_groups(data, {.groups = {.count = {.k = options.k}}}, context);
    result = {.groups = std::move(found.groups), .notes = std::move(found.notes)};
    result.notes.emplace_back(
        "No column of groups was named, so they come from the Laplacian spectral embedding.");
  } else {
    if (options.k) throw UsageError("--groups fixes the number of groups, so leave out --k.");
    context.progress(0, "Counting edges");
    const Attribute& attribute = data.attribute(options.groups);
    const auto unknown = static_cast<GroupId>(attribute.values.size());
    result.groups = attribute.codes;
    if (const auto missing = std::ranges::count(result.groups, no_group); missing > 0)
      result.notes.push_back(concat("One group holds the ", counted(missing, "node"), " with no value in \"",
                                    attribute.name, "\"."));
    std::ranges::replace(result.groups, no_group, unknown);
    const std::vector<GroupId> numbers = renumber_groups(result);
    names.resize(group_count(result.groups));
    for (GroupId code = 0; code < std::ssize(numbers); ++code) {
      if (numbers[code] != no_group)
        names[numbers[code]] = code == unknown ? "(none)" : attribute.values[code];
    }
  }
  add_block_matrix(data, result, names);
  return result;
}

}  // namespace mesoscope
