#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "graph/dataset.hpp"

/// The writers of data sets.
namespace mesoscope::io {

/// A data set with what is to be written along with it.
struct Annotated {
  const Dataset& data;
  std::vector<Attribute> added;  ///< Such as the groups found. `add` keeps their names apart.
  std::vector<SlicedAttribute> added_sliced;
  std::span<const GroupId> groups;       ///< For colours.
  std::span<const GroupId> edge_groups;  ///< In the order of `Graph::for_each_edge`.
  std::span<const float> positions;
  char separator = ',';

  /// `name`, with a number after it if the data has an attribute of that name.
  [[nodiscard]] std::string free_name(const std::string& name) const;
  void add(Attribute attribute);
  /// Those of the data, the added ones, the side of a two-mode network as "bipartite", and if
  /// `with_positions`, x and y. `storage` holds the last three.
  [[nodiscard]] std::vector<const Attribute*> attributes(std::vector<Attribute>& storage,
                                                         bool with_positions = true) const;

  struct Row {
    NodeId source, target;
    double weight;
    std::size_t event;  ///< Its place among the events, if the data has them.
    GroupId group;
  };
  /// Each event if there are times or layers, or else each edge.
  void for_each_row(const std::function<void(const Row&)>& visit) const;
  [[nodiscard]] bool has_events() const { return data.has_time() || data.has_layers(); }
  [[nodiscard]] bool weighted() const;
};

/// A number for each node as an attribute that is only to be written: its values are neither distinct nor
/// sorted.
[[nodiscard]] Attribute number_attribute(std::string name, std::span<const double> values);

enum class ValueType { text, whole, real };
/// Numbers only if other programs would read them as typed: 007 is a text.
[[nodiscard]] ValueType type_of(const Attribute& attribute);

[[nodiscard]] std::string edges_csv(const Annotated& source);
[[nodiscard]] std::string nodes_csv(const Annotated& source);
/// The attributes that change with time or layer.
[[nodiscard]] std::string labels_csv(const Annotated& source);
[[nodiscard]] std::string matrix_csv(const Annotated& source);
[[nodiscard]] std::string points_csv(const Annotated& source);
[[nodiscard]] std::string tokens_csv(const Annotated& source);

[[nodiscard]] std::string to_graphml(const Annotated& source);
[[nodiscard]] std::string to_gexf(const Annotated& source);
[[nodiscard]] std::string to_node_link(const Annotated& source);
[[nodiscard]] std::string to_gml(const Annotated& source);
[[nodiscard]] std::string to_pajek(const Annotated& source);
[[nodiscard]] std::string to_matrix_market(const Annotated& source);

/// Each name as `convert` makes it.
[[nodiscard]] Names converted(const Names& names, std::string (*convert)(std::string_view));

}  // namespace mesoscope::io
