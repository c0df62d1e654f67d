#include "catalogue/project_check.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "graph/operations.hpp"

namespace mesoscope {
namespace {

void expect(bool sound, std::string_view part) {
  if (!sound) throw DataError(concat("The project is damaged: its ", part, " do not fit together."));
}

bool finite(const auto& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}
bool finite_if_set(const std::optional<double>& value) { return !value || std::isfinite(*value); }
bool below(std::span<const NodeId> nodes, std::size_t count) {
  return std::ranges::all_of(nodes, [&](NodeId node) { return node < count; });
}
/// From `low` up to but not including `count`.
bool within(std::span<const GroupId> groups, GroupId low, std::int64_t count) {
  return std::ranges::all_of(groups, [&](GroupId group) { return group >= low && group < count; });
}
bool none_or(const auto& items, std::size_t count) { return items.empty() || items.size() == count; }
template <class Enumeration>
bool up_to(Enumeration value, Enumeration last) {
  return static_cast<unsigned>(value) <= static_cast<unsigned>(last);
}

bool sound_offsets(const std::vector<std::uint32_t>& offsets, std::size_t total) {
  return !offsets.empty() && offsets[0] == 0 && std::ranges::is_sorted(offsets) && offsets.back() == total;
}
bool sound(const Names& names) {
  return std::ranges::is_sorted(names.ends) &&
         (names.empty() ? 0 : names.ends.back()) == names.characters.size();
}
bool sound(const NodeLists& lists, NodeId node_count) {
  return sound_offsets(lists.offsets, lists.nodes.size()) && below(lists.nodes, node_count);
}
bool sound(const Matrix& matrix) {
  const bool modest = !matrix.empty() || std::max(matrix.rows, matrix.columns) < 1 << 26;
  return std::uint64_t{matrix.rows} * matrix.columns == matrix.values.size() && finite(matrix.values) &&
         modest;
}
bool sound(const Attribute& attribute, std::size_t count) {
  return sound(attribute.values) && none_or(attribute.numbers, attribute.values.size()) &&
         finite(attribute.numbers) && attribute.codes.size() == count &&
         within(attribute.codes, no_group, attribute.values.size());
}

void check_graph(const Graph& graph, NodeId node_count) {
  const Adjacency& rows = graph.out;
  expect(rows.offsets.size() == std::size_t{node_count} + 1 &&
             sound_offsets(rows.offsets, rows.neighbours.size()) && below(rows.neighbours, node_count) &&
             none_or(rows.weights, rows.neighbours.size()) && finite(rows.weights),
         "edges");
  // Building it again checks the order, the symmetry and the totals all at once.
  const Graph built = make_graph(node_count, edges_of(graph), graph.directed);
  expect(built.out.fields() == rows.fields() && built.in.fields() == graph.in.fields() &&
             built.edge_count == graph.edge_count && built.total_weight == graph.total_weight,
         "edges");
}

void check_events(const Dataset& data) {
  const Events& events = data.events;
  const EdgeList& edges = events.edges;
  const std::size_t count = edges.size();
  expect(edges.targets.size() == count && below(edges.sources, data.node_count()) &&
             below(edges.targets, data.node_count()) && none_or(edges.weights, count) &&
             finite(edges.weights),
         "events");
  expect(none_or(events.times, count) && finite(events.times) && std::ranges::is_sorted(events.times) &&
             none_or(events.ends, events.times.size()) && finite(events.ends),
         "times");
  expect(sound(events.layer_names) && none_or(events.layers, count) &&
             within(events.layers, 0, events.layer_names.size()),
         "layers");
  for (std::size_t row = 0; row < count; ++row) {
    expect(std::ranges::binary_search(data.graph.out.row(edges.sources[row]), edges.targets[row]) &&
               (events.ends.empty() || events.ends[row] >= events.times[row]),
           "events");
  }
  for (const SlicedAttribute& sliced : data.sliced_attributes) {
    const std::size_t rows = sliced.nodes.size();
    expect(sound(sliced.labels, rows) && below(sliced.nodes, data.node_count()) &&
               none_or(sliced.times, rows) && finite(sliced.times) && none_or(sliced.layers, rows) &&
               within(sliced.layers, 0, events.layer_names.size()),
           "changing labels");
  }
}

void check_data(const Dataset& data) {
  expect(sound(data.node_ids) && up_to(data.kind, DataKind::sequence), "nodes");
  const NodeId count = data.node_count();
  check_graph(data.graph, count);
  check_events(data);
  for (const Attribute& attribute : data.attributes) expect(sound(attribute, count), "attributes");
  expect(none_or(data.sides, count) &&
             std::ranges::all_of(data.sides, [](std::uint8_t side) { return side <= 1; }),
         "sides");
  expect(sound(data.points) && (data.kind == DataKind::points ? !data.points.empty() : true) &&
             (data.points.empty() || data.points.rows == count) &&
             none_or(data.coordinate_names, data.points.columns),
         "points");
  const Sequence& sequence = data.sequence;
  const std::size_t tokens = sequence.paths.nodes.size();
  expect(sound(sequence.paths, count) && none_or(sequence.waits, tokens) && finite(sequence.waits) &&
             sound(sequence.epochs, sequence.epochs.codes.empty() ? 0 : tokens),
         "tokens");
}

void check_series(const Series& series, NodeId node_count, std::int64_t most_groups) {
  const Mark mark = series.mark;
  expect(up_to(mark, Mark::labels) && up_to(series.tint, Tint::muted) && series.colour >= no_group &&
             sound(series.cells),
         "figures");
  const bool cells = mark == Mark::cells || mark == Mark::group_cells;
  const auto is_group = [&](double cell) {
    return cell >= no_group && cell < static_cast<double>(most_groups);
  };
  expect(mark != Mark::group_cells || std::ranges::all_of(series.cells.values, is_group), "figures");
  const std::size_t count = cells ? series.cells.rows : std::max(series.x.size(), series.y.size());
  const bool two_points = mark == Mark::segments || mark == Mark::boxes || mark == Mark::ribbons;
  const auto numbers = [&](const std::vector<double>& values, bool needed) {
    return finite(values) && (values.size() == count || (values.empty() && (cells || !needed)));
  };
  expect(numbers(series.x, mark != Mark::horizontal_rule) && numbers(series.y, mark != Mark::vertical_rule) &&
             numbers(series.x2, two_points) && numbers(series.y2, two_points || mark == Mark::band) &&
             numbers(series.sizes, false) && none_or(series.texts, count) &&
             (cells || series.cells.columns == 0),
         "figures");
  // A line or a band takes its one colour from the first entry.
  const bool path = mark == Mark::line || mark == Mark::band;
  const auto tags = [&](std::size_t size, bool needed) {
    return size == count || (path && size > 0) || (size == 0 && (cells || !needed));
  };
  expect(tags(series.nodes.size(), series.tint == Tint::node) && below(series.nodes, node_count) &&
             tags(series.groups.size(), series.tint == Tint::group) &&
             within(series.groups, no_group, most_groups) &&
             none_or(series.column_groups, series.cells.columns) &&
             within(series.column_groups, no_group, most_groups) && sound(series.members, node_count) &&
             tags(series.members.size(), false),
         "figures");
}

void check_result(const Result& result, const Dataset& data) {
  const NodeId count = data.node_count();
  // Group numbers size arrays, so they may not be far beyond what there is to group.
  const std::int64_t most = 65536 + std::int64_t{count} * (1 + std::ssize(result.slices)) +
                            2 * std::int64_t{data.graph.edge_count} + std::ssize(result.memberships.groups);
  const auto partition = [&](const Partition& groups, GroupId low) {
    return groups.size() == count && within(groups, low, most);
  };
  expect(partition(result.groups, 0) &&
             std::ranges::all_of(result.levels, [&](const Partition& level) { return partition(level, 0); }),
         "groups");
  for (const Alternative& other : result.alternatives) expect(partition(other.groups, no_group), "groups");
  for (const Slice& slice : result.slices) {
    expect(partition(slice.groups, no_group) &&
               within({&slice.layer, 1}, no_group, data.events.layer_names.size()) &&
               finite_if_set(slice.from) && finite_if_set(slice.until),
           "slices");
  }
  const Memberships& shared = result.memberships;
  expect(sound_offsets(shared.offsets, shared.groups.size()) &&
             (shared.empty() || shared.offsets.size() == std::size_t{count} + 1) &&
             shared.shares.size() == shared.groups.size() && within(shared.groups, 0, most) &&
             std::ranges::all_of(shared.shares, [](double share) { return share >= 0 && share <= 1.001; }),
         "memberships");
  expect(none_or(result.edge_groups, data.graph.edge_count) && within(result.edge_groups, no_group, most),
         "groups of edges");
  expect(sound(result.embedding) && (result.embedding.empty() || result.embedding.rows == count),
         "embeddings");
  expect(std::ranges::all_of(result.scores, [](const Score& score) { return std::isfinite(score.value); }),
         "scores");
  for (const Step& step : result.steps) {
    const bool spread =
        step.covariances.empty() ||
        (step.covariances.rows == step.centres.rows &&
         step.covariances.columns == std::uint64_t{step.centres.columns} * step.centres.columns);
    expect((step.groups.empty() || partition(step.groups, no_group)) && sound(step.centres) &&
               sound(step.covariances) && spread,
           "steps");
  }
  // These names become the names of files.
  const auto plain = [](const std::string& name) {
    return name.find_first_of(std::string_view("/\\:\0", 4)) == std::string::npos;
  };
  for (const Table& table : result.tables) {
    for (const TableColumn& column : table.columns) {
      expect(
          column.size() == table.row_count() &&
              column.size() == std::max({column.numbers.size(), column.texts.size(), column.nodes.size()}) &&
              below(column.nodes, count) && finite(column.numbers),
          "tables");
    }
    expect(plain(table.name), "tables");
  }
  for (const Figure& figure : result.figures) {
    expect(figure.columns <= 1000 && plain(figure.id), "figures");
    for (const Panel& panel : figure.panels) {
      for (const Axis* axis : {&panel.x, &panel.y})
        expect(up_to(axis->scale, Scale::hidden) && finite_if_set(axis->low) && finite_if_set(axis->high),
               "figures");
      for (const Series& series : panel.series) check_series(series, count, most);
    }
  }
  const std::string& method = result.request.method;
  if (!method.empty() && std::ranges::count(methods(), method, &Method::id) == 0)
    throw DataError("The project has a run of a method that this Mesoscope lacks. Open it with a newer one.");
}

}  // namespace

void check_project(const Project& project) {
  check_data(project.data);
  const NodeId count = project.data.node_count();
  for (const SavedRun& run : project.runs) check_result(run.result, project.data);
  const auto near = [](float place) { return std::abs(place) < 1e15F; };
  expect(none_or(project.positions, 2 * std::size_t{count}) && std::ranges::all_of(project.positions, near) &&
             below(project.pinned, count),
         "positions");
}

}  // namespace mesoscope
