#include "links/hierarchy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope {
namespace {

struct Link {
  double similarity;
  std::uint32_t first, second;
};

/// The edges at one node form a single-linkage tree of their own, and those trees together give the whole.
/// Sibson's SLINK (doi:10.1093/comjnl/16.1.30) grows such a tree by one edge at a time from that edge's
/// similarities alone. Visiting the nodes in order adds the next edge to the tree of each neighbour, so no
/// pair of edges is ever stored.
class LocalTrees {
 public:
  explicit LocalTrees(const Graph& graph)
      : rows_(graph.out),
        filled_(graph.node_count()),
        own_(graph.node_count()),
        squares_(graph.node_count()),
        shared_(graph.node_count()),
        parents_(rows_.neighbours.size()),
        heights_(rows_.neighbours.size(), -1) {
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      rows_.for_each(node, [&](NodeId, double weight) {
        own_[node] += weight;
        squares_[node] += weight * weight;
      });
      own_[node] /= std::max(1U, rows_.degree(node));
      squares_[node] += own_[node] * own_[node];
      row_.resize(std::max<std::size_t>(row_.size(), rows_.degree(node)));
    }
  }

  [[gnu::noinline]] void add_node(NodeId node) {
    rows_.for_each(node, [&](NodeId middle, double weight) {
      if (middle < node) shared_[middle] += weight * (own_[node] + own_[middle]);
      const std::uint32_t begin = rows_.offsets[middle];
      for (std::uint32_t entry = begin, end = begin + filled_[middle]; entry < end; ++entry)
        shared_[rows_.neighbours[entry]] += weight * rows_.weight(entry);
    });
    for (const NodeId middle : rows_.row(node)) grow(middle, node);
    for (const NodeId middle : rows_.row(node)) {
      shared_[middle] = 0;
      for (const NodeId other : rows_.row(middle).first(filled_[middle]++)) shared_[other] = 0;
    }
  }

  std::vector<Link> links(std::span<const std::uint32_t> edge_of) const {
    std::vector<Link> all;
    all.reserve(edge_of.size());
    for (NodeId node = 0; node < filled_.size(); ++node) {
      const std::uint32_t begin = rows_.offsets[node];
      for (std::uint32_t entry = begin; entry + 1 < rows_.offsets[node + 1]; ++entry)
        all.push_back({heights_[entry], edge_of[entry], edge_of[begin + parents_[entry]]});
    }
    return all;
  }

 private:
  void grow(NodeId middle, NodeId node) {
    const std::uint32_t count = filled_[middle];
    const NodeId* others = &rows_.neighbours[rows_.offsets[middle]];
    std::uint32_t* parents = &parents_[rows_.offsets[middle]];
    double* heights = &heights_[rows_.offsets[middle]];
    // Equal fractions of whole numbers give equal doubles, so Jaccard's ties are exact.
    for (std::uint32_t at = 0; at < count; ++at) {
      const double product = shared_[others[at]];
      row_[at] = product / (squares_[node] + squares_[others[at]] - product);
    }
    parents[count] = count;
    for (std::uint32_t at = 0; at < count; ++at) {
      const double height = heights[at], similarity = row_[at];
      const std::uint32_t parent = parents[at];
      if (const double passed = std::min(height, similarity); passed > row_[parent]) row_[parent] = passed;
      parents[at] = height <= similarity ? count : parent;
      heights[at] = std::max(height, similarity);
    }
    for (std::uint32_t at = 0; at < count; ++at)
      parents[at] = heights[at] <= heights[parents[at]] ? count : parents[at];
  }

  const Adjacency& rows_;
  std::vector<std::uint32_t> filled_;  ///< How many of each node's edges are in its tree.
  std::vector<double> own_,
      squares_;                 ///< Each node's mean weight, which stands for itself, and its squared length.
  std::vector<double> shared_;  ///< The dot product of the present node with each earlier one.
  std::vector<std::uint32_t> parents_;
  std::vector<double> heights_, row_;
};

std::vector<Link> sorted_links(const Graph& graph, std::span<const std::uint32_t> edge_of,
                               const Context& context) {
  double pairs = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node)
    pairs += graph.degree(node) * (graph.degree(node) - 1.0) / 2;
  if (pairs > 5e10) {
    throw DataError(concat("The hubs make ", grouped_number(std::llround(pairs)),
                           " pairs of edges to compare, and the most is 50,000,000,000. Remove the largest "
                           "hubs, or use another method."));
  }
  LocalTrees trees(graph);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const double share = static_cast<double>(node) / graph.node_count();
    if (node % 16 == 0) context.progress(0.7 * share * share, "Comparing edges");
    trees.add_node(node);
  }
  std::vector<Link> links = trees.links(edge_of);
  std::ranges::stable_sort(links, std::greater(), &Link::similarity);
  return links;
}

/// Sets joined by size and never flattened, so that they still know when any two members met.
struct TimedSets {
  static constexpr std::uint32_t never = UINT32_MAX;
  struct Member {
    std::uint32_t parent = never, joined = never;
  };
  std::vector<Member> members;

  std::uint32_t root(std::uint32_t member) const {
    while (members[member].parent != never) member = members[member].parent;
    return member;
  }
  std::uint32_t meeting(std::uint32_t a, std::uint32_t b) const {
    std::uint32_t time = 0;
    while (a != b) {
      if (members[a].joined > members[b].joined) std::swap(a, b);
      time = members[a].joined;
      a = members[a].parent;
    }
    return time;
  }
};

/// Kruskal's algorithm. Fills in the merges and the places.
TimedSets merge_edges(std::span<const Link> links, EdgeHierarchy& tree) {
  const std::uint32_t count = tree.edge_count;
  TimedSets sets{std::vector<TimedSets::Member>(count)};
  std::vector<std::uint32_t> clusters(count), sizes(count, 1);
  std::iota(clusters.begin(), clusters.end(), 0);
  for (const Link& link : links) {
    std::uint32_t large = sets.root(link.first), small = sets.root(link.second);
    if (large == small) continue;
    if (sizes[clusters[large]] < sizes[clusters[small]]) std::swap(large, small);
    sets.members[small] = {large, static_cast<std::uint32_t>(tree.merges.size())};
    tree.merges.push_back({clusters[large], clusters[small], link.similarity});
    sizes.push_back(sizes[clusters[large]] + sizes[clusters[small]]);
    clusters[large] = sizes.size() - 1;
  }
  tree.places.assign(sizes.size(), TimedSets::never);
  std::uint32_t next = 0;
  for (std::size_t cluster = sizes.size(); cluster-- > 0;) {
    if (tree.places[cluster] == TimedSets::never)
      tree.places[cluster] = std::exchange(next, next + sizes[cluster]);
    if (cluster < count) continue;
    const EdgeHierarchy::Merge& merge = tree.merges[cluster - count];
    tree.places[merge.first] = tree.places[cluster];
    tree.places[merge.second] = tree.places[cluster] + sizes[merge.first];
  }
  tree.places.resize(count);
  return sets;
}

/// How many nodes the two clusters of each merge have in common. With a node's edges in the order of the
/// leaves, it is common to just those merges at which two successive ones meet.
std::vector<std::uint32_t> count_common_nodes(const Graph& graph, std::vector<std::uint32_t> edge_of,
                                              const TimedSets& sets, const EdgeHierarchy& tree) {
  std::vector<std::uint32_t> common(tree.merges.size());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const std::span<std::uint32_t> edges =
        std::span(edge_of).subspan(graph.out.offsets[node], graph.degree(node));
    std::ranges::sort(edges, {}, [&](std::uint32_t edge) { return tree.places[edge]; });
    for (std::size_t at = 1; at < edges.size(); ++at) ++common[sets.meeting(edges[at - 1], edges[at])];
  }
  return common;
}

void measure_levels(std::span<const std::uint32_t> common, EdgeHierarchy& tree) {
  struct Size {
    std::uint32_t edges = 1, nodes = 2;
    double term() const {
      return nodes == 2 ? 0 : edges * (edges - (nodes - 1.0)) / ((nodes - 2.0) * (nodes - 1.0));
    }
  };
  std::vector<Size> sizes(tree.edge_count);
  double sum = 0;
  for (std::uint32_t index = 0; index < tree.merges.size(); ++index) {
    EdgeHierarchy::Merge& merge = tree.merges[index];
    const Size first = sizes[merge.first], second = sizes[merge.second];
    sizes.push_back({first.edges + second.edges, first.nodes + second.nodes - common[index]});
    sum += sizes.back().term() - first.term() - second.term();
    // With weights, similarities that differ by rounding alone are one level.
    if (tree.levels.empty() || merge.similarity < tree.levels.back().similarity - 1e-12)
      tree.levels.emplace_back().similarity = merge.similarity;
    merge.similarity = tree.levels.back().similarity;
    tree.levels.back() = {merge.similarity, std::max(0.0, 2 * sum / tree.edge_count), index + 1};
  }
}

}  // namespace

std::vector<std::uint32_t> edges_of_entries(const Graph& graph) {
  std::vector<std::uint32_t> edge_of(graph.out.neighbours.size());
  std::vector<std::uint32_t> next = graph.out.offsets;
  std::uint32_t edge = 0;
  graph.for_each_edge([&](NodeId source, NodeId target, double) {
    edge_of[next[source]++] = edge_of[next[target]++] = edge++;
  });
  return edge_of;
}

Partition EdgeHierarchy::cut(std::uint32_t merge_count) const {
  Partition groups(edge_count + merge_count, no_group);
  GroupId next = 0;
  for (std::size_t cluster = groups.size(); cluster-- > 0;) {
    if (groups[cluster] == no_group) groups[cluster] = next++;
    if (cluster >= edge_count)
      groups[merges[cluster - edge_count].first] = groups[merges[cluster - edge_count].second] =
          groups[cluster];
  }
  groups.resize(edge_count);
  return canonical(std::move(groups));
}

EdgeHierarchy edge_hierarchy(const Graph& graph, const Context& context) {
  EdgeHierarchy tree{.edge_count = graph.edge_count};
  std::vector<std::uint32_t> edge_of = edges_of_entries(graph);
  const TimedSets sets = merge_edges(sorted_links(graph, edge_of, context), tree);
  context.progress(0.9, "Measuring the partition density");
  measure_levels(count_common_nodes(graph, std::move(edge_of), sets, tree), tree);
  return tree;
}

}  // namespace mesoscope
