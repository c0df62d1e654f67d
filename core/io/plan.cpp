#include "io/plan.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

Layout lay_out(const Source& source, const ReadOptions& options) {
  if (!source.is_table()) return {.source = source, .certain = true};
  Layout table = find_table(source, options);
  guess_shape(table, options);
  return table;
}

/// How much a table looks like one of nodes: 0 for not at all.
int node_table_likeness(const Layout& table) {
  if (table.source.node_table) return 4;
  if (!table.header || table.certain || table.prose || table.columns.empty()) return 0;
  if (const std::size_t id = find_named(table.columns, ColumnRole::id); id != no_column)
    return table.shape == Shape::points ? 2 : table.shape == Shape::edges && table.has_repeats(id) ? 1 : 3;
  return table.has_repeats(table.first) ? 0 : 1;
}

/// Workbooks have sheets of notes and of workings beside the data.
void drop_side_sheets(std::vector<Layout>& tables, std::vector<std::string>& notes) {
  const auto worth = [](const Layout& table) {
    const bool data = table.shape != Shape::text && table.columns.size() > table.first + 1;
    return std::tuple(table.certain && !table.sample.empty(), data, node_table_likeness(table) < 3,
                      table.source.text.size());
  };
  std::vector<bool> kept(tables.size(), true);
  for (std::size_t index = 0; index < tables.size(); ++index) {
    const Layout& table = tables[index];
    if (!table.source.is_sheet()) continue;
    const Layout* best = &table;
    for (const Layout& other : tables) {
      if (other.source.file == table.source.file && worth(other) > worth(*best)) best = &other;
    }
    const bool alike = table.header && table.columns == best->columns && !table.sample.empty();
    const bool nodes = !table.source.node_table && std::get<1>(worth(table)) &&
                       (node_table_likeness(table) >= 2 ||
                        (node_table_likeness(table) == 1 && names_a_thing(table.columns[table.first])));
    kept[index] = best == &table || alike || nodes ||
                  (table.certain && table.shape == best->shape && !table.sample.empty());
    if (!kept[index]) notes.push_back(concat(table.source.name, " was not used. --sheet chooses a sheet."));
  }
  std::size_t index = 0;
  std::vector<Layout> left;
  for (Layout& table : tables) {
    if (kept[index++]) left.push_back(std::move(table));
  }
  tables = std::move(left);
}

std::size_t count_known(const Layout& table, std::size_t column, const NameIndex& known) {
  std::size_t count = 0;
  table.survey({column})([&](std::string_view cell) { count += known.find(normalised(cell)) ? 1 : 0; });
  return count;
}

}  // namespace

Plan make_plan(const std::vector<Source>& sources, const ReadOptions& options) {
  Plan plan;
  if (sources.size() == 1 && !sources[0].node_table) return {.main = {lay_out(sources[0], options)}};
  // What the user says of the layout is about the main file, so the node tables are found without it.
  const ReadOptions neutral{
      .source_column =
          options.source_column == "none" || is_number(options.source_column) ? "" : options.source_column};
  std::vector<Layout> tables;
  for (const Source& source : sources) {
    Layout& table =
        tables.emplace_back(source.is_table() ? find_table(source, neutral) : lay_out(source, {}));
    const bool has_source =
        !neutral.source_column.empty() && table.find_column(neutral.source_column) != no_column;
    if (source.is_table()) guess_shape(table, has_source ? neutral : ReadOptions());
    if (source.node_table && !source.is_table()) source.fail("The nodes must be given as a table.");
  }
  drop_side_sheets(tables, plan.notes);
  const Layout& least = *std::ranges::min_element(tables, {}, [](const Layout& table) {
    const int likeness = node_table_likeness(table);
    return std::pair(likeness > 0 && !table.neighbours, likeness);
  });
  for (const Layout& table : tables) {
    const bool like_main = &table == &least || (table.columns == least.columns && !table.source.node_table);
    if (node_table_likeness(table) == 0 || (like_main && !table.source.node_table)) {
      plan.main.push_back(lay_out(table.source, options));
    } else {
      plan.node_tables.push_back(table);
      if (!table.source.node_table)
        plan.notes.push_back(concat(table.source.name, " was read as a table of the nodes."));
    }
  }
  return plan;
}

void join_by_ids(Layout& table, const NameIndex& known, const ReadOptions& options) {
  const auto is_known = [&](const std::string& cell) { return known.find(normalised(cell)).has_value(); };
  table.source.node_table = true;
  const bool unknown_top =
      !table.sample.empty() && std::ranges::none_of(table.sample[0], [&](const std::string& cell) {
        return is_known(cell) || is_number(cell);
      });
  if (!table.header && unknown_top) table = find_table(table.source, {.header = true});
  table.shape = Shape::nodes;
  ReadOptions own{.id_column = table.find_column(options.id_column) == no_column && !known.names().empty() &&
                                       options.format == Format::points
                                   ? ""
                                   : options.id_column};
  assign_roles(table, own);
  if (!own.id_column.empty() || known.names().empty() ||
      count_known(table, table.column(ColumnRole::id), known) > 0)
    return;
  // The edges may name the nodes by another column, such as their labels.
  std::size_t most = known.names().size() / 2;
  for (std::size_t column = 0; column < std::min<std::size_t>(table.columns.size(), 20); ++column) {
    const std::size_t count = table.has_repeats(column) ? 0 : count_known(table, column, known);
    if (count > most) most = count, own.id_column = table.title(column);
  }
  if (own.id_column.empty()) return;
  assign_roles(table, own);
  table.notes.push_back(concat("The node table was joined by its column ", in_quotes(own.id_column), '.'));
}

SnapshotTimes snapshot_times(const std::vector<Layout>& snapshots) {
  const auto is_plain = [](char letter) { return !is_digit(letter); };
  const std::string& first = snapshots[0].source.name;
  std::size_t before = first.size();
  std::size_t after = first.size();
  for (const Layout& snapshot : snapshots) {
    const std::string& name = snapshot.source.name;
    before = std::min<std::size_t>(before, std::ranges::mismatch(first, name).in1 - first.begin());
    after = std::min<std::size_t>(
        after,
        std::mismatch(first.rbegin(), first.rend(), name.rbegin(), name.rend()).first - first.rbegin());
  }
  // The digits around those that differ belong to the same number or date.
  const auto in_date = [&](std::size_t at) {
    return !is_plain(first[at]) ||
           (first[at] == '-' && at > 0 && !is_plain(first[at - 1]) && !is_plain(first[at + 1]));
  };
  while (before > 0 && in_date(before - 1)) --before;
  while (after > 0 && in_date(first.size() - after)) --after;
  SnapshotTimes found;
  for (const Layout& snapshot : snapshots) {
    const std::string_view name = snapshot.source.name;
    if (before + after >= name.size()) break;
    const std::string_view middle = name.substr(before, name.size() - before - after);
    const std::optional<Moment> moment = parse_moment(middle);
    const std::optional<double> time =
        moment && !moment->swapped ? std::optional(moment->seconds) : parse_number(middle);
    if (!time || (!found.times.empty() && (*time <= found.times.back() || found.dated != moment.has_value())))
      break;
    found.times.push_back(*time);
    found.dated = moment.has_value();
  }
  found.from_names = found.times.size() == snapshots.size();
  if (found.from_names) return found;
  found = {};
  while (found.times.size() < snapshots.size())
    found.times.push_back(static_cast<double>(found.times.size() + 1));
  return found;
}

}  // namespace mesoscope::io
