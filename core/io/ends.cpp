#include "io/ends.hpp"

#include <algorithm>

#include "io/shorthands.hpp"

namespace mesoscope::io {
namespace {

constexpr std::size_t most_columns = 20;
constexpr std::size_t most_rows = 5000;  // In the sample, the two ends of a large network seldom meet.

struct Column {
  std::size_t index = 0;
  NameIndex names;
  std::vector<std::uint32_t> rows;  ///< Each row's name.

  std::uint32_t size() const { return names.names().size(); }
};

std::vector<Column> read_columns(const Layout& table) {
  std::vector<Column> columns;
  for (std::size_t index = table.first; index < std::min(table.columns.size(), most_columns); ++index) {
    if (!is_name_for(table.columns[index], ColumnRole::time)) columns.push_back({index});
  }
  Rows row = table.rows();
  for (std::size_t count = 0; count < most_rows && row.next(); ++count) {
    for (Column& column : columns) column.rows.push_back(column.names.intern(row[column.index]));
  }
  return columns;
}

/// How far two columns draw on the same names, from 0 to 1. Answers such as yes and no do not count, since a
/// row often has the same one twice.
double overlap(const Column& one, const Column& other) {
  std::uint32_t shared = 0;
  for (std::uint32_t name = 0; name < one.size(); ++name)
    shared += !means_missing(one.names.names()[name]) && other.names.find(one.names.names()[name]) ? 1 : 0;
  std::size_t loops = 0;
  for (std::size_t row = 0; row < one.rows.size(); ++row)
    loops += one.names.names()[one.rows[row]] == other.names.names()[other.rows[row]] ? 1 : 0;
  if (shared < 3 || 10 * loops > one.rows.size()) return 0;
  return static_cast<double>(shared) / std::min(one.size(), other.size());
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> find_ends_by_cells(const Layout& table) {
  if (!table.header || table.columns.size() < table.first + 3) return std::nullopt;
  const std::vector<Column> columns = read_columns(table);
  if (columns.size() < 3) return std::nullopt;
  const auto is_named = [&](const Column& column) {
    return names_a_thing(table.columns[column.index]) || names_a_relation(table.columns[column.index]);
  };
  if ((is_named(columns[0]) && is_named(columns[1])) || overlap(columns[0], columns[1]) > 0.1)
    return std::nullopt;
  // Traits of the two ends, such as their countries, have fewer values than the ends have.
  const std::uint32_t fewest = std::min(columns[0].size(), columns[1].size());
  const auto is_text = [&](const Column& column) { return table.share(column.index, is_time) < 0.5; };
  for (auto target = columns.begin() + 2; target != columns.end(); ++target) {
    for (auto source = columns.begin(); source != target && is_text(*target); ++source) {
      if (is_text(*source) && std::max(source->size(), target->size()) >= fewest &&
          overlap(*source, *target) > 0.5)
        return std::pair(source->index, target->index);
    }
  }
  // A row for each node, with its neighbours in one cell. A form's headers are its questions.
  const auto may_hold_nodes = [&](const Column& column) {
    const std::string& name = table.columns[column.index];
    return is_named(column) || name.ends_with('?') || is_among(name_key(name), "id title");
  };
  const std::size_t owner = columns[0].index;
  const auto lists = std::ranges::find_if(columns, [&](const Column& column) {
    return may_hold_nodes(column) && holds_several_names(table, column.index, owner);
  });
  if (lists == columns.end() || !may_hold_nodes(columns[0]) || table.has_repeats(owner)) return std::nullopt;
  return std::pair(owner, lists->index);
}

}  // namespace mesoscope::io
