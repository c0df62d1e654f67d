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
  [[nodiscard]] NodeId node_count() const { return ids_.names().size(); }
  /// An empty value leaves the node without one.
  void set_attribute(std::string_view name, NodeId node, std::string_view value);
  /// The code of a layer, for `rows.layers`.
  GroupId layer(std::string_view name) { return static_cast<GroupId>(layer_names_.intern(name)); }

  /// Add to `rows.edges`, and to its times and layers for all rows or for none.
  Events rows;
  bool directed = false;
  std::vector<std::uint8_t> sides;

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

/// Puts events into the order that `Events` promises.
void sort_events(Events& events, bool directed);

}  // namespace mesoscope
