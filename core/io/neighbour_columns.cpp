#include "io/neighbour_columns.hpp"

#include <algorithm>

#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

std::string_view cell_at(const Cells& row, std::size_t column) {
  return column < row.size() ? std::string_view(row[column]) : std::string_view();
}

/// "Friend 2" as "friend".
std::string stem_of(std::string_view name) {
  std::string key = name_key(name);
  std::erase_if(key, is_digit);
  return key;
}

bool names_a_neighbour(std::string_view name) {
  return is_among(stem_of(name), "friend nomination nominee alter neighbour neighbor");
}

/// The cells of a column, unless more repeat than a few second answers would explain.
std::optional<NameIndex> distinct_cells(Rows& rows, std::size_t column) {
  NameIndex cells;
  std::uint32_t count = 0;
  const auto repeats_often = [&] { return count - cells.names().size() > count / 10; };
  for (; rows.next() && (count < 200 || !repeats_often()); ++count) cells.intern(rows[column]);
  return repeats_often() ? std::nullopt : std::optional(std::move(cells));
}

std::optional<NeighbourColumns> find_from(std::size_t source, std::span<const Cells> sample, Rows rows) {
  const Cells& top = sample[0];
  const std::span<const Cells> body = sample.subspan(1);
  const auto count = [&](std::size_t column, const auto& passes) {
    return std::ranges::count_if(body, [&](const Cells& row) {
      return !means_missing(cell_at(row, column)) && passes(cell_at(row, column));
    });
  };
  const auto mostly = [&](std::size_t column, const auto& passes) {
    return 2 * count(column, passes) > count(column, [](std::string_view) { return true; });
  };
  // Small numbers are among the ids by chance, so there only the header can tell.
  const bool named = std::ranges::count_if(top, names_a_neighbour) >= 3;
  const std::size_t width = std::ranges::max(sample, {}, &Cells::size).size();
  const auto holds_names = [&](std::size_t column) {
    if (names_a_neighbour(cell_at(top, column)) && named) return true;
    return mostly(column, [](std::string_view cell) { return !is_time(cell); });
  };
  if (named ? names_a_neighbour(cell_at(top, source)) : !holds_names(source)) return std::nullopt;
  NeighbourColumns found{.source = source};
  std::vector<std::size_t> candidates;
  for (std::size_t column = source + 1; column < width && candidates.size() < 50; ++column) {
    if (holds_names(column)) candidates.push_back(column);
  }
  if (candidates.size() < 2) return std::nullopt;

  const std::optional<NameIndex> nodes = distinct_cells(rows, source);
  if (!nodes) return std::nullopt;
  const auto is_node = [&](std::string_view cell) { return nodes->find(cell).has_value(); };
  std::erase_if(candidates, [&](std::size_t column) { return !mostly(column, is_node); });
  const auto ends = find_endpoints(top);
  if (candidates.size() < 2 || (ends && ends->first == source && !is_node(top[ends->second])))
    return std::nullopt;

  const auto named_by_others = [&](std::size_t column) {
    return count(column, [&](std::string_view cell) { return cell == cell_at(top, source); }) > 0;
  };
  found.header = std::ranges::all_of(candidates, [&](std::size_t column) {
    return !cell_at(top, column).empty() && !is_node(top[column]) && !named_by_others(column);
  });
  for (std::size_t column = source + 1; found.header && column < top.size(); ++column) {
    if (stem_of(top[column]) != stem_of(top[candidates[0]]) && std::ranges::count(candidates, column) == 0)
      found.others.push_back(column);
  }
  return found;
}

}  // namespace

std::optional<NeighbourColumns> find_neighbour_columns(std::span<const Cells> sample, const Rows& rows) {
  if (sample.size() < 3) return std::nullopt;
  const auto ends = find_endpoints(sample[0]);
  if (ends && is_among(name_key(sample[0][ends->first]), "source from")) return std::nullopt;
  // A form's answers may begin with a time or a row number.
  for (std::size_t source = 0; source < 3; ++source) {
    if (auto found = find_from(source, sample, rows)) return found;
  }
  return std::nullopt;
}

}  // namespace mesoscope::io
