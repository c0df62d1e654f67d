// Finds the separator, the header and the first row of data.

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "io/layout.hpp"
#include "io/neighbour_columns.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

constexpr std::size_t sample_rows = 200;
constexpr std::size_t sample_bytes = 1 << 18;
constexpr std::size_t most_title_rows = 40;

/// The first rows under one separator.
struct Sample {
  char separator = ',';
  std::vector<Cells> rows;
  std::vector<std::size_t> begins, ends, widths;
  std::vector<bool> after_blank;

  Sample(std::string_view text, char split_at, std::size_t start) : separator(split_at) {
    for (Rows row(text, separator, start); rows.size() < sample_rows && row.next();) {
      rows.emplace_back(row.cells().begin(), row.cells().end());
      begins.push_back(row.begin);
      ends.push_back(row.end);
      widths.push_back(row.width);
      after_blank.push_back(row.after_blank);
      if (rows.size() >= 8 && row.end - begins[0] > sample_bytes) break;
    }
  }

  /// The most usual width above 1 from a row on, and the share of those rows that have it.
  std::pair<std::size_t, double> usual_width(std::size_t from = 0) const {
    std::map<std::size_t, double> counts;
    std::pair<std::size_t, double> best = {1, 0};
    for (const std::size_t width : std::span(widths).subspan(from)) counts[width] += 1;
    for (const auto& [width, count] : counts) {
      if (width > 1 && count >= best.second) best = {width, count};
    }
    return {best.first, best.second / static_cast<double>(std::max<std::size_t>(1, rows.size() - from))};
  }

  double share_of_cells(const auto& passes) const {
    double all = 0;
    double passed = 0;
    for (const Cells& row : rows) {
      all += static_cast<double>(row.size());
      passed += static_cast<double>(std::ranges::count_if(row, passes));
    }
    return passed / std::max(all, 1.0);
  }

  std::span<const Cells> below(std::size_t row) const { return std::span(rows).subspan(row + 1); }
};

std::size_t filled(const Cells& row) { return row.size() - std::ranges::count(row, ""); }
std::size_t first_filled(const Cells& row) {
  return std::ranges::find_if(row, [](const std::string& cell) { return !cell.empty(); }) - row.begin();
}
bool has_time(const Cells& row) { return std::ranges::any_of(row, is_time); }
bool has_space(std::string_view cell) { return cell.find(' ') != std::string_view::npos; }

/// The row that names the two ends of the ties, if there is one.
std::size_t find_naming_row(const Sample& sample, const ReadOptions& options) {
  for (std::size_t index = 0; index < std::min(sample.rows.size(), most_title_rows); ++index) {
    const Cells& row = sample.rows[index];
    const auto ends = find_endpoints(row);
    const auto has = [&](const std::string& name) {
      return !name.empty() && !is_number(name) &&
             std::ranges::any_of(row, [&](const std::string& cell) { return folded(cell) == folded(name); });
    };
    if (!ends && !(row.size() > 1 && (has(options.source_column) || has(options.target_column)))) continue;
    // Running text and networks of words have "from" and "to" in them too.
    const auto [width, share] = sample.usual_width(index);
    const bool scattered = ends && name_key(row[ends->first]) == "from" && ends->second != ends->first + 1;
    if (sample.separator == ' ' &&
        (scattered || share < 0.6 || width + 1 < row.size() || width > row.size() + 1))
      continue;
    const auto like_it = [&](const Cells& above) { return filled(above) >= filled(row); };
    const bool set_apart =
        sample.after_blank[index] ||
        std::none_of(sample.rows.begin(), sample.rows.begin() + std::ptrdiff_t(index), like_it);
    const bool unmistakable = ends && name_key(row[ends->first]) == "source";
    if (!set_apart && !(index <= 2 && unmistakable)) continue;
    // Nodes called node1 and node2 have fellows.
    const std::string stem = ends ? pair_stem(row[ends->first], row[ends->second]) : "";
    const auto is_fellow = [&](const Cells& other) {
      return std::ranges::any_of(other, [&](const std::string& cell) {
        return cell == row[ends->first] || cell == row[ends->second] ||
               (row.size() == 2 && cell.size() == row[0].size() && name_key(cell).starts_with(stem));
      });
    };
    const bool has_number = std::ranges::any_of(row, is_number);
    if (stem.empty() || (!has_number && std::ranges::none_of(sample.below(index), is_fellow))) return index;
  }
  return no_column;
}

/// The separator under which the rows are most alike. Commas and spaces also occur inside cells, so they
/// lose ties.
Sample choose_separator(std::string_view text, std::size_t start, const ReadOptions& options) {
  std::vector<Sample> samples;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    samples.emplace_back(text, separator, start);
    if (find_naming_row(samples.back(), options) != no_column) return std::move(samples.back());
  }
  Sample& spaced = samples.back();
  const auto score = [](const Sample& sample) {
    if (sample.separator == ' ') return 0.6 * sample.usual_width().second;
    const bool in_every_row = !sample.rows.empty() && std::ranges::count(sample.widths, 1U) == 0;
    return std::max(sample.usual_width().second, in_every_row ? 0.61 : 0);
  };
  Sample& best = *std::ranges::max_element(samples, {}, score);
  if (best.separator == '\t' && best.share_of_cells(has_space) > 0 && spaced.share_of_cells(is_number) == 1)
    return std::move(spaced);
  const auto no_stray_comma = [](const std::string& cell) {
    return cell.find(',') == std::string::npos || is_number(cell) || cell[0] == '{';
  };
  if (best.separator == ',' && spaced.usual_width().first >= 3 &&
      spaced.usual_width().second >= best.usual_width().second && spaced.share_of_cells(no_stray_comma) == 1)
    return std::move(spaced);
  return std::move(best);
}

bool is_prose(const Sample& sample, std::string_view text) {
  const auto [width, share] = sample.usual_width();
  if (sample.share_of_cells(is_number) > 0.15 || sample.rows.empty()) return false;
  const std::string_view head = text.substr(sample.begins[0], sample.ends.back() - sample.begins[0]);
  std::size_t words = 0;
  for (std::string_view rest = head; !take_word(rest).empty();) ++words;
  if (sample.separator == ' ') return words >= 4 * sample.rows.size() && (share < 0.8 || width >= 5);
  // In running text a space follows each comma.
  const auto spaced_out = head.find(std::string{sample.separator, ' '}) != std::string_view::npos;
  const auto lone = std::ranges::count(sample.widths, 1U);
  if (!spaced_out && 5 * lone <= std::ssize(sample.rows)) return false;
  if (share < 0.6) return words >= 4 * sample.rows.size();
  return sample.rows.size() < 10 && words > 4 * width * sample.rows.size();
}

/// Whether a row that does not name the ends of ties is a header all the same.
bool is_header(const Sample& sample, std::size_t index) {
  const Cells& row = sample.rows[index];
  const std::span<const Cells> body = sample.below(index);
  const std::size_t first = first_filled(row);
  const auto anywhere_below = [&](std::size_t column, const auto& matches) {
    return std::ranges::any_of(
        body, [&](const Cells& other) { return column < other.size() && matches(other[column]); });
  };
  const auto recurs = [&](const std::string& name) {
    const auto same = [&](const std::string& cell) { return cell == name; };
    return anywhere_below(first, same) || anywhere_below(first + 1, same);
  };
  const bool corner = first > 0 && filled(row) >= 2 &&
                      anywhere_below(first - 1, [](const std::string& cell) { return !cell.empty(); });
  if (corner) return true;

  const bool one_short = !body.empty() && sample.widths[index + 1] == sample.widths[index] + 1;
  if (row.size() >= 3 && body.size() + (one_short ? 0 : 1) <= row.size() &&
      (one_short || !is_number(row[first])) && (body.size() + 1 >= row.size() || body.size() >= 7) &&
      labels_match(row, body, first))
    return true;
  if ((is_name_for(row[first], ColumnRole::id) || is_name_for(row[first], ColumnRole::token)) &&
      !recurs(row[first]))
    return true;
  if (has_time(row)) return false;
  for (std::size_t column = first; column < row.size(); ++column) {
    if (means_missing(row[column]) || row[column][0] == '#') continue;
    if (row.size() > 1 && is_name_for(row[column], ColumnRole::token) &&
        is_name_for(row[first], ColumnRole::path))
      return true;
    double values = 0;
    double times = 0;
    for (const Cells& other : body) {
      if (column >= other.size() || means_missing(other[column])) continue;
      values += 1;
      times += is_time(other[column]) ? 1 : 0;
    }
    if (values > 0 && times >= 0.75 * values &&
        (column > first + 1 ||
         !anywhere_below(column, [&](const std::string& cell) { return cell == row[column]; })))
      return true;
  }
  if (row.size() < first + 2 || recurs(row[first]) || recurs(row[first + 1])) return false;
  if (names_a_thing(row[first]) && (names_a_thing(name_stem(row[first + 1])) ||
                                    names_a_class(row[first + 1]) || names_a_relation(row[first + 1])))
    return true;
  std::size_t titles = 0;
  for (std::size_t column = first; column < row.size(); ++column) {
    const auto same = [&](const std::string& cell) { return cell == row[column]; };
    const bool known =
        names_a_thing(row[column]) || names_a_class(row[column]) || names_a_relation(row[column]);
    titles += known && !anywhere_below(column, same) ? 1 : 0;
  }
  if (titles >= 2 && row.size() > first + 2 && body.size() >= 3) return true;
  const std::string stem = pair_stem(row[first], row[first + 1]);
  const auto is_fellow = [&](const std::string& cell) {
    return cell.size() <= row[first].size() + 5 && name_key(cell).starts_with(stem);
  };
  return (stem == "v" || stem == "x" || stem.size() > 2) && !body.empty() &&
         !anywhere_below(first, is_fellow) && !anywhere_below(first + 1, is_fellow);
}

/// Whether a row only groups the columns that the next row names.
bool is_row_of_headings(const Sample& sample, std::size_t index) {
  if (index + 2 >= sample.rows.size()) return false;
  const Cells& row = sample.rows[index];
  const Cells& next = sample.rows[index + 1];
  return filled(row) < filled(next) && filled(next) == next.size() - first_filled(next) && !has_time(row) &&
         !has_time(next) &&
         (has_time(sample.rows[index + 2]) || is_name_for(next[first_filled(next)], ColumnRole::id)) &&
         is_header(sample, index + 1);
}

/// The first row of the table, and whether it is a header.
std::pair<std::size_t, bool> find_top(const Sample& sample, const ReadOptions& options) {
  if (const std::size_t named = find_naming_row(sample, options);
      named != no_column && options.header != false)
    return {named, true};
  std::vector<std::size_t> counts(sample.rows.size());
  std::ranges::transform(sample.rows, counts.begin(), filled);
  std::ranges::sort(counts);
  const std::size_t usual = counts[counts.size() / 2];
  std::size_t top = 0;  // Past the rows of one cell, which are a title or else lone nodes.
  while (usual > 1 && filled(sample.rows[top]) == 1) ++top;
  for (std::size_t index = 0;
       index < std::min(sample.rows.size(), most_title_rows) && options.header != false; ++index) {
    const bool candidate = index == top || (sample.after_blank[index] && index + 1 < sample.rows.size());
    const bool wide =
        filled(sample.rows[index]) + 1 >= usual && (usual == 1 || filled(sample.rows[index]) > 1);
    if (!candidate) continue;
    if (is_row_of_headings(sample, index)) return {index + 1, true};
    if (wide && is_header(sample, index)) return {index, true};
  }
  const bool titled = top > 0 && (sample.after_blank[top] || options.header == true);
  return {titled ? top : 0, options.header == true};
}

/// Heeds the comments and Excel's "sep=" line above the table. Returns the last comment.
std::string_view read_preamble(Layout& table, std::optional<char>& separator) {
  std::string_view rest = table.source.text.substr(table.start);
  std::string_view last;
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    if (line.size() == 5 && is_word(line.substr(0, 4), "sep=") &&
        std::string_view(",;|\t ").find(line[4]) != std::string_view::npos) {
      separator = separator.value_or(line[4]);
      table.start = table.source.text.size() - rest.size();
      continue;
    }
    if (trimmed(line).empty()) continue;
    if (line[0] != '#' && line[0] != '%') break;
    std::string_view words = last = trimmed(line.substr(std::min(line.size(), line.find_first_not_of("#%"))));
    const std::string_view first = take_word(words);
    const bool graph = is_among(name_key(take_word(words)), "graph network multigraph") || words.empty();
    if ((line[0] == '%' && first == "asym") || (is_word(first, "directed") && graph))
      table.direction = Direction::directed;
    table.two_mode |= line[0] == '%' && first == "bip";
  }
  return last;
}

/// SNAP and Netzschleuder put the header in a comment.
Cells header_in_comment(std::string_view comment, const Sample& sample) {
  for (const char separator : {sample.separator, ' '}) {
    Rows row(comment, separator);
    if (!row.next() || row.cells().size() != sample.usual_width().first) continue;
    Cells names(row.cells().begin(), row.cells().end());
    if (find_endpoints(names) || is_name_for(names[0], ColumnRole::id)) return names;
  }
  return {};
}

void take_columns(Layout& table, const Sample& sample, std::size_t top, bool header_row) {
  const std::size_t body = top + (header_row ? 1 : 0);
  table.sample.assign(sample.rows.begin() + std::ptrdiff_t(body), sample.rows.end());
  std::map<std::size_t, std::size_t> lengths;
  for (const Cells& row : table.sample) ++lengths[row.size()];
  const std::size_t longest = lengths.empty() ? 0 : lengths.rbegin()->first;
  table.ragged =
      !table.header && longest >= 4 && lengths.size() >= 3 && sample.usual_width(body).second < 0.7;
  if (header_row) {
    table.columns = sample.rows[top];
    // R gives the column of row names no name.
    const bool numbered = !table.sample.empty() && table.sample[0][0] == "1" &&
                          table.source.text.substr(sample.begins[body]).starts_with('"');
    const bool shifted = lengths.size() == 1 && longest == sample.widths[top] + 1;
    if (shifted && (numbered || labels_match(table.columns, table.sample, 0)))
      table.columns.insert(table.columns.begin(), "");
  }
  const bool open_ended =
      !table.header || table.source.is_sheet() || (table.columns.size() == 2 && lengths.size() == 1);
  const std::size_t named = header_row ? sample.widths[top] : 0;
  table.columns.resize(std::max(table.columns.size(), open_ended ? longest : named));
  table.first = first_filled(table.columns);
  for (Cells& row : table.sample) {
    table.first = std::min(table.first, first_filled(row));
    row.resize(table.columns.size());
  }
  if (table.first >= table.columns.size()) table.first = 0;
}

}  // namespace

Layout find_table(const Source& source, const ReadOptions& options) {
  Layout table{.source = source};
  std::string_view rest = source.text;
  for (int line = 0; line < options.skip_lines.value_or(0) && !rest.empty(); ++line) take_line(rest);
  table.start = source.text.size() - rest.size();
  std::optional<char> separator;
  if (options.separator) separator = ",;\t |"[static_cast<int>(*options.separator)];
  if (source.is_sheet()) separator = ',';
  if (source.typed) separator = '\t';
  if (source.arrows) table.direction = Direction::directed;
  const std::string_view comment = read_preamble(table, separator);

  const Sample sample = separator ? Sample(source.text, *separator, table.start)
                                  : choose_separator(source.text, table.start, options);
  table.separator = sample.separator;
  if (sample.rows.empty()) return table;
  table.prose = !separator && !source.node_table && is_prose(sample, source.text) &&
                find_naming_row(sample, options) == no_column;
  if (options.header != false) table.columns = header_in_comment(comment, sample);
  auto [top, header_row] = find_top(sample, options);
  if (!table.columns.empty() && find_naming_row(sample, options) == no_column) top = 0, header_row = false;
  if (options.skip_lines && top > 0) top = 0, header_row = options.header.value_or(is_header(sample, 0));
  if (source.typed && table.columns.empty() && find_naming_row(sample, options) != 0)
    top = 0, header_row = options.header.value_or(false);
  const bool may_be_lists = !source.node_table && !source.typed && table.columns.empty() && !options.tokens &&
                            options.source_column.empty() && options.target_column.empty() &&
                            !(options.format >= Format::edges && options.format != Format::lists);
  if (may_be_lists)
    table.neighbours =
        find_neighbour_columns(std::span(sample.rows).subspan(top),
                               {source.text, sample.separator, sample.begins[top]}, table.prose);
  if (table.neighbours) {
    table.prose = false;
    header_row = options.header.value_or(table.neighbours->header);
    if (!header_row && !sample.after_blank[top]) top = 0;
  }
  table.header = header_row || !table.columns.empty();
  table.start = header_row ? sample.ends[top] : sample.begins[top];
  if (top > 0 && !table.prose)
    table.notes.push_back(concat("Skipped ", counted(std::int64_t(top), "row"), " above the table."));
  take_columns(table, sample, top, header_row);
  return table;
}

}  // namespace mesoscope::io
