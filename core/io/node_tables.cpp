// Tables with a row for each node: attributes, points and partitions.

#include <algorithm>

#include "base/text.hpp"
#include "io/tables.hpp"
#include "io/unicode.hpp"

namespace mesoscope {
namespace io {

AttributeColumns::AttributeColumns(const Layout& table, Collector& collector, bool sliced)
    : collector_(collector) {
  NameIndex names;
  for (const std::size_t column : table.columns_with(ColumnRole::attribute)) {
    std::string name = table.title(column);
    if (names.find(name)) {
      name = concat(name, " (column ", column + 1, ')');
      collector.note(concat("Two columns have one name, so the second is called ", in_quotes(name), '.'));
    }
    names.intern(name);
    columns_.emplace_back(column, collector.attribute(name, sliced));
  }
}

void AttributeColumns::copy(const Rows& row, NodeId node, double time, std::string_view layer) const {
  for (const auto& [column, attribute] : columns_) {
    if (column >= row.cells().size()) break;
    collector_.set_value(attribute, node, row[column], time, layer);
  }
}

void read_nodes(const Layout& table, const NameIndex& known, bool adds_nodes, Collector& collector) {
  const std::size_t id = table.column(ColumnRole::id);
  const std::size_t time = table.column(ColumnRole::time);
  const std::size_t layer = table.column(ColumnRole::layer);
  const AttributeColumns attributes(table, collector, std::min(time, layer) != no_column);
  TimeReader times = table.time_reader(collector.options);
  NameIndex others;
  std::vector<bool> met(known.names().size());
  for_each_row(table, collector, [&](const Rows& row) {
    const std::string name = normalised(row[id]);
    const std::optional<NodeId> number = known.find(name);
    if (!number && is_totals_row(row, table.first)) return collector.tally(totals_skipped);
    if (name.empty()) return collector.tally({"Skipped ", "row", " of the node table with no id."});
    if (number) met[*number] = true;
    if (!number) others.intern(name);
    // Looking the node up as typed keeps two spellings of it from being reported as merged.
    if (number || adds_nodes)
      attributes.copy(row, collector.declare(adds_nodes ? row[id] : name),
                      time == no_column ? NAN : times.read(row[time]), row[layer]);
  });
  collector.note(times);
  if (met.empty()) return;
  const auto lacking = static_cast<std::size_t>(std::count(met.begin(), met.end(), false));
  if (lacking == met.size() && !table.source.cut) {
    table.source.fail(concat("None of the ids in its column ", in_quotes(table.title(id)),
                             " is a node of the data, whose nodes have ids such as ",
                             in_quotes(known.names()[0]), ". Name the column of ids with --id-column."));
  }
  collector.tally({"The node table has no row for ", "node", "."}, lacking);
  collector.tally(adds_nodes
                      ? Remark{"The node table adds ", "node", " with no edges."}
                      : Remark{"Left out ", "row", " of the node table with an id that the data lacks."},
                  others.names().size());
}

void read_points(const Layout& table, Collector& collector) {
  const std::size_t id = table.column(ColumnRole::id);
  const std::vector<std::size_t> columns = table.columns_with(ColumnRole::coordinate);
  const AttributeColumns attributes(table, collector);
  NumberReader numbers = table.number_reader(collector.options, columns);
  Matrix& points = collector.points;
  points.columns = columns.size();
  std::size_t row_number = 0;
  for_each_row(table, collector, [&](const Rows& row) {
    const bool sums = table.roles[table.first] == ColumnRole::coordinate || row.is_last();
    if (sums && is_totals_row(row, table.first)) return collector.tally(totals_skipped);
    ++row_number;
    for (const std::size_t column : columns) {
      const std::optional<double> value = numbers.read(row[column]);
      if (!value && means_missing(row[column])) {
        points.values.resize(std::size_t{points.rows} * points.columns);
        return collector.tally({"Left out ", "row", " with a missing coordinate."});
      }
      if (!value || std::abs(*value) > 1e100)
        throw DataError(concat(in_quotes(row[column]), " in the column ", in_quotes(table.title(column)),
                               value ? " is too large." : " is not a number."));
      points.values.push_back(*value);
    }
    const std::string name = id == no_column ? std::to_string(row_number) : normalised(row[id]);
    if (name.empty()) throw DataError("The row has no id.");
    if (collector.declare(name) != points.rows)
      throw DataError(concat("There is already a row with the id ", in_quotes(name),
                             ". To number the rows, use --id-column none."));
    attributes.copy(row, points.rows++);
  });
  if (points.rows == 0) table.source.fail("No row has a number in every column of coordinates.");
  for (const std::size_t column : columns) collector.coordinate_names.push_back(table.title(column));
  collector.note(numbers.notes());
  if (!table.certain)
    collector.note(
        "The rows were read as points. If the table is a network, use --format edges or --format matrix.");
  if (id == no_column) collector.note("No column has ids, so the points are numbered by row.");
}

}  // namespace io

std::vector<Partition> read_partition(const InputFile& file, const Dataset& data,
                                      const ReadOptions& options) {
  using namespace io;
  const ReadOptions plain{.encoding = options.encoding};
  const Sources sources({&file, 1}, plain);
  Source source = sources.list[0];
  if (!source.is_table()) source.fail("Groups must be given as a table: the node, then its group.");
  source.node_table = true;
  const NameIndex ids(data.node_ids);
  Layout table = find_table(source, {.header = false});
  const bool headed = table.sample.empty() || !ids.find(normalised(table.sample[0][table.first]));
  table = find_table(source, {.header = headed || table.sample.size() == data.node_count() + 1});
  table.shape = Shape::nodes;

  // Our own table of groups has more in it than groups.
  std::vector<std::size_t> columns;
  const bool ours = table.columns.size() > table.first + 1 && table.columns[table.first + 1] == "group";
  for (std::size_t column = table.first + 1; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    if (!(ours && (name == "label" || name == "group_name" || name.starts_with("share"))) &&
        (!table.header || !name.empty()))
      columns.push_back(column);
  }
  if (columns.empty() ||
      std::uint64_t{data.node_count()} * columns.size() > 100 * (source.text.size() + data.node_count()))
    source.fail("It needs a column of nodes, then one of their groups for each level.");
  std::vector<Partition> levels(columns.size(), Partition(data.node_count(), no_group));
  std::vector<NameIndex> groups(columns.size());
  Collector collector(plain, {});
  for_each_row(table, collector, [&](const Rows& row) {
    const std::optional<NodeId> node = ids.find(normalised(row[table.first]));
    if (!node) throw DataError(concat("The data has no node called ", in_quotes(row[table.first]), '.'));
    for (std::size_t level = 0; level < levels.size(); ++level) {
      if (row[columns[level]].empty())
        throw DataError(concat("The node ", in_quotes(row[table.first]), " has no group."));
      const auto group = static_cast<GroupId>(groups[level].intern(normalised(row[columns[level]])));
      if (levels[level][*node] != no_group && levels[level][*node] != group)
        throw DataError(concat("The node ", in_quotes(row[table.first]), " is already in another group."));
      levels[level][*node] = group;
    }
  });
  if (const auto lacking = std::ranges::find(levels[0], no_group); lacking != levels[0].end())
    source.fail(concat("Every node needs a group, and ",
                       in_quotes(data.node_ids[lacking - levels[0].begin()]), " has none."));
  for (Partition& level : levels) level = canonical(std::move(level));
  return levels;
}

}  // namespace mesoscope
