#include "graph/edit.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/error.hpp"
#include "graph/builder.hpp"
#include "graph/operations.hpp"

namespace mesoscope {
namespace {

using EdgeTest = std::function<bool(NodeId source, NodeId target)>;

std::vector<NodeId> all_nodes(const Dataset& data) {
  std::vector<NodeId> nodes(data.node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

template <class Item>
std::vector<Item> picked(const std::vector<Item>& items, std::span<const std::uint32_t> indices,
                         Item fresh = {}) {
  std::vector<Item> chosen(items.empty() ? 0 : indices.size());
  for (std::size_t at = 0; at < chosen.size(); ++at)
    chosen[at] = indices[at] == new_node ? fresh : items[indices[at]];
  return chosen;
}

Attribute picked(const Attribute& attribute, std::span<const std::uint32_t> indices) {
  return make_attribute(attribute.name, attribute.values, picked(attribute.codes, indices, no_group));
}

/// The one function that rebuilds a data set. `origins` keeps the old nodes in their order.
Edited rebuild(const Dataset& old, std::vector<NodeId> origins, const EdgeTest& keeps = {},
               std::string_view new_id = {}) {
  if (old.kind == DataKind::sequence)
    throw DataError("A sequence cannot be edited or filtered here. Change its file instead.");
  Dataset data{.name = old.name,
               .kind = old.kind,
               .multigraph = old.multigraph,
               .sides = picked(old.sides, origins),
               .coordinate_names = old.coordinate_names};
  std::vector<NodeId> numbers(old.node_count(), new_node);
  data.points = Matrix(old.points.empty() ? 0 : origins.size(), old.points.columns);
  for (NodeId node = 0; node < origins.size(); ++node) {
    data.node_ids.push_back(origins[node] == new_node ? new_id : old.node_ids[origins[node]]);
    if (origins[node] == new_node) continue;
    numbers[origins[node]] = node;
    if (!old.points.empty()) std::ranges::copy(old.points.row(origins[node]), data.points.row(node).begin());
  }
  for (const Attribute& attribute : old.attributes) data.attributes.push_back(picked(attribute, origins));
  for (const SlicedAttribute& sliced : old.sliced_attributes) {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < sliced.nodes.size(); ++row) {
      if (numbers[sliced.nodes[row]] != new_node) rows.push_back(row);
    }
    data.sliced_attributes.push_back({picked(sliced.labels, rows),
                                      picked(numbers, picked(sliced.nodes, rows)), picked(sliced.times, rows),
                                      picked(sliced.layers, rows)});
  }

  const auto surviving = [&](const EdgeList& edges, std::vector<std::uint32_t>& rows) {
    EdgeList kept;
    for (std::uint32_t row = 0; row < edges.size(); ++row) {
      const NodeId source = edges.sources[row];
      const NodeId target = edges.targets[row];
      if (numbers[source] == new_node || numbers[target] == new_node || (keeps && !keeps(source, target)))
        continue;
      kept.add(numbers[source], numbers[target], edges.weight(row));
      rows.push_back(row);
    }
    return kept;
  };
  std::vector<std::uint32_t> rows;
  data.graph = make_graph(data.node_count(), surviving(edges_of(old.graph), rows), old.graph.directed);
  rows.clear();
  if (EdgeList edges = surviving(old.events.edges, rows); !rows.empty()) {
    data.events = {std::move(edges), picked(old.events.times, rows),  picked(old.events.ends, rows),
                   old.events.dated, picked(old.events.layers, rows), old.events.layer_names};
  }
  return {std::move(data), std::move(origins)};
}

void keep_where(Edited& edited, const std::function<bool(NodeId)>& test) {
  std::vector<NodeId> nodes = all_nodes(edited.data);
  std::erase_if(nodes, std::not_fn(test));
  edited = {rebuild(edited.data, nodes).data, picked(edited.origins, nodes)};
}

bool within(double value, std::optional<double> least, std::optional<double> most) {
  return value >= least.value_or(value) && value <= most.value_or(value);
}

}  // namespace

std::optional<double> edge_weight(const Graph& graph, NodeId source, NodeId target) {
  const auto row = graph.out.row(source);
  const auto found = std::ranges::lower_bound(row, target);
  if (found == row.end() || *found != target) return std::nullopt;
  return graph.out.weight(graph.out.offsets[source] + (found - row.begin()));
}

Edited keep_nodes(const Dataset& data, std::vector<NodeId> nodes) { return rebuild(data, std::move(nodes)); }

Edited add_node(const Dataset& data) {
  if (data.kind != DataKind::network || data.two_mode())
    throw DataError("Nodes can be drawn only into a network with one kind of node.");
  const NameIndex taken(data.node_ids);
  NodeId number = 1;
  while (taken.find(std::to_string(number))) ++number;
  Names ids = data.node_ids;
  ids.push_back(std::to_string(number));
  std::vector<NodeId> origins = natural_order(ids);
  std::ranges::replace(origins, data.node_count(), new_node);
  return rebuild(data, std::move(origins), {}, ids[data.node_count()]);
}

Edited add_edge(const Dataset& data, NodeId source, NodeId target) {
  if (data.kind != DataKind::network || data.has_time() || data.has_layers()) {
    throw DataError("Edges can be drawn only into a network without times or layers.");
  }
  if (data.two_mode() && data.sides[source] == data.sides[target])
    throw DataError("In a two-mode network an edge joins nodes of different kinds.");
  Edited edited = rebuild(data, all_nodes(data));
  EdgeList edges = edges_of(data.graph);
  edges.add(source, target);
  edited.data.graph = make_graph(data.node_count(), edges, data.graph.directed);
  return edited;
}

Edited remove_edge(const Dataset& data, NodeId source, NodeId target) {
  return rebuild(data, all_nodes(data), [&](NodeId from, NodeId to) {
    return !(from == source && to == target) && (data.graph.directed || !(from == target && to == source));
  });
}

Edited collapse(const Dataset& data, const Partition& groups, std::span<const std::string> group_names) {
  if (data.kind == DataKind::points) throw DataError("A table of points has no edges to collapse.");
  DatasetBuilder builder;
  builder.directed = data.graph.directed;
  const std::vector<std::uint32_t> sizes = group_sizes(groups);
  std::vector<NodeId> origins;
  Partition packed = groups;
  std::vector<GroupId> numbers(sizes.size());
  for (NodeId group = 0; group < sizes.size(); ++group) {
    if (sizes[group] == 0) continue;
    const NodeId node = builder.node(std::to_string(group));
    builder.set_attribute("label", node, group_names[group]);
    builder.set_attribute("size", node, std::to_string(sizes[group]));
    numbers[group] = static_cast<GroupId>(node);
    origins.push_back(group);
  }
  for (GroupId& group : packed) group = group == no_group ? group : numbers[group];
  builder.rows.edges = edges_of(quotient(data.graph, packed));
  return {std::move(builder).finish(), std::move(origins)};
}

Edited apply_filter(const Dataset& data, const Filter& filter) {
  Edited edited = rebuild(data, all_nodes(data), [&](NodeId source, NodeId target) {
    return !(filter.least_weight || filter.most_weight) ||
           within(edge_weight(data.graph, source, target).value_or(0), filter.least_weight,
                  filter.most_weight);
  });
  if (!filter.attribute.empty()) {
    const Attribute& attribute = data.attribute(filter.attribute);
    keep_where(edited, [&](NodeId node) {
      return filter.kept_values.at(attribute.codes[node] == no_group ? attribute.values.size()
                                                                     : attribute.codes[node]) != 0;
    });
  }
  if (filter.least_degree || filter.most_degree) {
    keep_where(edited, [&](NodeId node) {
      return within(edited.data.graph.degree(node), filter.least_degree, filter.most_degree);
    });
  }
  if (filter.giant_component)
    keep_where(edited,
               [component = components(edited.data.graph)](NodeId node) { return component[node] == 0; });
  if (edited.origins.empty()) throw DataError("This filter would leave no node.");
  return edited;
}

}  // namespace mesoscope
