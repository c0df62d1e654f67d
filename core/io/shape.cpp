// Decides what a table holds.

#include <algorithm>
#include <cmath>
#include <set>

#include "io/ends.hpp"
#include "io/layout.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

bool is_fraction(std::string_view cell) {
  const std::optional<Numeral> numeral = parse_numeral(cell);
  return numeral && numeral->value != std::trunc(numeral->value);
}

/// Whether every number in the sample's columns from one up to another passes a test.
bool all_values(const Layout& table, std::size_t from, std::size_t to, const auto& passes) {
  return std::ranges::all_of(table.sample, [&](const Cells& row) {
    return std::all_of(row.begin() + std::ptrdiff_t(from),
                       row.begin() + std::ptrdiff_t(std::min(to, row.size())), [&](const std::string& cell) {
                         const std::optional<Numeral> numeral = parse_numeral(cell);
                         return !numeral || passes(numeral->value);
                       });
  });
}

bool is_binary(const Layout& table, std::size_t from, std::size_t to = no_column) {
  return all_values(table, from, to, [](double value) { return value == 0 || value == 1; });
}

/// Whether the columns from one up to another hold numbers or nothing.
bool is_numeric_block(const Layout& table, std::size_t from, std::size_t to = no_column) {
  for (std::size_t column = from; column < std::min(to, table.columns.size()); ++column) {
    const double others = table.share(column, [](std::string_view cell) { return !is_matrix_cell(cell); });
    if (others > 0.4) return false;
  }
  return from < table.columns.size();
}

bool has_row_count(const Layout& table, std::size_t expected) {
  std::size_t count = 0;
  for (Rows row = table.rows(); count <= expected && row.next();) ++count;
  return count == expected || (table.source.cut && count < expected);
}

/// A few rows of a few numbers may as well be an edge list.
bool is_small_matrix(const Layout& table, std::size_t from) {
  const std::size_t size = table.sample.size();
  bool hollow = true;
  bool symmetric = true;
  for (std::size_t row = 0; row < size && from + size <= table.columns.size(); ++row) {
    hollow &= parse_numeral(table.sample[row][from + row]).value_or(Numeral()).value == 0;
    for (std::size_t column = 0; column < row; ++column)
      symmetric &= table.sample[row][from + column] == table.sample[column][from + row];
  }
  return size >= 2 && (hollow || is_binary(table, from) ||
                       (symmetric && (size == 4 || table.share(from, is_fraction) > 0)));
}

bool is_square(const Layout& table, std::size_t from) {
  const std::size_t size = table.columns.size() - from;
  return is_numeric_block(table, from) && has_row_count(table, size) &&
         (size > 4 || is_small_matrix(table, from));
}

bool is_labelled_square(const Layout& table) {
  const auto [begin, end] = table.matrix_cells();
  return table.header && is_numeric_block(table, begin, end) && table.sample.size() <= table.columns.size() &&
         labels_match(std::span(table.columns).subspan(table.first + 1), table.sample, table.first);
}

/// Whether a column names some of the same things as the one before it.
bool shares_values(const Layout& table, std::size_t column) {
  std::set<std::string_view> before;
  for (const Cells& row : table.sample) before.insert(row[column - 1]);
  return table.share(column, is_number) < 0.5 &&
         std::ranges::any_of(
             table.sample,
             [&](const Cells& row) {
               return row[column] != row[column - 1] && !row[column].empty() && before.contains(row[column]);
             });
}

std::size_t count_numeric(const Layout& table) {
  std::size_t count = 0;
  for (std::size_t column = table.first; column < table.columns.size(); ++column)
    count += table.share(column, is_number) > 0.5 ? 1 : 0;
  return count;
}

Shape shape_without_header(const Layout& table) {
  const std::size_t first = table.first;
  const std::size_t width = table.columns.size() - first;
  if (table.direction != Direction::unstated || table.two_mode) return Shape::edges;
  if (width == 1) return table.share(first, is_fraction) > 0.5 ? Shape::points : Shape::text;
  const bool labelled = table.share(first, is_number) < 0.5;
  if (is_square(table, labelled ? first + 1 : first)) return Shape::matrix;
  if (table.ragged && table.share(first + 2, is_fraction) == 0 &&
      table.share(first + 1, is_number) == table.share(first + 3, is_number))
    return Shape::lists;
  if (width >= 4 && is_numeric_block(table, labelled ? first + 1 : first) &&
      is_binary(table, labelled ? first + 1 : first))
    return Shape::matrix;
  if (table.share(first + 1, is_fraction) > 0.3 && table.share(first + 1, is_number) == 1)
    return Shape::points;
  return count_numeric(table) >= 5 ? Shape::points : Shape::edges;
}

Shape shape_with_header(const Layout& table, const ReadOptions& options) {
  const std::size_t first = table.first;
  const std::size_t width = table.columns.size() - first;
  const std::string& name = table.columns[first];
  if (width == 1) return is_name_for(name, ColumnRole::id) ? Shape::nodes : Shape::points;
  if (is_among(name_key(name), "source from") ||
      (name_key(name) == "target" && is_name_for(table.columns[first + 1], ColumnRole::weight)))
    return Shape::edges;
  const bool unique = !table.has_repeats(first);
  const bool identified = is_name_for(name, ColumnRole::id);
  const bool weighted = find_named(table.columns, ColumnRole::weight) == first + (name.empty() ? 3 : 2) &&
                        table.share(first + 1, is_fraction) == 0;
  if (!name.empty() && !identified && is_square(table, first)) return Shape::matrix;
  const bool labelled = unique && (name.empty() || identified || table.share(first, is_number) < 0.5);
  const auto [begin, end] = table.matrix_cells();
  if (labelled && begin + 2 <= end && is_numeric_block(table, begin, end)) {
    const bool counts =
        name.empty() && table.share(first, is_number) < 0.5 &&
        all_values(table, begin, end, [](double value) { return value >= 0 && value == std::trunc(value); });
    if (options.truth.empty() && (options.two_mode == true || counts || is_binary(table, begin, end)))
      return Shape::matrix;
  }
  const std::size_t numeric =
      count_numeric(table) - (labelled && table.share(first, is_number) > 0.5 ? 1 : 0);
  const bool coordinates = table.share(first + 1, is_fraction) * table.share(first + 2, is_fraction) > 0;
  if (numeric < 4 && !coordinates && options.truth.empty() && find_ends_by_cells(table)) return Shape::edges;
  if (weighted && !(identified && unique)) return Shape::edges;
  if (name.empty() && unique) {
    // A column of row numbers, as pandas and R write.
    const bool measured = table.share(first + 1, is_fraction) + table.share(first + 2, is_fraction) > 0;
    return measured || numeric >= 4 || width == 2 ? Shape::points : Shape::edges;
  }
  if (identified && find_named(table.columns, ColumnRole::time) == first + 1) return Shape::nodes;
  if (table.share(first, is_fraction) + table.share(first + 1, is_fraction) > 0.2) return Shape::points;
  if (shares_values(table, first + 1) || (names_a_thing(table.columns[first + 1]) && !identified))
    return Shape::edges;
  if (identified && unique && numeric > 0 && !names_a_thing(table.columns[first + 1])) return Shape::points;
  if (unique && name_key(name) == "id") return numeric > 0 ? Shape::points : Shape::nodes;
  if (numeric >= 4 || (labelled && width >= 3 && numeric + 1 == width)) return Shape::points;
  return is_among(name_key(name), "x") && numeric >= 2 ? Shape::points : Shape::edges;
}

}  // namespace

void guess_shape(Layout& table, const ReadOptions& options) {
  table.certain = true;
  const bool has_tokens =
      table.header && !table.prose && find_named(table.columns, ColumnRole::token) != no_column;
  if (options.tokens) {
    table.shape = Shape::text;
  } else if (options.format >= Format::edges && options.format <= Format::text) {
    table.shape = static_cast<Shape>(static_cast<int>(*options.format) - static_cast<int>(Format::edges));
  } else if (table.columns.empty() || !options.source_column.empty() || !options.target_column.empty()) {
    table.shape = Shape::edges;
  } else if (table.neighbours || (table.source.typed && table.columns.size() > 2)) {
    table.shape = Shape::lists;
    table.certain = false;
  } else if (table.source.typed) {
    table.shape = Shape::edges;
  } else if (table.prose) {
    table.shape = Shape::text;
    table.certain = false;
  } else if (is_labelled_square(table)) {
    table.shape = Shape::matrix;
  } else if (table.header && find_endpoints(table.columns)) {
    table.shape = Shape::edges;
  } else if (has_tokens) {
    table.shape = Shape::tokens;
  } else {
    table.certain = false;
    table.shape = table.header ? shape_with_header(table, options) : shape_without_header(table);
    const bool has_truth =
        table.header && !options.truth.empty() && table.find_column(options.truth) != no_column;
    if (!options.attribute_columns.empty() ||
        (has_truth && table.shape == Shape::edges && count_numeric(table) > 0))
      table.shape = Shape::points;
  }
}

}  // namespace mesoscope::io
