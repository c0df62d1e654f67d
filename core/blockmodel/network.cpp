#include "blockmodel/network.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

Partition degree_classes(std::span<const Count> degrees) {
  std::unordered_map<Count, GroupId> numbers;
  Partition classes;
  for (const Count degree : degrees)
    classes.push_back(numbers.try_emplace(degree, static_cast<GroupId>(numbers.size())).first->second);
  return classes;
}

}  // namespace

Network::Network(Graph multigraph, std::vector<std::uint8_t> node_types)
    : graph(std::move(multigraph)), types(std::move(node_types)) {
  if (graph.total_weight > 1e9) {
    throw DataError("Block models can count at most a thousand million edges, parallel ones included.");
  }
  const std::vector<double> out = out_strengths(graph);
  const std::vector<double> in = in_strengths(graph);
  out_degrees.assign(out.begin(), out.end());
  in_degrees.assign(in.begin(), in.end());
  out_classes = degree_classes(out_degrees);
  in_classes = directed() ? degree_classes(in_degrees) : out_classes;
}

const Graph& Network::view(Random& random) const {
  return views.empty() || random.chance(0.25) ? graph : views[random.below(views.size())];
}

Partition Network::coarsest() const {
  return types.empty() ? Partition(node_count(), 0) : canonical({types.begin(), types.end()});
}

bool counts_edges(const Dataset& data) { return data.multigraph || !data.graph.weighted(); }

Count parallel_edges(double weight) {
  if (weight < 0 || weight != std::floor(weight) || weight > 1e9) {
    throw DataError(concat("The weight ", weight, " cannot count parallel edges. Read the network without ",
                           "the multigraph setting."));
  }
  return static_cast<Count>(weight);
}

Graph multigraph_of(const Dataset& data) {
  Graph graph = data.graph;
  if (!counts_edges(data)) {
    graph.out.weights = graph.in.weights = std::vector<double>();
    graph.total_weight = graph.edge_count;
  }
  if (!graph.weighted()) return graph;
  EdgeList edges;
  graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    if (parallel_edges(weight) > 0) edges.add(source, target, weight);
  });
  return make_graph(graph.node_count(), edges, graph.directed);
}

Levels levels_from_nodes(std::span<const Partition> node_levels) {
  Levels levels = {node_levels[0]};
  for (std::size_t level = 1; level < node_levels.size(); ++level) {
    const Partition& finer = node_levels[level - 1];
    Partition& parents = levels.emplace_back(group_count(finer), no_group);
    for (std::size_t node = 0; node < finer.size(); ++node) {
      GroupId& parent = parents[finer[node]];
      if (parent != no_group && parent != node_levels[level][node]) {
        throw DataError(concat("Level ", level + 1, " cuts through a group of level ", level,
                               ". Each level must join whole groups of the one before it, finest first."));
      }
      parent = node_levels[level][node];
    }
  }
  compact(levels);
  return levels;
}

std::vector<Partition> levels_of_nodes(const Levels& levels) {
  std::vector<Partition> node_levels = {canonical(levels[0])};
  Partition groups = levels[0];
  for (std::size_t level = 1; level < levels.size(); ++level) {
    for (GroupId& group : groups) group = levels[level][group];
    node_levels.push_back(canonical(groups));
  }
  return node_levels;
}

void compact(std::span<Partition> levels) {
  for (std::size_t level = 0; level < levels.size(); ++level) {
    std::vector<GroupId> numbers(group_count(levels[level]), no_group);
    Partition parents;
    GroupId next = 0;
    for (GroupId& group : levels[level]) {
      if (numbers[group] == no_group) {
        numbers[group] = next++;
        if (level + 1 < levels.size()) parents.push_back(levels[level + 1][group]);
      }
      group = numbers[group];
    }
    if (level + 1 < levels.size()) levels[level + 1] = std::move(parents);
  }
}

std::vector<GroupId> numbers_led_by(const Partition& main, GroupId count) {
  std::vector<GroupId> numbers = canonical_numbers(main);
  GroupId next = group_count(numbers);
  numbers.resize(count, no_group);
  for (GroupId& number : numbers) number = number == no_group ? next++ : number;
  return numbers;
}

Partition intersection(const Partition& first, const Partition& second) {
  const NodeLists members = group_members(first);
  Partition both(first.size());
  std::vector<GroupId> latest(group_count(second), no_group);
  GroupId next = 0;
  for (std::size_t group = 0; group < members.size(); ++group) {
    const GroupId first_new = next;
    for (const NodeId node : members[group]) {
      if (latest[second[node]] < first_new) latest[second[node]] = next++;
      both[node] = latest[second[node]];
    }
  }
  return both;
}

}  // namespace mesoscope::blockmodel
