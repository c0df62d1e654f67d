#include "score/modularity.hpp"

#include "graph/operations.hpp"

namespace mesoscope {
namespace {

struct GroupWeights {
  double inside = 0;        ///< Of all groups, each edge once.
  std::vector<double> out;  ///< In an undirected graph, half of each group's degree sum.
};

GroupWeights weigh_groups(const Graph& graph, const Adjacency& rows, std::span<const GroupId> groups) {
  GroupWeights sums{.out = std::vector<double>(group_count(groups))};
  const double share = graph.directed ? 1 : 0.5;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const GroupId own = groups[node];
    if (own == no_group) continue;
    double inside = 0;
    double all = rows.degree(node);
    if (graph.weighted()) {
      all = 0;
      rows.for_each(node, [&](NodeId other, double weight) {
        const double counted = other == node && !graph.directed ? 2 * weight : weight;
        all += counted;
        inside += counted * static_cast<double>(groups[other] == own);
      });
    } else {
      std::uint32_t alike = 0;
      std::uint32_t loops = 0;
      for (const NodeId other : rows.row(node)) {
        alike += groups[other] == own ? 1 : 0;
        loops += other == node ? 1 : 0;
      }
      if (graph.directed) loops = 0;
      inside = alike + loops;
      all += loops;
    }
    sums.inside += share * inside;
    sums.out[own] += share * all;
  }
  return sums;
}

}  // namespace

bool has_modularity(const Graph& graph) { return graph.total_weight > 0 && !has_negative_weight(graph); }

double modularity(const Graph& graph, std::span<const GroupId> groups, double resolution) {
  const double total = graph.total_weight;
  if (total == 0) return 0;
  const GroupWeights sums = weigh_groups(graph, graph.out, groups);
  const std::vector<double> in = graph.directed ? weigh_groups(graph, graph.in, groups).out : sums.out;
  double expected = 0;
  for (std::size_t group = 0; group < in.size(); ++group)
    expected += (sums.out[group] / total) * (in[group] / total);
  return sums.inside / total - resolution * expected;
}

double constant_potts(const Graph& graph, std::span<const GroupId> groups, double resolution) {
  double pairs = 0;
  for (const double size : group_sizes(groups)) pairs += size * (size - 1) / (graph.directed ? 1 : 2);
  return weigh_groups(graph, graph.out, groups).inside - resolution * pairs;
}

}  // namespace mesoscope
