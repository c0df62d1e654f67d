#include "blockmodel/description.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "base/error.hpp"
#include "base/math.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

/// The ways to hand each group's ends of edges, in one direction, to its nodes.
double ends_length(const Partition& groups, std::span<const Count> degrees, bool degree_corrected) {
  const LogFactorial log_factorial;
  const std::vector<std::uint32_t> sizes = group_sizes(groups);
  std::vector<Count> sums(sizes.size(), 0);
  double length = 0;
  for (std::size_t node = 0; node < groups.size(); ++node) {
    sums[groups[node]] += degrees[node];
    if (degree_corrected) length -= log_factorial(degrees[node]);
  }
  for (std::size_t group = 0; group < sizes.size(); ++group)
    length += degree_corrected ? log_factorial(sums[group]) : sums[group] * math::log(sizes[group]);
  return length;
}

double planted_counts_length(const Graph& blocks, Mixing mixing) {
  const LogFactorial log_factorial;
  Count inside = 0;
  Count between = 0;
  double length = 0;
  blocks.for_each_edge([&](NodeId source, NodeId target, double weight) {
    const auto edges = static_cast<Count>(weight);
    (source == target ? inside : between) += edges;
    if (source != target || mixing == Mixing::planted_uniform) length += log_factorial(edges);
  });
  return length + planted_totals_length(static_cast<GroupId>(blocks.node_count()), inside, between,
                                        blocks.directed, mixing);
}

}  // namespace

double partition_length(const Partition& groups, std::span<const std::uint8_t> types) {
  const LogFactorial log_factorial;
  const std::vector<std::uint32_t> sizes = group_sizes(groups);
  std::vector<bool> seen(sizes.size());
  std::array<Count, most_types> nodes_of_type{}, groups_of_type{};
  double length = 0;
  for (std::size_t node = 0; node < groups.size(); ++node) {
    const std::uint8_t type = types.empty() ? 0 : types[node];
    ++nodes_of_type[type];
    if (seen[groups[node]]) continue;
    seen[groups[node]] = true;
    ++groups_of_type[type];
    length -= log_factorial(sizes[groups[node]]);
  }
  for (std::size_t type = 0; type < nodes_of_type.size(); ++type) {
    if (nodes_of_type[type] > 0) length += sizes_length(nodes_of_type[type], groups_of_type[type]);
  }
  return length;
}

double sizes_length(Count nodes, GroupId groups) {
  const LogFactorial log_factorial;
  return math::log(nodes) + log_factorial.choose(nodes - 1, groups - 1) + log_factorial(nodes);
}

double planted_totals_length(GroupId groups, Count inside, Count between, bool directed, Mixing mixing) {
  const LogFactorial log_factorial;
  const double length = mixing == Mixing::planted ? log_factorial.multiset(groups, inside)
                                                  : inside * math::log(groups) - log_factorial(inside);
  if (groups == 1) return length;
  const auto pairs = static_cast<double>(pair_count(groups, directed) - groups);
  return length + between * math::log(pairs) - log_factorial(between) + math::log(inside + between + 1);
}

double degrees_length(const Partition& groups, std::span<const Count> degrees) {
  const LogFactorial log_factorial;
  const NodeLists members = group_members(groups);
  std::vector<IntegerPartitions> sums;
  std::vector<Count> sorted;
  double length = 0;
  for (std::size_t group = 0; group < members.size(); ++group) {
    sorted.clear();
    for (const NodeId node : members[group]) sorted.push_back(degrees[node]);
    std::ranges::sort(sorted);
    IntegerPartitions& sum = sums.emplace_back(IntegerPartitions{0, static_cast<Count>(sorted.size())});
    length += log_factorial(sum.parts);
    for (auto first = sorted.begin(); first != sorted.end();) {
      const auto last = std::upper_bound(first, sorted.end(), *first);
      sum.total += *first * static_cast<Count>(last - first);
      length -= log_factorial(last - first);
      first = last;
    }
  }
  return length + sum_log_partitions(std::move(sums));
}

double edge_counts_length(Graph blocks, std::span<const Partition> above) {
  const LogFactorial log_factorial;
  double length = 0;
  for (const Partition& parents : above) {
    const std::vector<std::uint32_t> sizes = group_sizes(parents);
    blocks = quotient(blocks, parents);
    blocks.for_each_edge([&](NodeId source, NodeId target, double edges) {
      const std::int64_t pairs = source == target ? pair_count(sizes[source], blocks.directed)
                                                  : std::int64_t{sizes[source]} * sizes[target];
      length += log_factorial.multiset(pairs, static_cast<Count>(edges));
    });
    length += partition_length(parents);
  }
  return length + log_factorial.multiset(pair_count(blocks.node_count(), blocks.directed),
                                         static_cast<Count>(blocks.total_weight));
}

double log_symmetries(const Graph& multigraph) {
  const LogFactorial log_factorial;
  double sum = 0;
  multigraph.for_each_edge([&](NodeId source, NodeId target, double edges) {
    sum += log_factorial(static_cast<Count>(edges));
    if (source == target && !multigraph.directed) sum += edges * std::numbers::ln2;
  });
  return sum;
}

Description description_length(const Network& network, const Levels& levels, const Form& form) {
  const Partition& groups = levels[0];
  if (groups.empty()) return {};
  const Graph blocks = quotient(network.graph, groups);
  Description description{.adjacency = log_symmetries(network.graph) - log_symmetries(blocks),
                          .partition = partition_length(groups, network.types)};
  for (const auto* degrees : {&network.out_degrees, &network.in_degrees}) {
    description.adjacency += ends_length(groups, *degrees, form.degree_corrected);
    if (form.degree_corrected) description.degrees += degrees_length(groups, *degrees);
    if (!network.directed()) break;
  }
  description.edge_counts = form.mixing == Mixing::general
                                ? edge_counts_length(blocks, std::span(levels).subspan(1))
                                : planted_counts_length(blocks, form.mixing);
  return description;
}

Description description_length(const Dataset& data, std::span<const Partition> node_levels,
                               const Form& form) {
  const Levels levels = levels_from_nodes(node_levels);
  const bool sided = form.mixing == Mixing::general && !mixes_sides(data, levels[0]);
  const Network network(multigraph_of(data), sided ? data.sides : std::vector<std::uint8_t>());
  Description description = description_length(network, levels, form);
  description.weight_kind = weight_kind(data, levels[0], form);
  if (description.weight_kind == WeightKind::ignore) return description;
  if (form.microcanonical_weights && levels.size() > 1)
    throw DataError("Microcanonical weights can be scored for one level of groups only.");
  const Weights weights(data.graph, description.weight_kind, form.microcanonical_weights);
  const std::vector<WeightSums> pairs = weights.sums(data.graph, levels[0]);
  description.weights =
      form.microcanonical_weights ? weights.microcanonical_length(pairs) : weights.length(pairs);
  return description;
}

WeightKind weight_kind(const Dataset& data, const Partition& groups, const Form& form) {
  if (counts_edges(data)) return WeightKind::ignore;
  return form.weights == WeightKind::automatic ? best_weight_kind(data.graph, groups) : form.weights;
}

bool mixes_sides(const Dataset& data, const Partition& groups) {
  std::vector<std::uint8_t> seen(group_count(groups), 0);
  for (std::size_t node = 0; node < data.sides.size(); ++node) seen[groups[node]] |= 1 << data.sides[node];
  return std::ranges::count(seen, 3) > 0;
}

}  // namespace mesoscope::blockmodel
