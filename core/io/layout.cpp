#include "io/layout.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {

bool is_number(std::string_view cell) { return parse_numeral(cell).has_value(); }
bool is_time(std::string_view cell) { return is_number(cell) || parse_moment(cell); }
bool is_matrix_cell(std::string_view cell) { return is_number(cell) || parse_tick(cell).has_value(); }

std::size_t Layout::column(ColumnRole role) const {
  const auto found = std::ranges::find(roles, role);
  return found == roles.end() ? no_column : found - roles.begin();
}

std::vector<std::size_t> Layout::columns_with(ColumnRole role) const {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    if (roles[index] == role) found.push_back(index);
  }
  return found;
}

std::string Layout::title(std::size_t column) const {
  return columns[column].empty() ? concat("column ", column + 1) : columns[column];
}

std::size_t Layout::find_column(std::string_view wanted) const {
  wanted = trimmed(wanted);
  for (const bool exact : {true, false}) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (exact ? title(index) == wanted
                : folded(title(index)) == folded(wanted) || std::to_string(index + 1) == wanted)
        return index;
    }
  }
  return no_column;
}

double Layout::share(std::size_t column, bool (*passes)(std::string_view)) const {
  double filled = 0;
  double passed = 0;
  for (const Cells& row : sample) {
    if (column >= row.size() || means_missing(row[column])) continue;
    filled += 1;
    passed += passes(row[column]) ? 1 : 0;
  }
  return filled > 0 ? passed / filled : 0;
}

bool Layout::has_repeats(std::size_t column) const {
  std::set<std::string_view> seen;
  return std::ranges::any_of(sample, [&](const Cells& row) { return !seen.insert(row[column]).second; });
}

std::pair<std::size_t, std::size_t> Layout::matrix_cells() const {
  std::size_t end = columns.size();
  if (!header) return {first + 1, end};
  const bool by_hand = !columns[first].empty();  // Programs leave the corner empty.
  const auto is_trait = [&](std::size_t column, bool any_text) {
    const auto is_label = [&](const Cells& row) { return row[first] == columns[column]; };
    const auto is_text = [](std::string_view cell) { return !is_matrix_cell(cell); };
    return std::ranges::none_of(sample, is_label) &&
           ((by_hand && is_among(name_key(columns[column]), "age sex gender class grade")) ||
            (any_text && share(column, is_text) > 0.4));
  };
  const auto past_traits = [&](bool any_text) {
    std::size_t column = first + 1;
    while (column < columns.size() && is_trait(column, any_text)) ++column;
    return column;
  };
  // Unless the labels of rows and columns agree, a column of text may as well be the ties' other end.
  const std::size_t begin =
      past_traits(labels_match(std::span(columns).subspan(past_traits(true)), sample, first));
  // A few columns of zeros and ones before a class are points as likely.
  while (end > begin + 3 && is_trait(end - 1, true) && !names_a_class(columns[end - 1])) --end;
  return {begin, end};
}

Survey Layout::survey(std::vector<std::size_t> surveyed) const {
  return [this, surveyed = std::move(surveyed)](const std::function<void(std::string_view)>& visit) {
    for (Rows row = rows(); row.next();) {
      for (std::size_t at = 0; at < surveyed.size() && surveyed[at] < row.cells().size(); ++at)
        visit(row[surveyed[at]]);
    }
  };
}

NumberReader Layout::number_reader(const ReadOptions& options, std::vector<std::size_t> surveyed) const {
  // Most files show at a glance that no number has a comma in it, which saves a pass over them.
  const bool commas = source.text.find(separator == ',' ? '"' : ',', start) != std::string_view::npos;
  NumberReader reader(options, commas || separator == ';' ? survey(std::move(surveyed)) : Survey(),
                      separator == ';' ? ',' : 0);
  reader.points_are_decimal = source.is_sheet();
  return reader;
}

TimeReader Layout::time_reader(const ReadOptions& options) const {
  const auto [low, high] = std::minmax({column(ColumnRole::time), column(ColumnRole::end)});
  return TimeReader(options, survey({low, high}), separator == ';' ? ',' : 0);
}

bool labels_match(std::span<const std::string> names, std::span<const Cells> rows, std::size_t column) {
  // R turns the name "1 a" of a column into "X1.a", and leaves that of the row alone.
  std::set<std::string> keys;
  for (const std::string& name : names) keys.insert(name_key(name));
  std::size_t matches = 0;
  for (const Cells& row : rows) {
    if (column >= row.size() || row[column].empty()) continue;
    matches += keys.erase(name_key(row[column])) > 0 || keys.erase('x' + name_key(row[column])) > 0 ? 1 : 0;
  }
  return matches >= 2 && 4 * matches >= 3 * rows.size() - 3 && 2 * matches > rows.size();
}

}  // namespace mesoscope::io
