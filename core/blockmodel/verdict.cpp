#include "blockmodel/verdict.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "base/math.hpp"
#include "base/text.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

/// The ends in one group of the edges that it has with another, or with itself.
double ends_of(NodeId group, NodeId other, double edges) { return group == other ? 2 * edges : edges; }

/// Most of the network is in groups that are clearly keener on themselves than chance would have it, and
/// about as keen as on any other group.
bool is_assortative(const Graph& blocks, std::span<const double> ends) {
  double keen = 0;
  for (NodeId group = 0; group < blocks.node_count(); ++group) {
    double own = 0, rival = 0;
    blocks.out.for_each(group, [&](NodeId other, double edges) {
      double& affinity = other == group ? own : rival;
      affinity = std::max(affinity, ends_of(group, other, edges) / ends[other]);
    });
    if (own >= 0.7 * rival && own * 2 * blocks.total_weight > 1.1 * ends[group]) keen += ends[group];
  }
  return keen > 0.75 * 2 * blocks.total_weight;
}

/// With the groups in falling order of degree, nearly all densities fall along each row.
bool is_layered_around_core(const Graph& blocks, std::span<const double> ends,
                            std::span<const std::uint32_t> sizes) {
  const auto degree = [&](NodeId group) { return ends[group] / sizes[group]; };
  std::vector<NodeId> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), degree);
  if (degree(order.front()) < 2 * degree(order.back())) return false;
  double excess = 0;
  std::vector<double> row(sizes.size());
  for (NodeId group = 0; group < sizes.size(); ++group) {
    std::ranges::fill(row, 0);
    blocks.out.for_each(group,
                        [&](NodeId other, double edges) { row[other] = ends_of(group, other, edges); });
    double lowest = std::numeric_limits<double>::infinity();
    for (const NodeId other : order) {
      const double partners = sizes[other] - (other == group ? 1 : 0);
      if (partners == 0) continue;
      lowest = std::min(lowest, row[other] / partners);
      excess += std::max(0.0, row[other] - 1.3 * lowest * partners);
    }
  }
  return excess < 0.05 * 2 * blocks.total_weight;
}

/// The groups fall into two camps with most edges between them. The camps are found greedily.
bool is_two_sided(const Graph& blocks) {
  std::vector<int> camps(blocks.node_count(), 0);
  std::vector<double> pulls(blocks.node_count(), 0);
  for (NodeId placed = 0; placed < blocks.node_count(); ++placed) {
    const auto urgency = [&](NodeId group) { return camps[group] != 0 ? -1 : std::abs(pulls[group]); };
    NodeId next = 0;
    for (NodeId group = 1; group < blocks.node_count(); ++group)
      next = urgency(group) > urgency(next) ? group : next;
    camps[next] = pulls[next] > 0 ? -1 : 1;
    blocks.out.for_each(next, [&](NodeId other, double edges) { pulls[other] += camps[next] * edges; });
  }
  double across = 0;
  blocks.for_each_edge(
      [&](NodeId one, NodeId other, double edges) { across += camps[one] != camps[other] ? edges : 0; });
  return across > (blocks.node_count() == 2 ? 0.6 : 0.8) * blocks.total_weight;
}

}  // namespace

Pattern pattern_of(const Graph& blocks, std::span<const std::uint32_t> sizes) {
  const Graph both_ways = undirected(blocks);
  const std::vector<double> ends = out_strengths(both_ways);
  if (is_layered_around_core(both_ways, ends, sizes)) return Pattern::core_periphery;
  if (is_assortative(both_ways, ends)) return Pattern::communities;
  return is_two_sided(both_ways) ? Pattern::two_sided : Pattern::mixed;
}

std::string evidence_text(double nats) {
  const double digits = nats / std::numbers::ln10;
  if (digits >= 6) return concat("overwhelming (odds of 10^", static_cast<std::int64_t>(digits), " to 1)");
  const double odds = math::exp(nats);
  return concat(odds < 10     ? "weak"
                : odds < 1000 ? "moderate"
                              : "strong",
                " (odds of ", odds < 10 ? rounded_number(odds, 2) : grouped_number(std::llround(odds)),
                " to 1)");
}

std::string verdict(const Network& network, std::span<const Partition> node_levels, const Description& found,
                    const Description& none) {
  const Partition& groups = node_levels[0];
  if (network.edges() == 0) return "There are no edges, and so nothing to tell groups by.";
  const GroupId count = group_count(groups);
  if (count == group_count(network.coarsest())) {
    return concat("There is no evidence of groups", count > 1 ? " beyond the two sides" : "", ": one group",
                  count > 1 ? " for each side" : "",
                  " describes the network best, so any split may be chance, ",
                  "or the network is too small to tell.");
  }
  const double evidence = none.total() - found.total();
  constexpr std::array sorts = {"communities, each tied most closely to itself",
                                "arranged as a core and its periphery",
                                "two-sided, with most ties running between two camps",
                                "mixed, each with its own pattern of ties to the others"};
  const auto pattern_at = [&](const Partition& level) {
    return network.types.empty() ? pattern_of(quotient(network.graph, level), group_sizes(level))
                                 : Pattern::two_sided;
  };
  const Pattern pattern = pattern_at(groups);
  const bool by_weights =
      evidence > 0 && pattern == Pattern::mixed && none.weights - found.weights > 0.75 * evidence;
  std::string sort = by_weights ? "set apart mainly by the weights of their ties"
                                : sorts.at(static_cast<std::size_t>(pattern));
  for (const Partition& level : node_levels.subspan(1)) {
    if (pattern != Pattern::mixed || group_count(level) == 1 || pattern_at(level) != Pattern::communities)
      continue;
    sort += concat(", and which together form ", counted(group_count(level), "community", "communities"));
    break;
  }
  if (evidence <= 0) {
    return concat("The best ", counted(count, "group"), " are ", sort,
                  ", but the evidence is for no groups at all, ", "and it is ", evidence_text(-evidence),
                  '.');
  }
  return concat("There are ", counted(count, "group"), ", which are ", sort,
                "; the evidence against no groups is ", evidence_text(evidence), '.');
}

}  // namespace mesoscope::blockmodel
