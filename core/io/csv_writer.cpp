#include "io/csv_writer.hpp"

#include "base/text.hpp"
#include "io/rows.hpp"
#include "io/unicode.hpp"
#include "io/writers.hpp"

namespace mesoscope {
namespace {

void append_cell(std::string& bytes, std::string_view cell) {
  // Other programs split at any of the usual separators, and # or % would begin a comment.
  const bool quoted =
      cell.find_first_of(",;\t|\"\r\n") != std::string_view::npos || cell.find_first_of("#%`") == 0;
  if (quoted) bytes += '"';
  if (io::looks_like_formula(cell) && !(cell[0] == '-' && parse_number(cell))) bytes += '\'';
  for (const char letter : cell) bytes.append(letter == '"' ? 2 : 1, letter);
  if (quoted) bytes += '"';
}

}  // namespace

CsvWriter& CsvWriter::text(std::string_view cell) {
  append_cell(bytes_, cell);
  return ready({});
}

CsvWriter& CsvWriter::number(double value) { return ready(exact_number(value)); }

CsvWriter& CsvWriter::ready(std::string_view cell) {
  bytes_ += cell;
  bytes_ += separator_;
  return *this;
}

CsvWriter& CsvWriter::ready(std::string_view first, std::string_view second) {
  io::append(bytes_, first, separator_, second, separator_);
  return *this;
}

void CsvWriter::end_row() {
  if (!bytes_.empty()) bytes_.back() = '\n';
}

Names CsvWriter::cells_of(const Names& texts) {
  Names cells;
  for (std::uint32_t index = 0; index < texts.size(); ++index) {
    append_cell(cells.characters, texts[index]);
    cells.push_back({});
  }
  return cells;
}

std::string CsvWriter::finish() && { return io::is_ascii(bytes_) ? std::move(bytes_) : "\ufeff" + bytes_; }

std::string to_csv(const Table& table, const Dataset& data, char separator) {
  CsvWriter csv(separator);
  for (const TableColumn& column : table.columns) csv.text(column.name);
  csv.end_row();
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    for (const TableColumn& column : table.columns) {
      if (!column.nodes.empty()) csv.text(data.node_ids[column.nodes[row]]);
      if (!column.texts.empty()) csv.text(column.texts[row]);
      if (!column.numbers.empty()) csv.number(column.numbers[row]);
    }
    csv.end_row();
  }
  return std::move(csv).finish();
}

}  // namespace mesoscope
