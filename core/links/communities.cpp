#include "links/communities.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "links/figures.hpp"

namespace mesoscope {
namespace {

Graph simple_graph(const Graph& graph, bool weighted, Result& result) {
  // Tanimoto's similarity does not change with the scale of the weights, but their squares could overflow.
  const double largest = graph.weighted() ? std::ranges::max(graph.out.weights) : 1;
  EdgeList edges;
  graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    if (source != target && weight > 0)
      edges.add(source, target, weighted ? std::max(1e-100, weight / largest) : 1);
  });
  if (edges.size() == 0) throw DataError("There is no edge with any weight between two different nodes.");
  if (edges.size() < graph.edge_count)
    result.notes.emplace_back("Loops and edges with no weight are left out, and belong to no community.");
  if (graph.directed) result.notes.emplace_back("Directions are ignored: opposite edges count as one.");
  if (graph.weighted() && !weighted) result.notes.emplace_back("Jaccard's similarity ignores the weights.");
  Graph simple = make_graph(graph.node_count(), edges);
  if (!weighted) simple.out.weights = {};
  return simple;
}

EdgeHierarchy::Level choose_level(const EdgeHierarchy& tree, std::optional<double> threshold) {
  EdgeHierarchy::Level chosen{1, 0, 0};
  for (const EdgeHierarchy::Level& level : tree.levels) {
    // Of equal densities the coarser wins.
    if (threshold ? level.similarity >= *threshold - 1e-12 : level.density >= chosen.density - 1e-12)
      chosen = level;
  }
  return chosen;
}

/// The group of the edge at each entry of the rows.
Partition entry_groups(const Graph& simple, const Partition& edge_groups) {
  Partition groups;
  for (const std::uint32_t edge : edges_of_entries(simple)) groups.push_back(edge_groups[edge]);
  return groups;
}

void group_nodes(const Graph& simple, Partition groups, std::span<const std::uint32_t> sizes,
                 std::uint32_t min_edges, Result& result) {
  const auto lone_group = static_cast<GroupId>(sizes.size());
  for (NodeId node = 0; node < simple.node_count(); ++node) {
    const std::span<GroupId> own = std::span(groups).subspan(simple.out.offsets[node], simple.degree(node));
    std::ranges::sort(own);
    std::vector<Memberships::Share> shares;
    for (const GroupId group : own) {
      if (shares.empty() || shares.back().group != group) {
        if (!shares.empty() && sizes[group] < min_edges) break;  // They come largest first.
        shares.push_back({group, 0});
      }
      ++shares.back().amount;
    }
    if (shares.empty()) shares.push_back({lone_group, 1});
    result.memberships.add_node(std::move(shares));
    result.groups.push_back(result.memberships.groups_of(node)[0]);
  }
  if (const auto lone = std::ranges::count(result.groups, lone_group); lone > 0)
    result.notes.push_back(concat("Group ", lone_group, " is no community: it holds the ",
                                  counted(lone, "node"), " with no edge."));
}

Table community_table(std::span<const std::uint32_t> sizes, const Graph& simple, const Partition& groups) {
  std::vector<double> nodes(sizes.size());
  std::vector<NodeId> last_seen(sizes.size(), UINT32_MAX);
  for (NodeId node = 0; node < simple.node_count(); ++node) {
    for (std::uint32_t entry = simple.out.offsets[node]; entry < simple.out.offsets[node + 1]; ++entry)
      nodes[groups[entry]] += std::exchange(last_seen[groups[entry]], node) != node;
  }
  Table table{"communities",
              "Communities of two edges or more",
              {{.name = "group"}, {.name = "edges"}, {.name = "nodes"}, {.name = "density"}}};
  for (std::size_t group = 0; group < sizes.size() && sizes[group] > 1; ++group) {
    const double edges = sizes[group], count = nodes[group];
    std::size_t column = 0;
    for (const double value :
         {static_cast<double>(group), edges, count, 2 * (edges - count + 1) / ((count - 2) * (count - 1))})
      table.columns[column++].numbers.push_back(value);
  }
  return table;
}

}  // namespace

Result link_communities(const Dataset& data, const LinkOptions& options, const Context& context) {
  Result result;
  const Graph simple = simple_graph(
      data.graph, options.similarity != EdgeSimilarity::jaccard && data.graph.weighted(), result);
  const EdgeHierarchy tree = edge_hierarchy(simple, context);
  const EdgeHierarchy::Level level = choose_level(tree, options.threshold);
  const double threshold = options.threshold.value_or(level.similarity);
  const Partition edge_groups = tree.cut(level.merge_count);
  const std::vector<std::uint32_t> sizes = group_sizes(edge_groups);
  const Partition groups = entry_groups(simple, edge_groups);
  group_nodes(simple, groups, sizes, options.min_edges, result);
  data.graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    const NodeId* entry = std::to_address(std::ranges::lower_bound(simple.out.row(source), target));
    result.edge_groups.push_back(source != target && weight > 0 ? groups[entry - simple.out.neighbours.data()]
                                                                : no_group);
  });

  std::int64_t overlapping = 0;
  for (NodeId node = 0; node < simple.node_count(); ++node)
    overlapping += result.memberships.groups_of(node).size() > 1;
  result.tables.push_back(community_table(sizes, simple, groups));
  result.scores = {{"groups", static_cast<double>(sizes.size())},
                   {"partition_density", level.density},
                   {"threshold", threshold},
                   {"overlapping_nodes", static_cast<double>(overlapping)}};
  result.objective = -level.density;
  result.figures = {density_figure(tree, threshold),
                    dendrogram_figure(tree, edge_groups, level.merge_count, threshold)};
  result.verdict = concat("The edges fall into ", counted(std::ssize(sizes), "community", "communities"),
                          ", ", grouped_number(static_cast<std::int64_t>(result.tables[0].row_count())),
                          " of them with two edges or more, and ",
                          counted(overlapping, "node belongs", "nodes belong"), " to several.");
  if (level.density < 1e-9 && !options.threshold)
    result.notes.emplace_back("No cut gives communities that are denser than trees, so these mean little.");
  return result;
}

}  // namespace mesoscope
