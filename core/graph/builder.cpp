#include "graph/builder.hpp"

#include <algorithm>
#include <numeric>

namespace mesoscope {
namespace {

template <class Item>
void reorder(std::vector<Item>& items, const std::vector<std::uint32_t>& order) {
  if (items.empty()) return;
  std::vector<Item> ordered(order.size());
  std::ranges::transform(order, ordered.begin(), [&](std::uint32_t index) { return items[index]; });
  items = std::move(ordered);
}

/// Appends the names to `sorted` in the given order, and returns the new index of each.
std::vector<std::uint32_t> rank_names(const Names& names, const std::vector<std::uint32_t>& order,
                                      Names& sorted) {
  std::vector<std::uint32_t> rank(order.size());
  for (const std::uint32_t index : order) {
    rank[index] = sorted.size();
    sorted.push_back(names[index]);
  }
  return rank;
}

}  // namespace

void DatasetBuilder::set_attribute(std::string_view name, NodeId node, std::string_view value) {
  const std::uint32_t index = column_names_.intern(name);
  if (index == columns_.size()) columns_.emplace_back();
  if (value.empty()) return;
  Column& column = columns_[index];
  if (node >= column.codes.size()) column.codes.resize(node + 1, no_group);
  column.codes[node] = static_cast<GroupId>(column.values.intern(value));
}

Dataset DatasetBuilder::finish() && {
  Dataset data;
  const std::vector<std::uint32_t> order = natural_order(ids_.names());
  const std::vector<NodeId> rank = rank_names(ids_.names(), order, data.node_ids);
  for (NodeId& node : rows.edges.sources) node = rank[node];
  for (NodeId& node : rows.edges.targets) node = rank[node];
  data.graph = make_graph(data.node_count(), rows.edges, directed);

  reorder(sides, order);
  data.sides = std::move(sides);
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    Column& column = columns_[index];
    column.codes.resize(order.size(), no_group);
    reorder(column.codes, order);
    data.attributes.push_back(make_attribute(std::string(column_names_.names()[index]), column.values.names(),
                                             std::move(column.codes)));
  }

  if (!rows.times.empty() || !rows.layers.empty()) {
    const Names& layer_names = layer_names_.names();
    const auto layer_rank = rank_names(layer_names, natural_order(layer_names), rows.layer_names);
    for (GroupId& layer : rows.layers) layer = static_cast<GroupId>(layer_rank[layer]);
    sort_events(rows, directed);
    data.events = std::move(rows);
  }
  return data;
}

void sort_events(Events& events, bool directed) {
  EdgeList& edges = events.edges;
  for (std::size_t row = 0; !directed && row < edges.size(); ++row) {
    if (edges.sources[row] > edges.targets[row]) std::swap(edges.sources[row], edges.targets[row]);
  }
  const auto key = [&](std::uint32_t row) {
    return std::tuple(events.times.empty() ? 0 : events.times[row],
                      events.layers.empty() ? 0 : events.layers[row], edges.sources[row], edges.targets[row],
                      edges.weight(row), events.ends.empty() ? 0 : events.ends[row]);
  };
  std::vector<std::uint32_t> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, key);
  reorder(edges.sources, order);
  reorder(edges.targets, order);
  reorder(edges.weights, order);
  reorder(events.times, order);
  reorder(events.ends, order);
  reorder(events.layers, order);
}

}  // namespace mesoscope
