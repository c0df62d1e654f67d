#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/dataset.hpp"

namespace mesoscope {

/// Collects nodes and rows in any order, and makes the canonical data set of them. Node numbers that
/// it hands out hold only until `finish`.
class DatasetBuilder {
 public:
  /// The node with this id, added if it is new.
  NodeId node(std::string_view id) { return ids_.intern(id); }
  /// Takes these as the nodes, in place of any so far.
  void set_nodes(NameIndex ids) { ids_ = std::move(ids); }
  [[nodiscard]] NodeId node_count() const { return ids_.names().size(); }
  /// An empty value leaves the node without one.
  void set_attribute(std::string_view name, NodeId node, std::string_view value);
  /// The code of a layer, for `rows.layers`.
  GroupId layer(std::string_view name) { return static_cast<GroupId>(layer_names_.intern(name)); }

  /// Add to `rows.edges`, and to its times and layers for all rows or for none.
  Events rows;
  bool directed = false;
  std::vector<std::uint8_t> sides;
  /// A flag a row, or empty: it is a further spell of another row's tie, and adds nothing to the graph.
  std::vector<std::uint8_t> uncounted;
  Matrix points;      ///< One row a node, if the data is points.
  Sequence sequence;  ///< If the data is a sequence. Its steps make the graph.
  std::vector<SlicedAttribute> sliced_attributes;

  [[nodiscard]] Dataset finish() &&;

 private:
  struct Column {
    NameIndex values;
    Partition codes;
  };
  NameIndex ids_;
  NameIndex layer_names_;
  NameIndex column_names_;
  std::vector<Column> columns_;
};

/// Leaves `items[order[0]]`, `items[order[1]]` and so on. An empty list stays empty.
template <class Item>
void reorder(std::vector<Item>& items, const std::vector<std::uint32_t>& order) {
  if (items.empty()) return;
  std::vector<Item> ordered(order.size());
  for (std::size_t at = 0; at < order.size(); ++at) ordered[at] = items[order[at]];
  items = std::move(ordered);
}
void reorder(Events& events, const std::vector<std::uint32_t>& order);

/// Puts events into the order that `Events` promises.
void sort_events(Events& events, bool directed);

}  // namespace mesoscope
