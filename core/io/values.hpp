#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read.hpp"

/// Numbers and dates as people type them. Where one cell could mean two things, its whole column decides,
/// so the order of the rows does not matter.
namespace mesoscope::io {

/// Calls its argument with each cell of a column. It runs only if some cell is in doubt.
using Survey = std::function<void(const std::function<void(std::string_view)>&)>;

struct Numeral {
  double value = 0;
  char mark = 0;          ///< The decimal mark that it shows or implies, if any.
  bool doubtful = false;  ///< As in 1,234: `mark` may as well separate thousands.
};
[[nodiscard]] std::optional<Numeral> parse_numeral(std::string_view text);

/// Such as NA, null or #N/A.
[[nodiscard]] bool means_missing(std::string_view text);

/// A mark in a box, or a word such as Yes or FALSE. A cross means yes, unless there are ticks beside it.
enum class Tick { no, yes, cross };
[[nodiscard]] std::optional<Tick> parse_tick(std::string_view text);

class NumberReader {
 public:
  /// `usual` is the decimal mark to assume if no cell tells.
  explicit NumberReader(const ReadOptions& options, Survey survey = {}, char usual = 0);

  /// Nothing if it is no number. @throws DataError if it stays in doubt.
  [[nodiscard]] std::optional<double> read(std::string_view text);
  /// `what` names the cell in the message. @throws DataError
  [[nodiscard]] double require(std::string_view text, std::string_view what);
  [[nodiscard]] std::vector<std::string> notes() const;

  bool points_are_decimal = false;  ///< Whatever the other cells say.

 private:
  Survey survey_;
  char usual_;
  char mark_ = 0;
  bool read_comma_ = false, assumed_point_ = false, read_thousands_ = false;
};

struct Moment {
  double seconds = 0;
  bool dated = true;               ///< Otherwise it is only a time of day.
  std::optional<DateOrder> order;  ///< That which a date such as 31/01/2024 proves.
  std::optional<double> swapped;   ///< With the month first, if that is another valid date.
  bool short_year = false;
};
[[nodiscard]] std::optional<Moment> parse_moment(std::string_view text);

/// Times that are all numbers or all dates.
class TimeReader {
 public:
  explicit TimeReader(const ReadOptions& options, const Survey& survey = {}, char usual_mark = 0);

  /// @throws DataError
  [[nodiscard]] double read(std::string_view text);
  [[nodiscard]] bool dated() const { return dated_.value_or(false); }
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  double resolve(const Moment& moment, std::string_view text);
  bool all_compact();

  Survey survey_;
  NumberReader numbers_;
  std::optional<DateOrder> order_;
  std::optional<bool> dated_, compact_;
  bool used_order_ = false, short_years_ = false;
};

/// As ISO 8601 if `dated`. It reads back as the same time, to the microsecond.
[[nodiscard]] std::string time_text(double time, bool dated, char between = ' ');

}  // namespace mesoscope::io
