#include "terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "method/describe.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace mesoscope::cli {
namespace {

bool progress_shown = false;

void clear_progress() {
  if (std::exchange(progress_shown, false)) std::fputs("\r\x1b[K", stderr);
}

std::size_t character_count(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

void print_rows(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], character_count(row[column]));
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += concat(
          "  ", row[column],
          std::string(column + 1 < row.size() ? widths[column] - character_count(row[column]) : 0, ' '));
    }
    print_line(line);
  }
}

bool errors_go_to_terminal() {
#ifdef __EMSCRIPTEN__
  // Emscripten's isatty says yes to a pipe too.
  return emscripten_run_script_int("process.stderr.isTTY ? 1 : 0") != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

ProgressLine::ProgressLine(Monitor& monitor) {
  if (!errors_go_to_terminal()) return;
  monitor.on_progress = [](double fraction, std::string_view stage) {
    progress_shown = true;
    std::fputs(concat("\r\x1b[K", stage, ' ', static_cast<int>(100 * fraction), '%').c_str(), stderr);
  };
}

ProgressLine::~ProgressLine() { clear_progress(); }

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](char byte) { return static_cast<std::uint8_t>(byte) < 0x20 && byte != '\n'; }, ' ');
  return safe;
}

void print_raw(std::string_view text) {
  clear_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw DataError("Cannot write to standard output.");
  }
}

void print_line(std::string_view text) { print_raw(printable(text) + '\n'); }

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) print_line("Note: " + note);
}

void print_scores(const Result& result) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(result.scores.size());
  for (const Score& score : result.scores) rows.push_back({score.name, rounded_number(score.value, 6)});
  print_rows(rows);
}

void print_table(const Dataset& data, const Table& table, std::size_t most_rows) {
  std::vector<std::vector<std::string>> rows(1 + std::min(most_rows, table.row_count()));
  for (const TableColumn& column : table.columns) {
    rows[0].push_back(column.name);
    for (std::size_t row = 0; row + 1 < rows.size(); ++row)
      rows[row + 1].push_back(cell_text(data, column, row));
  }
  print_line(table.title);
  print_rows(rows);
  if (table.row_count() > most_rows)
    print_line(
        concat("  and ", counted(static_cast<std::int64_t>(table.row_count() - most_rows), "more row")));
}

}  // namespace mesoscope::cli
