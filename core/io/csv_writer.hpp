#pragma once

#include <string>
#include <string_view>

#include "base/text_builder.hpp"
#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// Builds a table that spreadsheets open as it is, and that reads back cell for cell.
class CsvWriter {
 public:
  explicit CsvWriter(char separator = ',') : separator_(separator) {}

  /// A text that looks like a formula gets an apostrophe before it.
  CsvWriter& text(std::string_view cell);
  CsvWriter& number(double value);
  /// A cell from `cells_of`, or one that needs no quotes.
  CsvWriter& ready(std::string_view cell);
  void end_row();
  /// Texts made ready once, for those that are written many times.
  [[nodiscard]] static Names cells_of(const Names& texts);
  /// It begins with a byte-order mark unless all is ASCII, for Excel takes it for UTF-8 only then.
  [[nodiscard]] std::string finish() &&;

 private:
  char separator_;
  TextBuilder bytes_;
};

[[nodiscard]] std::string to_csv(const Table& table, const Dataset& data, char separator = ',');

}  // namespace mesoscope
