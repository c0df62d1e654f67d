#include "io/shorthands.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

constexpr std::string_view marks = ";|,";

std::set<std::string_view> sampled(const Layout& table, std::size_t column) {
  std::set<std::string_view> cells;
  for (const Cells& row : table.sample) {
    if (!row[column].empty()) cells.insert(row[column]);
  }
  return cells;
}

bool meet(const std::set<std::string_view>& some, const std::set<std::string_view>& others) {
  return std::ranges::any_of(some, [&](std::string_view cell) { return others.contains(cell); });
}

/// "Lee, Ann" is one name, so a comma needs more evidence than a semicolon.
bool splits_at(const Layout& table, std::size_t column, std::size_t other, char mark) {
  // Programs, ours among them, write one name to a cell under these headers.
  if (is_among(name_key(table.columns[column]), "source target")) return false;
  std::vector<std::string_view> parts;
  std::set<std::size_t> counts;
  std::size_t several = 0;
  for (const Cells& row : table.sample) {
    if (row[other].find(mark) != std::string::npos || is_number(row[column])) return false;
    const std::vector<std::string_view> own = split(row[column], {&mark, 1});
    if (!own.empty()) counts.insert(own.size());
    if (own.size() < 2) continue;
    ++several;
    parts.insert(parts.end(), own.begin(), own.end());
  }
  if (several == 0) return false;
  const std::string& name = table.columns[column];
  if (name_key(name).ends_with('s') && names_a_thing(name) && (mark != ',' || counts.size() > 1)) return true;
  if (4 * several < table.sample.size()) return false;
  if (mark != ',') return true;
  NameIndex nodes;
  table.survey({other})([&](std::string_view cell) { nodes.intern(cell); });
  const auto known =
      std::ranges::count_if(parts, [&](std::string_view part) { return nodes.find(part).has_value(); });
  return 3 * known > 2 * std::ssize(parts);
}

/// As a pivot table or merged cells leave it. Were the sources only missing, the others would repeat.
bool names_each_source_once(const Layout& table, std::size_t source, std::size_t target) {
  std::size_t named = 0;
  std::size_t continued = 0;
  for (const Cells& row : table.sample) {
    named += row[source].empty() ? 0 : 1;
    continued += named > 0 && row[source].empty() && !row[target].empty() ? 1 : 0;
  }
  return continued >= 2 && !table.sample[0][source].empty() && !table.sample[0][target].empty() &&
         sampled(table, source).size() == named;
}

}  // namespace

bool has_relation_between_ends(const Layout& table) {
  const std::size_t first = table.first;
  if (table.columns.size() != first + 3 || table.share(first, is_time) + table.share(first + 1, is_time) > 0)
    return false;
  const auto subjects = sampled(table, first);
  const auto relations = sampled(table, first + 1);
  const auto objects = sampled(table, first + 2);
  return relations.size() < table.sample.size() && meet(subjects, objects) && !meet(relations, subjects) &&
         !meet(relations, objects);
}

bool holds_several_names(const Layout& table, std::size_t column, std::size_t other) {
  return std::ranges::any_of(marks, [&](char mark) { return splits_at(table, column, other, mark); });
}

void find_shorthands(Layout& table) {
  const std::size_t source = table.column(ColumnRole::source);
  const std::size_t target = table.column(ColumnRole::target);
  table.fills_down = names_each_source_once(table, source, target);
  if (table.fills_down)
    table.notes.emplace_back("An empty source was read as the one above it (--format edges undoes this).");
  for (const char mark : marks) {
    for (const auto& [column, other] : {std::pair(target, source), std::pair(source, target)}) {
      if (!splits_at(table, column, other, mark)) continue;
      std::tie(table.crowded, table.between_names) = std::pair(column, mark);
      table.notes.push_back(concat("The cells of ", in_quotes(table.title(column)),
                                   " were split into names at each \"", mark,
                                   "\" (--format edges undoes this)."));
      return;
    }
  }
}

}  // namespace mesoscope::io
