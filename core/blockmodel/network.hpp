#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "blockmodel/counting.hpp"
#include "graph/dataset.hpp"

namespace mesoscope::blockmodel {

/// The two sides of a two-mode network, and its tags.
inline constexpr std::size_t most_types = 3;

/// What a block model divides into groups: the nodes of a multigraph.
struct Network {
  Graph graph;  ///< Its weights count parallel edges.
  /// Nodes of different types, numbered from 0, never share a group. Empty if there is one type.
  std::vector<std::uint8_t> types;
  /// Amounts to be summed over each pair of groups as the edges are, such as weights or the edges of
  /// one layer. Each is a graph on some or all of the edges of `graph`.
  std::vector<Graph> payloads;
  std::vector<Count> out_degrees, in_degrees;  ///< The same if undirected; a loop then counts twice.
  Partition out_classes, in_classes;           ///< The distinct degrees, numbered without gaps.

  // What a richer model can tell the search.
  std::size_t layer_count = 0;  ///< The further tables of pairs of groups that its terms keep.
  std::vector<Graph> views;     ///< Parts of `graph` that may show groups which the whole hides.
  /// Draws a node that may belong with the given one, for a reason that the edges do not show.
  std::function<NodeId(NodeId, Random&)> kin;

  /// @throws DataError if there are too many edges to count.
  explicit Network(Graph multigraph, std::vector<std::uint8_t> node_types = {});

  NodeId node_count() const { return graph.node_count(); }
  bool directed() const { return graph.directed; }
  Count edges() const { return static_cast<Count>(graph.total_weight); }
  /// The ends of edges at a node, whichever way they point.
  Count ends(NodeId node) const { return out_degrees[node] + (directed() ? in_degrees[node] : 0); }
  std::uint8_t type(NodeId node) const { return types.empty() ? 0 : types[node]; }
  /// The neighbour that 32 random bits pick, or any node if there is none.
  [[gnu::always_inline]] NodeId neighbour(NodeId node, std::uint64_t bits) const {
    const std::uint32_t degree = graph.degree(node);
    if (degree == 0) return static_cast<NodeId>(bits * node_count() >> 32);
    const auto index = static_cast<std::uint32_t>(bits * degree >> 32);
    const std::uint32_t out = graph.out.degree(node);
    return index < out ? graph.out.row(node)[index] : graph.in.row(node)[index - out];
  }
  /// One of the views, or the whole graph.
  const Graph& view(Random& random) const;
  /// The fewest groups there can be: one for each type.
  [[nodiscard]] Partition coarsest() const;
};

/// Whether the weights of a data set count parallel edges. If not, they are measurements on the edges.
[[nodiscard]] bool counts_edges(const Dataset& data);
/// The edges that a weight counts. @throws DataError
[[nodiscard]] Count parallel_edges(double weight);
/// The edges of a data set without their measurements. @throws DataError
[[nodiscard]] Graph multigraph_of(const Dataset& data);

/// A partition of the nodes, then of its groups, and so on, each numbered without gaps. A flat model has
/// one level.
using Levels = std::vector<Partition>;

/// From a group for each node at each level. @throws DataError if a level cuts through a finer group.
[[nodiscard]] Levels levels_from_nodes(std::span<const Partition> node_levels);
/// A group for each node at each level, in canonical numbering.
[[nodiscard]] std::vector<Partition> levels_of_nodes(const Levels& levels);
/// Closes the gaps in each level's numbering, and drops what the level above says of the missing groups.
void compact(std::span<Partition> levels);
/// A new number for each of `count` groups: canonical for those in `main`, and then the others in order.
[[nodiscard]] std::vector<GroupId> numbers_led_by(const Partition& main, GroupId count);
/// The common refinement of two partitions.
[[nodiscard]] Partition intersection(const Partition& first, const Partition& second);

}  // namespace mesoscope::blockmodel
