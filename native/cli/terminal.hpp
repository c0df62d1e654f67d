#pragma once

#include <string>
#include <string_view>

#include "base/context.hpp"
#include "graph/dataset.hpp"
#include "method/result.hpp"

/// What the command line prints.
namespace mesoscope::cli {

/// While it lives, shows a job's progress on standard error, if that is a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(Monitor& monitor);
  ~ProgressLine();
};

/// With control characters made harmless, so that a name in a file cannot steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// To standard output as it is, for JSON. @throws DataError if it cannot be written.
void print_raw(std::string_view text);
void print_line(std::string_view text);
void print_notes(const std::vector<std::string>& notes);
void print_scores(const Result& result);
/// The first rows, in aligned columns.
void print_table(const Dataset& data, const Table& table, std::size_t most_rows = 10);

}  // namespace mesoscope::cli
