#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "io/read.hpp"

namespace mesoscope::io {

/// The text of a file, of an entry of a zip file, or of a sheet, unpacked and in UTF-8.
struct Source {
  std::string name;
  std::string file_name;   ///< Without the sheet.
  std::uint32_t file = 0;  ///< Among the files given.
  std::string_view text;
  std::string encoding = "UTF-8";
  Format format =
      Format::csv;  ///< `csv` for any table or plain text, and `xlsx` for a sheet written out as CSV.
  bool node_table = false;
  bool typed = false;   ///< It was ties in words, and has been made a table with tabs.
  bool arrows = false;  ///< Those ties had a direction.
  bool cut = false;     ///< Only the beginning is here, for a preview.

  [[nodiscard]] bool is_sheet() const { return format == Format::xlsx; }
  [[nodiscard]] bool is_table() const { return format == Format::csv || is_sheet(); }
  /// Throws a DataError that names the line of the byte at `offset`.
  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause) const;
  /// Runs `work`, and gives a DataError from it the line that `offset` has then reached.
  void locate_errors(const std::size_t& offset, const auto& work) const {
    try {
      work();
    } catch (const DataError& error) {
      fail(offset, error.what());
    }
  }
};

/// The sources in some files, which must outlive it.
struct Sources {
  /// Of each it takes about the first `head` bytes. @throws DataError
  Sources(std::span<const InputFile> files, const ReadOptions& options, std::size_t head = SIZE_MAX);

  std::vector<Source> list;
  std::vector<std::string> notes;

 private:
  void add(Source source, std::string_view bytes, bool inside_zip);
  void add_zip(const Source& source, std::string_view bytes, bool inside_zip);

  const ReadOptions& options_;
  std::size_t head_;
  std::deque<std::string> storage_;
};

}  // namespace mesoscope::io
