#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/matrix.hpp"
#include "graph/attribute.hpp"
#include "graph/graph.hpp"
#include "graph/names.hpp"

namespace mesoscope {

enum class DataKind { network, points, sequence };

/// The rows of a network that has times or layers, each kept apart. They are sorted by time, layer,
/// source, target and weight, and an undirected one has source <= target.
struct Events {
  EdgeList edges;
  std::vector<double> times;  ///< Empty if there is no time.
  std::vector<double> ends;   ///< Empty unless ties last for a while: the last time at which each holds.
  bool dated = false;         ///< Times are seconds since 1970 in UTC, and are shown as dates.
  Partition layers;           ///< Indices into `layer_names`; empty if there are no layers.
  Names layer_names;          ///< In natural order.
  MESOSCOPE_FIELDS(edges, times, ends, dated, layers, layer_names)
};

/// Labels that change with time or layer, such as the planted groups of a network in time.
struct SlicedAttribute {
  Attribute labels;           ///< Its codes run over the rows here, not over the nodes.
  std::vector<NodeId> nodes;  ///< Of each row.
  std::vector<double> times;  ///< Of each row, or empty.
  Partition layers;           ///< Of each row, or empty.
  MESOSCOPE_FIELDS(labels, nodes, times, layers)
};

/// Running text or paths. The data set's nodes are the distinct tokens.
struct Sequence {
  NodeLists paths;            ///< One list for running text.
  std::vector<double> waits;  ///< The time before each token, or empty.
  Attribute epochs;           ///< Its codes run over the tokens: an annotation of each, or empty.
  MESOSCOPE_FIELDS(paths, waits, epochs)
};

/// Everything that was read. Nodes stand in the natural order of their ids, so nothing here depends
/// on the order of a file's rows.
struct Dataset {
  std::string name;
  DataKind kind = DataKind::network;
  Names node_ids;
  std::vector<Attribute> attributes;  ///< One called "label" holds the names to display.
  std::vector<SlicedAttribute> sliced_attributes;

  /// All times and layers together. For a sequence, who follows whom; for points, no edges.
  Graph graph;
  bool multigraph = false;          ///< Whole-number weights count parallel edges.
  std::vector<std::uint8_t> sides;  ///< In a two-mode network 0 or 1 for each node; else empty.
  Events events;

  Matrix points;  ///< One row a node.
  std::vector<std::string> coordinate_names;
  Sequence sequence;

  std::vector<std::string> notes;  ///< What the reader dropped, merged or guessed, a sentence each.
  MESOSCOPE_FIELDS(name, kind, node_ids, attributes, sliced_attributes, graph, multigraph, sides, events,
                   points, coordinate_names, sequence, notes)

  NodeId node_count() const { return node_ids.size(); }
  bool has_time() const { return !events.times.empty(); }
  bool has_layers() const { return !events.layers.empty(); }
  bool two_mode() const { return !sides.empty(); }

  /// Null if there is none.
  [[nodiscard]] const Attribute* find_attribute(std::string_view attribute_name) const;
  /// @throws DataError that lists the columns there are.
  [[nodiscard]] const Attribute& attribute(std::string_view attribute_name) const;
  /// The node's label if it has one, or else its id.
  [[nodiscard]] std::string_view label(NodeId node) const;
};

/// A data set around a graph, with its nodes named 1, 2, 3 and so on.
[[nodiscard]] Dataset make_dataset(Graph graph);

}  // namespace mesoscope
