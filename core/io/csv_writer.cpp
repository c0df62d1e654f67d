#include "io/csv_writer.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/rows.hpp"
#include "io/unicode.hpp"

namespace mesoscope {
namespace {

// Other programs split at any of the usual separators, and # or % would begin a comment.
bool needs_quotes(std::string_view cell) {
  const auto splits = [](char letter) {
    return letter == ',' || letter == ';' || letter == '\t' || letter == '|' || letter == '"' ||
           letter == '\r' || letter == '\n';
  };
  return std::ranges::any_of(cell, splits) || cell.starts_with('#') || cell.starts_with('%') ||
         cell.starts_with('`');
}

/// `storage` holds the cell if it must differ from the text.
std::string_view as_cell(std::string_view text, std::string& storage) {
  const bool quoted = needs_quotes(text);
  const bool guarded = io::looks_like_formula(text) && !(text[0] == '-' && parse_number(text));
  if (!quoted && !guarded) return text;
  storage = concat(quoted ? "\"" : "", guarded ? "'" : "");
  for (const char letter : text) storage.append(letter == '"' ? 2 : 1, letter);
  if (quoted) storage += '"';
  return storage;
}

}  // namespace

CsvWriter& CsvWriter::text(std::string_view cell) {
  std::string storage;
  return ready(as_cell(cell, storage));
}

CsvWriter& CsvWriter::number(double value) {
  bytes_.add(value, separator_);
  return *this;
}

CsvWriter& CsvWriter::ready(std::string_view cell) {
  bytes_.add(cell, separator_);
  return *this;
}

void CsvWriter::end_row() {
  if (!bytes_.empty()) bytes_.back() = '\n';
}

Names CsvWriter::cells_of(const Names& texts) {
  Names cells;
  std::string storage;
  for (std::uint32_t index = 0; index < texts.size(); ++index)
    cells.push_back(as_cell(texts[index], storage));
  return cells;
}

std::string CsvWriter::finish() && {
  std::string bytes = std::move(bytes_).finish();
  if (!io::is_ascii(bytes)) bytes.insert(0, "\ufeff");
  return bytes;
}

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
