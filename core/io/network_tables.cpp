// Edge lists, lists of neighbours and matrices.

#include <algorithm>

#include "base/text.hpp"
#include "io/tables.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

/// The value of 'weight' in a Python dictionary, which is how networkx writes an edge's attributes.
std::string_view weight_in_braces(std::string_view braces) {
  const std::string_view key = "'weight':";
  const std::size_t at = braces.find(key);
  if (at == std::string_view::npos) return {};
  braces.remove_prefix(at + key.size());
  braces = braces.substr(0, braces.find_first_of(",})"));
  return trimmed(braces.substr(braces.find('(') + 1));
}

Direction direction_in(std::string_view cell) {
  if (is_word(cell, "directed") || is_among(cell, "true yes 1")) return Direction::directed;
  if (is_word(cell, "undirected") || is_among(cell, "mutual false no 0")) return Direction::undirected;
  if (cell.empty()) return Direction::unstated;
  throw DataError(concat("The type ", in_quotes(cell), " is neither Directed nor Undirected."));
}

bool is_units_row(const Rows& row) {
  return std::ranges::all_of(row.cells(), [](std::string_view cell) {
    return cell.empty() || (cell.starts_with('(') && cell.ends_with(')')) ||
           (cell.starts_with('[') && cell.ends_with(']'));
  });
}

Tick mark_for_yes(const Layout& table, const std::vector<std::size_t>& columns) {
  bool ticked = false;
  table.survey(columns)(
      [&](std::string_view cell) { ticked = ticked || (!cell.empty() && parse_tick(cell) == Tick::yes); });
  return ticked ? Tick::yes : Tick::cross;
}

void tie_each_pair(std::span<const std::string_view> names, const Tie& tie, Collector& collector) {
  constexpr std::size_t most_names = 200;
  if (names.size() > most_names)
    throw DataError(concat("The row has more than ", most_names,
                           " names to tie to each other. Give each row an id in a column of its own."));
  for (std::size_t second = 0; second < names.size(); ++second) {
    collector.declare(names[second]);
    for (std::size_t first = 0; first < second; ++first) collector.add_edge(names[first], names[second], tie);
  }
}

}  // namespace

void for_each_row(const Layout& table, Collector& collector, const std::function<void(const Rows&)>& visit) {
  const std::size_t first = table.first;
  const std::size_t width = table.shape == Shape::lists ? SIZE_MAX : table.columns.size();
  const bool strict = table.shape == Shape::matrix || (table.header && !table.source.is_sheet());
  const bool may_recur =
      table.header && table.columns.size() > first + 1 && !is_number(table.columns[first + 1]);
  Rows row = table.rows();
  bool sized = collector.edge_count() > 0;
  table.source.locate_errors(row.begin, [&] {
    for (std::size_t count = 0; row.next(); ++count) {
      if (count % 4096 == 0)
        collector.context.progress(
            static_cast<double>(row.begin) / static_cast<double>(table.source.text.size()), "Reading");
      // A sixteenth of the text tells how many edges there are, which saves copying them as they grow.
      if (!sized && count >= 4096 && row.begin > table.source.text.size() / 16) {
        const std::uint64_t likely =
            std::uint64_t{collector.edge_count()} * table.source.text.size() / row.begin;
        collector.expect_edges(likely + likely / 32);
        sized = true;
      }
      if (row.unclosed) throw DataError("A quotation mark opens here and never closes.");
      if (row.cells().size() > width) {
        if (strict) {
          throw DataError(concat("The row has ", row.cells().size(), " cells, but the table has ",
                                 counted(std::int64_t(width), "column"),
                                 ". A cell with the separator in it needs quotation marks around it."));
        }
        collector.tally({"Left out the cells beyond the table in ", "row", "."});
      }
      if (may_recur && row[first] == table.columns[first] && row[first + 1] == table.columns[first + 1] &&
          table.shape != Shape::tokens) {
        collector.tally({"Skipped ", "repeat", " of the header."});
      } else if (count == 0 && table.header && table.shape != Shape::tokens &&
                 (row[first].empty() || table.shape == Shape::points) && row.cells().size() > first + 2 &&
                 is_units_row(row)) {
        collector.note("Skipped the row of units below the header.");
      } else {
        visit(row);
      }
    }
  });
  collector.tally({"Skipped ", "comment line",
                   " among the rows. A name that begins with # or % needs quotation marks around it."},
                  row.comments);
  collector.tally({"Dropped the apostrophe that keeps a spreadsheet from seeing a formula in ", "cell", "."},
                  row.guarded);
}

bool is_totals_row(const Rows& row, std::size_t first) {
  if (!names_a_total(row[first])) return false;
  const auto rest = std::span(row.cells()).subspan(first + 1);
  // A sum that its program never worked out leaves the word alone in the row.
  return (!rest.empty() || row.is_last()) && std::ranges::all_of(rest, [](std::string_view cell) {
           return cell.empty() || is_number(cell) || cell[0] == '#';
         });
}

void read_edges(const Layout& table, Collector& collector) {
  const std::size_t source = table.column(ColumnRole::source);
  const std::size_t target = table.column(ColumnRole::target);
  const std::size_t weight = table.column(ColumnRole::weight);
  const std::size_t time = table.column(ColumnRole::time);
  const std::size_t end = table.column(ColumnRole::end);
  const std::size_t layer = table.column(ColumnRole::layer);
  const std::size_t direction = table.column(ColumnRole::direction);
  NumberReader weights = table.number_reader(collector.options, {weight});
  TimeReader times = table.time_reader(collector.options);
  const std::size_t first_edge = collector.edge_count();
  std::size_t weighted = 0;
  std::string above;
  for_each_row(table, collector, [&](const Rows& row) {
    if (table.fills_down && !row[source].empty()) above = row[source];
    const std::string_view from = table.fills_down ? above : row[source];
    const bool lone = from.empty() || row[target].empty();
    // A node may be called Total, so the row must also lack an end or be the last.
    if (is_totals_row(row, table.first) &&
        (lone || (row.is_last() && !collector.known_ids().find(row[table.first]))))
      return collector.tally(totals_skipped);
    if (lone) {
      const std::string_view id = from.empty() ? row[target] : from;
      if (id.empty()) return collector.tally({"Skipped ", "row", " with neither a source nor a target."});
      collector.declare(id, from.empty() ? 1 : 0);
      return collector.tally({"Found ", "row", " with only one node, which adds the node but no edge."});
    }
    Tie tie{.layer = row[layer]};
    const std::string_view amount =
        row[weight].starts_with('{') ? weight_in_braces(row[weight]) : row[weight];
    if (!amount.empty()) tie.weight = weights.require(amount, "weight");
    if (!row[time].empty() && !means_missing(row[time])) tie.time = times.read(row[time]);
    if (end != no_column) tie.end = means_missing(row[end]) ? INFINITY : times.read(row[end]);
    if (tie.end < tie.time) throw DataError("The tie ends before it begins.");
    if (direction != no_column) tie.direction = direction_in(row[direction]);
    const std::size_t before = collector.edge_count();
    if (table.crowded == no_column) {
      collector.add_edge(from, row[target], tie);
    } else {
      for (const std::string_view name :
           split(table.crowded == source ? from : row[target], {&table.between_names, 1})) {
        if (trimmed(name).empty()) continue;
        collector.add_edge(table.crowded == source ? trimmed(name) : from,
                           table.crowded == target ? trimmed(name) : row[target], tie);
      }
    }
    if (!amount.empty()) weighted += collector.edge_count() - before;
  });
  if (weight != no_column && (weighted > 0 || table.header))
    collector.tally(missing_weight, collector.edge_count() - first_edge - weighted);
  collector.state_direction(first_edge, table.direction);
  collector.note(weights.notes());
  collector.note(times);
  collector.called_dates |=
      time != no_column && is_among(name_key(table.title(time)), "date datetime startdate datum fecha");
  collector.may_be_two_mode = true;
  collector.sides_from_edges |= table.two_mode;
}

void read_lists(const Layout& table, Collector& collector) {
  const std::size_t first_edge = collector.edge_count();
  const std::size_t owner = table.column(ColumnRole::source);
  const bool sided = table.neighbours && table.neighbours->may_be_two_mode;
  const std::size_t time = table.column(ColumnRole::time);
  TimeReader times = table.time_reader(collector.options);
  const AttributeColumns attributes(table, collector, time != no_column);
  std::vector<std::string_view> names;
  for_each_row(table, collector, [&](const Rows& row) {
    names.clear();
    for (std::size_t column = table.first; column < row.cells().size(); ++column) {
      if (row[column].empty() || (column < table.roles.size() && table.roles[column] != ColumnRole::cell))
        continue;
      if (table.header && means_missing(row[column])) {
        collector.tally({"Read ", "value", " such as NA as no neighbour."});
      } else {
        names.push_back(row[column]);
      }
    }
    const Tie tie{.time = row[time].empty() ? NAN : times.read(row[time])};
    if (owner == no_column) return tie_each_pair(names, tie, collector);
    std::string_view source = row[owner];
    if (source.size() > 1 && source.ends_with(':')) source = trimmed(source.substr(0, source.size() - 1));
    if (source.empty()) throw DataError(concat("The row has no node in ", table.title(owner), '.'));
    attributes.copy(row, collector.declare(source, sided ? 0 : -1), tie.time);
    for (const std::string_view name : names) collector.add_edge(source, name, tie);
  });
  collector.state_direction(first_edge, table.direction);
  collector.note(times);
  collector.may_be_two_mode |= sided;
  if (table.certain) return;
  collector.note(owner == no_column
                     ? "Each two names in a row were tied to each other."
                     : "Each row was read as a node and its neighbours. If who names whom matters, use "
                       "--directed. If the rows are paths, use --tokens paths.");
}

void read_matrix(const Layout& table, Collector& collector) {
  const std::size_t id = table.column(ColumnRole::id);
  const std::vector<std::size_t> columns = table.columns_with(ColumnRole::cell);
  NumberReader numbers = table.number_reader(collector.options, columns);
  NameIndex row_ids;
  EdgeList cells;
  std::optional<Tick> yes;
  bool upper_blank = true;
  bool lower_blank = true;
  for_each_row(table, collector, [&](const Rows& row) {
    if (id != no_column && is_totals_row(row, id) && row.is_last()) return collector.tally(totals_skipped);
    const NodeId number = row_ids.names().size();
    const std::string name = id == no_column ? std::to_string(number + 1) : normalised(row[id]);
    if (name.empty()) throw DataError("The row has no name.");
    if (row_ids.intern(name) != number)
      throw DataError(concat("There is already a row called ", in_quotes(name), '.'));
    for (NodeId index = 0; index < columns.size() && columns[index] < row.cells().size(); ++index) {
      const std::string_view cell = row[columns[index]];
      if (cell.empty()) continue;
      if (index != number) (index > number ? upper_blank : lower_blank) = false;
      if (cell == "0") continue;
      std::optional<double> value = numbers.read(cell);
      if (!value && means_missing(cell)) {
        collector.tally({"Read ", "missing value", " in the matrix as no edge."});
        continue;
      }
      if (const std::optional<Tick> tick = value ? std::nullopt : parse_tick(cell)) {
        if (!yes) yes = mark_for_yes(table, columns);
        value = tick == yes ? 1 : 0;
      }
      if (!value) value = numbers.require(cell, "cell");
      if (*value != 0) cells.add(number, index, *value);
    }
  });
  collector.note(numbers.notes());

  const Names& rows = row_ids.names();
  const bool square = rows.size() == columns.size() || table.source.cut;
  NameIndex column_ids;
  std::size_t shared = 0;
  for (NodeId index = 0; index < columns.size(); ++index) {
    std::string name = table.header                    ? normalised(table.columns[columns[index]])
                       : square && index < rows.size() ? std::string(rows[index])
                                                       : std::to_string(index + 1);
    if (square && id != no_column && index < rows.size() && !row_ids.find(name) &&
        is_among(name_key(name), concat(name_key(rows[index]), " x", name_key(rows[index]))))
      name = rows[index];
    shared += row_ids.find(name) ? 1 : 0;
    if (column_ids.intern(name) != index)
      table.source.fail(concat("Two columns of the matrix are called ", in_quotes(name), '.'));
  }
  const bool by_header = id == no_column && table.header && square;
  const bool alike = by_header || (table.header && id != no_column
                                       ? 2 * shared > std::max<std::size_t>(rows.size(), columns.size()) ||
                                             (table.source.cut && shared > 0)
                                       : square);
  const bool two_mode = collector.options.two_mode.value_or(!alike);
  std::vector<NodeId> row_nodes;
  std::vector<NodeId> column_nodes;
  for (NodeId row = 0; row < rows.size(); ++row)
    row_nodes.push_back(collector.declare(
        by_header && !two_mode && row < columns.size() ? column_ids.names()[row] : rows[row],
        two_mode ? 0 : -1));
  for (NodeId index = 0; index < columns.size(); ++index)
    column_nodes.push_back(collector.declare(column_ids.names()[index], two_mode ? 1 : -1));
  const AttributeColumns attributes(table, collector);
  const bool has_attributes = table.column(ColumnRole::attribute) != no_column;
  for (Rows row = table.rows(); has_attributes && row.next();) {
    if (const auto number = row_ids.find(normalised(row[id]))) attributes.copy(row, row_nodes[*number]);
  }
  const bool triangle =
      !two_mode && upper_blank != lower_blank && !collector.options.directed.value_or(false);
  const Direction direction = two_mode || triangle ? Direction::undirected : Direction::unless_symmetric;
  for (std::size_t cell = 0; cell < cells.size(); ++cell)
    collector.add_edge(row_nodes[cells.sources[cell]], column_nodes[cells.targets[cell]],
                       {.weight = cells.weight(cell), .direction = direction});
  collector.sides_from_edges |= two_mode;
  if (triangle) collector.note("One half of the matrix is blank, so the network is undirected.");
  if (two_mode && !collector.options.two_mode)
    collector.note(
        "The rows and the columns of the matrix were read as the two sides of a two-mode network. If its "
        "rows are points, use --format points.");
  if (!two_mode && !table.certain)
    collector.note(
        "The table is square, so it was read as an adjacency matrix. If it is not one, use --format edges or "
        "--format points.");
}

}  // namespace mesoscope::io
