#pragma once

#include <array>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace mesoscope::io {

/// Whether a spreadsheet would take this text, less any apostrophes before it, for a formula. Our
/// writers put an apostrophe before such a text, and `Rows` takes it off again.
[[nodiscard]] bool looks_like_formula(std::string_view text);

/// Walks through delimited text, passing over blank rows and comments. Cells come trimmed and unquoted,
/// and last until the next row. A space as the separator means any run of spaces and tabs.
class Rows {
 public:
  Rows(std::string_view text, char separator, std::size_t start = 0);

  bool next();
  /// Empty past the end of the row.
  std::string_view operator[](std::size_t column) const {
    return column < cells_.size() ? cells_[column] : std::string_view();
  }
  /// Up to the last that is not empty.
  const std::vector<std::string_view>& cells() const { return cells_; }
  [[nodiscard]] bool is_last() const;

  std::size_t begin = 0;     ///< Where this row begins in the text.
  std::size_t end = 0;       ///< Where what follows it begins.
  std::size_t width = 0;     ///< Its cells, with the empty ones at its end.
  bool after_blank = false;  ///< A blank row stands just above it.
  bool unclosed = false;     ///< It has a quote that nothing closes.
  std::size_t comments = 0;  ///< Lines passed over so far.
  std::size_t guarded = 0;   ///< Cells so far that lost the apostrophe before a formula.

 private:
  void split_line();
  bool take_quoted(const char*& at);
  void skip_spaces(const char*& at) const;

  std::string_view text_;
  char separator_;
  std::array<bool, 256> ends_cell_{};
  std::vector<std::string_view> cells_;
  std::deque<std::string> unescaped_;
};

}  // namespace mesoscope::io
