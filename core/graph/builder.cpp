#include "graph/builder.hpp"

#include <algorithm>
#include <numeric>

namespace mesoscope {
namespace {

/// Appends the names to `sorted` in the given order, and returns the new index of each.
std::vector<std::uint32_t> rank_names(const Names& names, const std::vector<std::uint32_t>& order,
                                      Names& sorted) {
  std::vector<std::uint32_t> rank(order.size());
  sorted.characters.reserve(names.characters.size());
  sorted.ends.reserve(names.size());
  for (const std::uint32_t index : order) {
    rank[index] = sorted.size();
    sorted.push_back(names[index]);
  }
  return rank;
}

Graph graph_of_rows(NodeId node_count, const EdgeList& rows, const std::vector<std::uint8_t>& uncounted,
                    bool directed) {
  if (uncounted.empty()) return make_graph(node_count, rows, directed);
  EdgeList edges;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (uncounted[row] == 0) edges.add(rows.sources[row], rows.targets[row], rows.weight(row));
  }
  return make_graph(node_count, edges, directed);
}

Graph graph_of_steps(NodeId node_count, const NodeLists& paths) {
  EdgeList steps;
  for (std::size_t path = 0; path < paths.size(); ++path) {
    const std::span<const NodeId> tokens = paths[path];
    for (std::size_t at = 1; at < tokens.size(); ++at) steps.add(tokens[at - 1], tokens[at]);
  }
  return make_graph(node_count, steps, true);
}

void sort_rows(SlicedAttribute& sliced) {
  std::vector<std::uint32_t> order(sliced.nodes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t row) {
    return std::tuple(sliced.times.empty() ? 0 : sliced.times[row],
                      sliced.layers.empty() ? 0 : sliced.layers[row], sliced.nodes[row],
                      sliced.labels.codes[row]);
  });
  reorder(sliced.nodes, order);
  reorder(sliced.times, order);
  reorder(sliced.layers, order);
  reorder(sliced.labels.codes, order);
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
  ids_ = {};  // The graph can use its memory.
  for (NodeId& node : rows.edges.sources) node = rank[node];
  for (NodeId& node : rows.edges.targets) node = rank[node];
  if (sequence.paths.size() > 0) {
    data.kind = DataKind::sequence;
    for (NodeId& node : sequence.paths.nodes) node = rank[node];
    data.graph = graph_of_steps(data.node_count(), sequence.paths);
    data.sequence = std::move(sequence);
  } else {
    data.graph = graph_of_rows(data.node_count(), rows.edges, uncounted, directed);
  }
  if (!points.empty()) {
    data.kind = DataKind::points;
    data.points = Matrix(points.rows, points.columns);
    for (NodeId node = 0; node < points.rows; ++node)
      std::ranges::copy(points.row(node), data.points.row(rank[node]).begin());
  }

  reorder(sides, order);
  data.sides = std::move(sides);
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    Column& column = columns_[index];
    column.codes.resize(order.size(), no_group);
    reorder(column.codes, order);
    data.attributes.push_back(make_attribute(std::string(column_names_.names()[index]), column.values.names(),
                                             std::move(column.codes)));
  }

  const Names& layer_names = layer_names_.names();
  const auto layer_rank = rank_names(layer_names, natural_order(layer_names), rows.layer_names);
  for (SlicedAttribute& sliced : sliced_attributes) {
    for (NodeId& node : sliced.nodes) node = rank[node];
    for (GroupId& layer : sliced.layers) layer = static_cast<GroupId>(layer_rank[layer]);
    sort_rows(sliced);
  }
  data.sliced_attributes = std::move(sliced_attributes);
  if (rows.times.empty() && rows.layers.empty()) rows.edges = {};
  for (GroupId& layer : rows.layers) layer = static_cast<GroupId>(layer_rank[layer]);
  sort_events(rows, directed);
  data.events = std::move(rows);
  return data;
}

void reorder(Events& events, const std::vector<std::uint32_t>& order) {
  reorder(events.edges.sources, order);
  reorder(events.edges.targets, order);
  reorder(events.edges.weights, order);
  reorder(events.times, order);
  reorder(events.ends, order);
  reorder(events.layers, order);
}

void sort_events(Events& events, bool directed) {
  EdgeList& edges = events.edges;
  struct Key {
    double time;
    std::uint64_t pair;
    GroupId layer;
    std::uint32_t row;
  };
  std::vector<Key> keys(edges.size());
  for (std::uint32_t row = 0; row < edges.size(); ++row) {
    if (!directed && edges.sources[row] > edges.targets[row])
      std::swap(edges.sources[row], edges.targets[row]);
    keys[row] = {events.times.empty() ? 0 : events.times[row],
                 std::uint64_t{edges.sources[row]} << 32 | edges.targets[row],
                 events.layers.empty() ? 0 : events.layers[row], row};
  }
  const auto rest = [&](std::uint32_t row) {
    return std::pair(edges.weight(row), events.ends.empty() ? 0 : events.ends[row]);
  };
  std::sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    if (a.time != b.time) return a.time < b.time;
    if (a.layer != b.layer) return a.layer < b.layer;
    return a.pair != b.pair ? a.pair < b.pair : rest(a.row) < rest(b.row);
  });
  std::vector<std::uint32_t> order(keys.size());
  std::ranges::transform(keys, order.begin(), &Key::row);
  reorder(events, order);
}

}  // namespace mesoscope
