#include "blockmodel/overlap_model.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr Count most_edges = 3'000'000;

/// The nodes that have one mixture.
struct Mixture {
  std::vector<Count> sums;  ///< Of their degrees: out and in, for each group in turn.
  std::map<std::vector<Count>, Count> histogram;
  Count size = 0;
};

}  // namespace

OverlapModel::OverlapModel(const Network& data) : Model(Network(Graph())) {
  if (data.edges() > most_edges)
    throw DataError(concat("The overlapping model takes at most ", grouped_number(most_edges),
                           " edges, parallel ones included."));
  std::vector<std::uint8_t> types;
  for (NodeId node = 0; node < data.node_count(); ++node) {
    owners_.insert(owners_.end(), data.ends(node), node);
    if (!data.types.empty()) types.resize(owners_.size(), data.types[node]);
    while (ends_.nodes.size() < owners_.size()) ends_.nodes.push_back(ends_.nodes.size());
    ends_.offsets.push_back(owners_.size());
  }
  far_ends_.resize(owners_.size());
  tangled_.resize(owners_.size());
  std::vector<NodeId> next = ends_.offsets;
  EdgeList edges;
  data.graph.for_each_edge([&](NodeId source, NodeId target, double count) {
    for (auto left = static_cast<Count>(count); left > 0; --left) {
      const NodeId tail = next[source]++;
      const NodeId head = next[target]++;
      edges.add(far_ends_[head] = tail, far_ends_[tail] = head);
      tangled_[tail] = tangled_[head] = count > 1 || source == target;
    }
  });
  network_ = Network(make_graph(owners_.size(), edges, data.directed()), std::move(types));
  network_.kin = [this](NodeId end, Random& random) {
    const std::span<const NodeId> beyond = ends_[owners_[far_ends_[end]]];
    return far_ends_[beyond[random.below(beyond.size())]];
  };
}

Partition OverlapModel::spread(const Partition& of_nodes) const {
  Partition groups(owners_.size());
  std::ranges::transform(owners_, groups.begin(), [&](NodeId node) { return of_nodes[node]; });
  compact(std::span(&groups, 1));
  return groups;
}

double mixture_counts_length(GroupId groups, std::span<const Count> of_size) {
  const LogFactorial log_factorial;
  double length = 0, mixtures = 1;
  Count nodes = 0, largest = 0;
  for (Count size = 1; size <= std::ssize(of_size); ++size) {
    mixtures = std::min(mixtures * (groups - size + 1) / size, 1e300);
    const Count count = of_size[size - 1];
    if (count == 0) continue;
    length += mixtures < 1e8 ? log_factorial.multiset(std::llround(mixtures), count)
                             : count * math::log(mixtures) - log_factorial(count);
    nodes += count;
    largest = size;
  }
  return length + log_factorial.multiset(largest, nodes) + log_factorial(nodes);
}

Description OverlapModel::describe(const Partition& groups) const {
  const LogFactorial log_factorial;
  const bool directed = network_.directed();
  // The adjacency is that of an ordinary model whose nodes are the parts of a node in each of its groups.
  const Partition parts = this->parts(groups);
  Partition part_groups(group_count(parts));
  for (NodeId end = 0; end < parts.size(); ++end) part_groups[parts[end]] = groups[end];
  const Network parted(quotient(network_.graph, parts));
  Description description = description_length(parted, {part_groups});

  std::map<Partition, Mixture> mixtures;
  std::vector<Count> of_size, degrees;
  Partition own, members;
  for (NodeId node = 0; node < ends_.size(); ++node) {
    if (ends_[node].empty()) continue;
    own.assign(parts.begin() + ends_.offsets[node], parts.begin() + ends_.offsets[node + 1]);
    std::ranges::sort(own, {}, [&](GroupId part) { return part_groups[part]; });
    own.erase(std::ranges::unique(own).begin(), own.end());
    members.clear();
    degrees.clear();
    for (const GroupId part : own) {
      members.push_back(part_groups[part]);
      degrees.insert(degrees.end(), {parted.out_degrees[part], parted.in_degrees[part]});
    }
    Mixture& mixture = mixtures[members];
    mixture.sums.resize(degrees.size());
    std::ranges::transform(mixture.sums, degrees, mixture.sums.begin(), std::plus());
    ++mixture.histogram[degrees];
    ++mixture.size;
    of_size.resize(std::max(of_size.size(), own.size()));
    ++of_size[own.size() - 1];
  }

  const GroupId count = group_count(groups);
  description.partition = mixture_counts_length(count, of_size);
  description.degrees = 0;
  std::vector<Count> containing(count, 0), sums(2 * std::size_t{static_cast<std::uint32_t>(count)}, 0);
  std::vector<IntegerPartitions> list;
  for (const auto& [its_groups, mixture] : mixtures) {
    description.partition -= log_factorial(mixture.size);
    description.degrees += log_factorial(mixture.size);
    for (const auto& [vector, nodes] : mixture.histogram) description.degrees -= log_factorial(nodes);
    for (const GroupId group : its_groups) ++containing[group];
    for (std::size_t at = 0; at < mixture.sums.size(); at += directed ? 1 : 2) {
      // In an undirected network each node is known to have an end in each of its groups.
      list.push_back({mixture.sums[at] - (directed ? 0 : mixture.size), mixture.size});
      sums[2 * its_groups[at / 2] + at % 2] += mixture.sums[at];
    }
  }
  for (std::size_t at = 0; at < sums.size(); ++at)
    description.degrees += log_factorial.multiset(containing[at / 2], sums[at]);
  description.degrees += sum_log_partitions(std::move(list));
  return description;
}

Terms OverlapModel::terms(const Blocks& blocks, const Levels& levels) const {
  Terms terms;
  terms.push_back(pairs_term(blocks));
  terms.push_back(ends_term(blocks, true));
  terms.push_back(edge_counts_term(blocks, network_.edges(), {}));
  terms.push_back(mixtures_term(*this, blocks, levels[0]));
  return terms;
}

}  // namespace mesoscope::blockmodel
