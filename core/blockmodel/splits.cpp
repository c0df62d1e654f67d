#include "blockmodel/splits.hpp"

#include <algorithm>
#include <cmath>

namespace mesoscope::blockmodel {
namespace {

/// `choose(group, nodes)` cuts each group's nodes down to the part.
NodeLists parts_of(const State& state, const auto& choose) {
  const NodeLists members = group_members(state.groups());
  NodeLists parts;
  std::vector<NodeId> nodes;
  for (std::size_t group = 0; group < members.size(); ++group) {
    nodes.assign(members[group].begin(), members[group].end());
    if (nodes.size() < 2) continue;
    choose(static_cast<GroupId>(group), nodes);
    parts.push_back(nodes);
  }
  return parts;
}

void keep_positive(std::vector<NodeId>& nodes, const auto& value) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (value(at) > 0) nodes[kept++] = nodes[at];
  }
  nodes.resize(kept);
}

/// One step of diffusion along the rows, after which the values have mean 0 and a like size in every group.
[[gnu::noinline]] void diffuse(const State& state, const Adjacency& rows, const std::vector<float>& from,
                               std::vector<float>& to) {
  struct Moments {
    double weight = 0, sum = 0, squares = 0;
  };
  const Partition& groups = state.groups();
  std::vector<Moments> moments(state.blocks().capacity());
  // Damping the nodes of low degree keeps the pattern from settling on a dangling tree.
  const float damping =
      0.5F * static_cast<float>(rows.neighbours.size()) / static_cast<float>(groups.size()) + 0.1F;
  for (NodeId node = 0; node < groups.size(); ++node) {
    float sum = 0;
    for (const NodeId other : rows.row(node)) sum += from[other];
    const auto degree = static_cast<float>(rows.degree(node));
    const float value = to[node] = sum / (degree + damping);
    Moments& own = moments[groups[node]];
    own.weight += degree;
    own.sum += degree * value;
    own.squares += degree * value * value;
  }
  std::vector<float> means(moments.size()), scales(moments.size());
  for (std::size_t group = 0; group < moments.size(); ++group) {
    const auto [weight, sum, squares] = moments[group];
    const double mean = sum / (weight + 1e-9);
    const double variance = squares / (weight + 1e-9) - mean * mean;
    means[group] = static_cast<float>(mean);
    scales[group] = variance > 1e-9 ? static_cast<float>(1 / std::sqrt(variance)) : 0;
  }
  for (NodeId node = 0; node < groups.size(); ++node)
    to[node] = std::min(std::max((to[node] - means[groups[node]]) * scales[groups[node]], -2.0F), 2.0F);
}

}  // namespace

NodeLists random_parts(const State& state, Random& random) {
  return parts_of(state, [&](GroupId, std::vector<NodeId>& nodes) {
    random.shuffle(nodes);
    nodes.resize(nodes.size() / 2);
  });
}

NodeLists low_degree_parts(const State& state, Random& random) {
  const Network& network = state.network();
  return parts_of(state, [&](GroupId group, std::vector<NodeId>& nodes) {
    random.shuffle(nodes);
    std::ranges::stable_sort(nodes, {}, [&](NodeId node) { return network.ends(node); });
    const double share = random.uniform(0.15, 0.6) * state.blocks().ends(group);
    std::size_t size = 0;
    for (Count ends = 0; size + 1 < nodes.size() && ends <= share; ++size) ends += network.ends(nodes[size]);
    nodes.resize(size);
  });
}

NodeLists profile_parts(const State& state, Random& random) {
  const Graph& graph = state.network().view(random);
  const Partition& groups = state.groups();
  const GroupId capacity = state.blocks().capacity();
  NodeLists profiles;  // The group at the far end of each edge, with the two directions kept apart.
  std::vector<double> values, axis, shares;
  return parts_of(state, [&](GroupId, std::vector<NodeId>& nodes) {
    profiles.offsets.resize(1);
    profiles.nodes.clear();
    values.clear();
    for (const NodeId node : nodes) {
      for (const NodeId other : graph.out.row(node)) profiles.nodes.push_back(groups[other]);
      if (graph.directed) {
        for (const NodeId other : graph.in.row(node)) profiles.nodes.push_back(capacity + groups[other]);
      }
      profiles.offsets.push_back(static_cast<std::uint32_t>(profiles.nodes.size()));
      values.push_back(random.uniform(-1, 1));
    }
    // Rare partners are damped, or a few nodes that share one would take the axis for themselves.
    shares.assign(graph.directed ? 2 * capacity : capacity, 10);
    for (const NodeId column : profiles.nodes) ++shares[column];
    for (double& share : shares) share = 1 / share;
    for (int iteration = 0; iteration < 5; ++iteration) {
      axis.assign(shares.size(), 0);
      double mean = 0;
      for (std::size_t at = 0; at < nodes.size(); ++at)
        mean += values[at] * static_cast<double>(profiles[at].size());
      mean /= static_cast<double>(profiles.nodes.size()) + 1e-9;
      for (std::size_t at = 0; at < nodes.size(); ++at) {
        for (const NodeId column : profiles[at]) axis[column] += values[at] - mean;
      }
      for (std::size_t column = 0; column < axis.size(); ++column) axis[column] *= shares[column];
      for (std::size_t at = 0; at < nodes.size(); ++at) {
        double sum = 0;
        for (const NodeId column : profiles[at]) sum += axis[column];
        values[at] = sum / static_cast<double>(profiles[at].size() + 1);
      }
    }
    keep_positive(nodes, [&](std::size_t at) { return values[at]; });
  });
}

NodeLists spectral_parts(const State& state, Random& random) {
  const Graph& graph = state.network().view(random);
  std::vector<float> values(graph.node_count()), between(graph.node_count());
  for (float& value : values) value = static_cast<float>(random.uniform(-1, 1));
  // Nodes are alike if they point to the same nodes; or, every other time, if the same nodes point to them.
  const bool by_targets = random.chance(0.5);
  for (int iteration = 0; iteration < 8; ++iteration) {
    diffuse(state, by_targets ? graph.incoming() : graph.out, values, between);
    diffuse(state, by_targets ? graph.out : graph.incoming(), between, values);
  }
  return parts_of(state, [&](GroupId, std::vector<NodeId>& nodes) {
    keep_positive(nodes, [&](std::size_t at) { return values[nodes[at]]; });
  });
}

}  // namespace mesoscope::blockmodel
