// Data sets as CSV, and what all the writers share.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "io/csv_writer.hpp"
#include "io/unicode.hpp"
#include "io/values.hpp"
#include "io/vocabulary.hpp"
#include "io/writers.hpp"

namespace mesoscope::io {

std::string Annotated::free_name(const std::string& name) const {
  std::string free = name;
  const auto is_taken = [&] {
    return data.find_attribute(free) != nullptr ||
           std::ranges::any_of(data.sliced_attributes,
                               [&](const SlicedAttribute& sliced) { return sliced.labels.name == free; });
  };
  for (int number = 2; is_taken(); ++number) free = concat(name, '_', number);
  return free;
}

void Annotated::add(Attribute attribute) {
  attribute.name = free_name(attribute.name);
  added.push_back(std::move(attribute));
}

std::vector<const Attribute*> Annotated::attributes(std::vector<Attribute>& storage,
                                                    bool with_positions) const {
  if (data.two_mode())
    storage.push_back(
        make_attribute(free_name("bipartite"), Partition(data.sides.begin(), data.sides.end())));
  for (std::size_t axis = 0; axis < 2 && with_positions && !positions.empty(); ++axis) {
    std::vector<double> values(data.node_count());
    for (NodeId node = 0; node < values.size(); ++node)
      values[node] = std::round(positions[2 * node + axis] * (axis == 0 ? 1e4 : -1e4)) / 1e4;
    storage.push_back(number_attribute(free_name(axis == 0 ? "x" : "y"), values));
  }
  std::vector<const Attribute*> all;
  for (const auto* list :
       std::initializer_list<const std::vector<Attribute>*>{&data.attributes, &added, &storage}) {
    for (const Attribute& attribute : *list) all.push_back(&attribute);
  }
  return all;
}

void Annotated::for_each_row(const std::function<void(const Row&)>& visit) const {
  const Graph& graph = data.graph;
  std::size_t edge = 0;
  if (!has_events()) {
    graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
      visit({source, target, weight, 0, edge_groups.empty() ? no_group : edge_groups[edge++]});
    });
    return;
  }
  std::vector<std::pair<NodeId, NodeId>> pairs;
  if (!edge_groups.empty())
    graph.for_each_edge([&](NodeId source, NodeId target, double) { pairs.emplace_back(source, target); });
  const EdgeList& rows = data.events.edges;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    edge = std::ranges::lower_bound(pairs, std::pair(rows.sources[row], rows.targets[row])) - pairs.begin();
    visit({rows.sources[row], rows.targets[row], rows.weight(row), row,
           edge < pairs.size() ? edge_groups[edge] : no_group});
  }
}

bool Annotated::weighted() const {
  return has_events() ? !data.events.edges.weights.empty() : data.graph.weighted();
}

Attribute number_attribute(std::string name, std::span<const double> values) {
  Attribute column{
      .name = std::move(name), .numbers = {values.begin(), values.end()}, .codes = Partition(values.size())};
  std::iota(column.codes.begin(), column.codes.end(), 0);
  for (const double value : values) column.values.push_back(exact_number(value));
  return column;
}

ValueType type_of(const Attribute& attribute) {
  if (!attribute.numeric() || attribute.name == "label") return ValueType::text;
  ValueType type = ValueType::whole;
  for (std::uint32_t index = 0; index < attribute.values.size(); ++index) {
    std::string_view digits = attribute.values[index];
    if (digits.starts_with('-')) digits.remove_prefix(1);
    const bool padded = digits.size() > 1 && digits[0] == '0' && is_digit(digits[1]);
    const bool whole = std::ranges::all_of(digits, is_digit);
    const std::size_t point = digits.find('.');
    const bool bare_point =
        point != std::string_view::npos && (point + 1 == digits.size() || !is_digit(digits[point + 1]));
    if (digits.empty() || !is_digit(digits[0]) || padded || bare_point || (whole && digits.size() > 15))
      return ValueType::text;
    if (!whole) type = ValueType::real;
  }
  return type;
}

Names converted(const Names& names, std::string (*convert)(std::string_view)) {
  Names result;
  for (std::uint32_t index = 0; index < names.size(); ++index) result.push_back(convert(names[index]));
  return result;
}

std::string edges_csv(const Annotated& source) {
  const Dataset& data = source.data;
  const Events& events = data.events;
  const bool weighted = source.weighted();
  CsvWriter csv(source.separator);
  const std::initializer_list<std::pair<const char*, bool>> columns = {
      {"source", true},
      {"target", true},
      {"type", data.graph.directed},
      {"weight", weighted},
      {"time", data.has_time()},
      {"end", !events.ends.empty()},
      {"layer", data.has_layers()},
      {"group", !source.edge_groups.empty()}};
  for (const auto& [name, present] : columns) {
    if (present) csv.ready(name);
  }
  csv.end_row();
  const Names ids = CsvWriter::cells_of(data.node_ids);
  const Names layers = CsvWriter::cells_of(events.layer_names);
  const auto is_second = [&](NodeId node) { return data.two_mode() && data.sides[node] == 1; };
  for (NodeId node = 0; node < data.node_count(); ++node) {
    // Declaring a node called Total keeps its edges from being taken for a totals row.
    if (data.graph.degree(node) > 0 && !names_a_total(data.node_ids[node])) continue;
    for (std::size_t column = 0; const auto& [name, present] : columns) {
      if (present) csv.ready(column++ == (is_second(node) ? 1U : 0U) ? ids[node] : "");
    }
    csv.end_row();
  }
  source.for_each_row([&](const Annotated::Row& row) {
    const bool turned = !data.graph.directed && is_second(row.source);
    csv.ready(ids[turned ? row.target : row.source]).ready(ids[turned ? row.source : row.target]);
    if (data.graph.directed) csv.ready("Directed");
    if (weighted) csv.number(row.weight);
    if (data.has_time()) csv.ready(time_text(events.times[row.event], events.dated));
    if (!events.ends.empty()) csv.ready(time_text(events.ends[row.event], events.dated));
    if (data.has_layers()) csv.ready(layers[events.layers[row.event]]);
    if (!source.edge_groups.empty()) csv.ready(row.group == no_group ? "" : std::to_string(row.group));
    csv.end_row();
  });
  return std::move(csv).finish();
}

std::string nodes_csv(const Annotated& source) {
  std::vector<Attribute> storage;
  const std::vector<const Attribute*> attributes = source.attributes(storage);
  CsvWriter csv(source.separator);
  csv.ready("id");
  for (const Attribute* attribute : attributes) csv.text(attribute->name);
  csv.end_row();
  for (NodeId node = 0; node < source.data.node_count(); ++node) {
    csv.text(source.data.node_ids[node]);
    for (const Attribute* attribute : attributes) csv.text(attribute->text(node));
    csv.end_row();
  }
  return std::move(csv).finish();
}

std::string labels_csv(const Annotated& source) {
  const Dataset& data = source.data;
  const std::vector<SlicedAttribute>& all = data.sliced_attributes;
  const bool timed =
      std::ranges::any_of(all, [](const SlicedAttribute& sliced) { return !sliced.times.empty(); });
  const bool layered =
      std::ranges::any_of(all, [](const SlicedAttribute& sliced) { return !sliced.layers.empty(); });
  CsvWriter csv(source.separator);
  csv.ready("node");
  if (timed) csv.ready("time");
  if (layered) csv.ready("layer");
  struct Cell {
    std::tuple<double, GroupId, NodeId> key;
    std::size_t column;
    std::string_view text;
  };
  std::vector<Cell> cells;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const SlicedAttribute& sliced = all[index];
    csv.text(sliced.labels.name);
    for (std::uint32_t row = 0; row < sliced.nodes.size(); ++row) {
      cells.push_back({{sliced.times.empty() ? 0 : sliced.times[row],
                        sliced.layers.empty() ? no_group : sliced.layers[row], sliced.nodes[row]},
                       index,
                       sliced.labels.text(row)});
    }
  }
  csv.end_row();
  if (!std::ranges::is_sorted(cells, {}, &Cell::key)) std::ranges::stable_sort(cells, {}, &Cell::key);
  std::vector<std::string_view> row(all.size());
  for (std::size_t at = 0; at < cells.size(); ++at) {
    row[cells[at].column] = cells[at].text;
    if (at + 1 < cells.size() && cells[at + 1].key == cells[at].key) continue;
    const auto [time, layer, node] = cells[at].key;
    csv.text(data.node_ids[node]);
    if (timed) csv.ready(time_text(time, data.events.dated));
    if (layered) csv.text(layer == no_group ? "" : data.events.layer_names[layer]);
    for (std::string_view& cell : row) csv.text(std::exchange(cell, {}));
    csv.end_row();
  }
  return std::move(csv).finish();
}

std::string matrix_csv(const Annotated& source) {
  const Dataset& data = source.data;
  const bool two_mode = data.two_mode() && !data.graph.directed;
  const auto is_on = [&](NodeId node, int side) { return !two_mode || data.sides[node] == side; };
  CsvWriter csv(source.separator);
  csv.ready("");
  for (NodeId node = 0; node < data.node_count(); ++node) {
    if (is_on(node, 1)) csv.text(data.node_ids[node]);
  }
  csv.end_row();
  for (NodeId row = 0; row < data.node_count(); ++row) {
    if (!is_on(row, 0)) continue;
    std::vector<double> cells(data.node_count());
    data.graph.out.for_each(row, [&](NodeId column, double weight) { cells[column] = weight; });
    csv.text(data.node_ids[row]);
    for (NodeId column = 0; column < cells.size(); ++column) {
      if (is_on(column, 1)) cells[column] == 0 ? csv.ready("0") : csv.number(cells[column]);
    }
    csv.end_row();
  }
  return std::move(csv).finish();
}

std::string points_csv(const Annotated& source) {
  const Dataset& data = source.data;
  std::vector<Attribute> storage;
  const std::vector<const Attribute*> attributes = source.attributes(storage, false);
  CsvWriter csv(source.separator);
  csv.ready("id");
  for (std::size_t column = 0; column < data.points.columns; ++column)
    csv.text(column < data.coordinate_names.size() ? data.coordinate_names[column] : concat('x', column + 1));
  for (const Attribute* attribute : attributes) {
    bool has_number = false;
    for (std::uint32_t value = 0; value < attribute->values.size(); ++value)
      has_number |= parse_numeral(attribute->values[value]).has_value();
    const bool is_class = names_a_class(attribute->name) && type_of(*attribute) == ValueType::whole;
    csv.text(concat(attribute->name, has_number && !is_class ? " (attribute)" : ""));
  }
  csv.end_row();
  for (NodeId node = 0; node < data.node_count(); ++node) {
    csv.text(data.node_ids[node]);
    for (const double value : data.points.row(node)) csv.number(value);
    for (const Attribute* attribute : attributes) csv.text(attribute->text(node));
    csv.end_row();
  }
  return std::move(csv).finish();
}

std::string tokens_csv(const Annotated& source) {
  const Sequence& sequence = source.data.sequence;
  const Names ids = CsvWriter::cells_of(source.data.node_ids);
  CsvWriter csv(source.separator);
  csv.ready("path").ready("token");
  if (!sequence.waits.empty()) csv.ready("wait");
  if (!sequence.epochs.codes.empty()) csv.ready("epoch");
  csv.end_row();
  for (std::size_t path = 0; path < sequence.paths.size(); ++path) {
    for (std::uint32_t at = sequence.paths.offsets[path]; at < sequence.paths.offsets[path + 1]; ++at) {
      csv.number(static_cast<double>(path + 1)).ready(ids[sequence.paths.nodes[at]]);
      if (!sequence.waits.empty()) csv.number(sequence.waits[at]);
      if (!sequence.epochs.codes.empty()) csv.text(sequence.epochs.text(at));
      csv.end_row();
    }
  }
  return std::move(csv).finish();
}

}  // namespace mesoscope::io
