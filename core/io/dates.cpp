#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/unicode.hpp"
#include "io/values.hpp"

namespace mesoscope::io {
namespace {

constexpr int day_seconds = 86400;

std::optional<double> day_start(int year, int month, int day) {
  if (year < 1 || year > 9999 || month > 12 || day > 31) return std::nullopt;
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * day_seconds;
}

/// The place, from 1, of the name that a word of three letters or more begins; 0 if there is none.
int find_name(std::string_view word, std::span<const std::string_view> names) {
  for (std::size_t index = 0; word.size() >= 3 && index < names.size(); ++index) {
    if (is_word(word, names[index].substr(0, word.size()))) return static_cast<int>(index) + 1;
  }
  return 0;
}

/// Splits a date into its numbers, its month's name and its time of day.
class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  std::optional<Moment> scan() {
    while (!rest_.empty()) {
      const char next = rest_[0];
      bool sound = true;
      if (is_digit(next)) {
        sound = number_or_clock();
      } else if (is_letter(next)) {
        sound = word();
      } else if (clock_ && (next == '+' || next == '-')) {
        sound = zone();
      } else {
        // Bytes past ASCII pass as separators, for dates such as 2024年1月31日.
        sound = std::string_view(" ,-/.").find(next) != std::string_view::npos || (next & 0x80) != 0;
        dotted_ |= next == '.' && count_ == 1;
        rest_.remove_prefix(1);
      }
      if (!sound) return std::nullopt;
    }
    if (count_ == 0 && month_ == 0 && clock_) return Moment{*clock_, false};
    std::optional<Moment> moment = date();
    if (moment) moment->seconds += clock_.value_or(0);
    if (moment && moment->swapped) *moment->swapped += clock_.value_or(0);
    return moment;
  }

 private:
  struct Number {
    int value = 0;
    int digits = 0;
  };
  static bool is_letter(char letter) { return lower_case(letter) >= 'a' && lower_case(letter) <= 'z'; }

  Number number() {
    Number read;
    for (; !rest_.empty() && is_digit(rest_[0]) && read.digits < 9; rest_.remove_prefix(1), ++read.digits)
      read.value = 10 * read.value + (rest_[0] - '0');
    return read;
  }

  bool take(char letter) {
    const bool found = rest_.starts_with(letter);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  bool number_or_clock() {
    const Number first = number();
    if (!take(':')) {
      if (count_ == numbers_.size() || first.digits > 4) return false;
      numbers_[count_++] = first;
      return true;
    }
    const Number minutes = number();
    const Number seconds = take(':') ? number() : Number();
    if (clock_ || first.value > 24 || minutes.digits != 2 || minutes.value > 59 || seconds.value > 60)
      return false;
    hour_ = first.value;
    clock_ = 3600.0 * hour_ + 60 * minutes.value + seconds.value;
    if (seconds.digits > 0 && take('.')) {
      const Number fraction = number();
      double unit = 1;
      for (int digit = 0; digit < fraction.digits; ++digit) unit *= 10;
      *clock_ += fraction.value / unit;
    }
    return true;
  }

  bool zone() {
    const int sign = rest_[0] == '-' ? -1 : 1;
    rest_.remove_prefix(1);
    const Number first = number();
    const int hours = first.digits == 4 ? first.value / 100 : first.value;
    const int minutes = first.digits == 4 ? first.value % 100 : take(':') ? number().value : 0;
    if (first.digits == 0 || hours > 14 || minutes > 59) return false;
    *clock_ -= sign * (3600 * hours + 60 * minutes);
    return true;
  }

  bool word() {
    static constexpr std::array<std::string_view, 12> months = {
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    static constexpr std::array<std::string_view, 7> days = {"monday", "tuesday",  "wednesday", "thursday",
                                                             "friday", "saturday", "sunday"};
    static constexpr std::array fillers = {"t", "z", "utc", "gmt", "st", "nd", "rd", "th", "of", "at"};
    const std::string_view text = rest_.substr(0, std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
    rest_.remove_prefix(text.size());
    if (std::ranges::any_of(fillers, [&](std::string_view filler) { return is_word(text, filler); }))
      return true;
    if (is_word(text, "q") || is_word(text, "w")) return std::exchange(period_, lower_case(text[0])) == 0;
    if (is_word(text, "am") || is_word(text, "pm")) {
      if (!clock_ || hour_ > 12) return false;
      *clock_ += 3600 * (hour_ % 12 + (is_word(text, "pm") ? 12 : 0) - hour_);
      return true;
    }
    if (const int month = find_name(text, months)) return std::exchange(month_, month) == 0;
    return find_name(text, days) > 0;
  }

  /// A month, a quarter or a week of ISO 8601, which stands for its first day.
  std::optional<double> period_start(int year, int number) const {
    if (period_ != 'w') return day_start(year, period_ == 'q' ? std::max(0, 3 * number - 2) : number, 1);
    const std::optional<double> fourth = day_start(year, 1, 4);
    if (!fourth || number < 1 || number > 53) return std::nullopt;
    const std::chrono::weekday day(std::chrono::year(year) / 1 / 4);
    return *fourth + day_seconds * (7.0 * (number - 1) - day.iso_encoding() + 1);
  }

  std::optional<Moment> date() const {
    const auto [first, second, third] = numbers_;
    const auto plain = [](std::optional<double> start) {
      return start ? std::optional(Moment{*start}) : std::nullopt;
    };
    const std::size_t parts = count_ + (month_ > 0 ? 1 : 0);
    if (parts == 2) {
      if (first.digits == 4) return plain(period_start(first.value, month_ > 0 ? month_ : second.value));
      return second.digits == 4 ? plain(period_start(second.value, first.value)) : std::nullopt;
    }
    if (parts != 3 || period_ != 0) return std::nullopt;
    if (first.digits == 4) {
      return plain(month_ > 0 ? day_start(first.value, month_, second.value)
                              : day_start(first.value, second.value, third.value));
    }
    const Number last = month_ > 0 ? second : third;
    if (last.digits != 2 && last.digits != 4) return std::nullopt;
    const int year = last.value + (last.digits == 4 ? 0 : last.value < 69 ? 2000 : 1900);
    const auto day_first = day_start(year, month_ > 0 ? month_ : second.value, first.value);
    const auto month_first = month_ > 0 ? std::nullopt : day_start(year, first.value, second.value);
    if (!day_first && !month_first) return std::nullopt;
    Moment moment{.seconds = day_first ? *day_first : *month_first, .short_year = last.digits == 2};
    if (month_ > 0 || day_first == month_first) return moment;
    if (!day_first || !month_first || dotted_) {
      moment.order = day_first ? DateOrder::day_first : DateOrder::month_first;
    }
    if (day_first) moment.swapped = month_first;
    return moment;
  }

  std::string_view rest_;
  std::array<Number, 3> numbers_{};
  std::size_t count_ = 0;
  int month_ = 0, hour_ = 0;
  char period_ = 0;
  bool dotted_ = false;  ///< Dates with dots put the day first, unless they prove otherwise.
  std::optional<double> clock_;
};

/// Such as 20240131.
std::optional<double> compact_date(std::string_view text) {
  if (text.size() != 8 || !std::ranges::all_of(text, is_digit) || text < "1900" || text > "2100")
    return std::nullopt;
  const auto digits = static_cast<int>(*parse_number(text));
  return day_start(digits / 10000, digits / 100 % 100, digits % 100);
}

}  // namespace

std::optional<Moment> parse_moment(std::string_view text) {
  return text.size() > 60 ? std::nullopt : DateScanner(text).scan();
}

TimeReader::TimeReader(const ReadOptions& options, const Survey& survey, char usual_mark)
    : survey_(survey), numbers_(options, survey, usual_mark), order_(options.date_order) {}

bool TimeReader::all_compact() {
  if (!compact_) {
    compact_ = static_cast<bool>(survey_);
    if (survey_)
      survey_([&](std::string_view cell) { compact_ = *compact_ && (cell.empty() || compact_date(cell)); });
  }
  return *compact_;
}

double TimeReader::resolve(const Moment& moment, std::string_view text) {
  short_years_ |= moment.short_year;
  if (!moment.order && !moment.swapped) return moment.seconds;
  used_order_ = true;
  if (!order_ && survey_) {
    std::array<bool, 2> proved{};
    std::optional<DateOrder> usual;
    survey_([&](std::string_view cell) {
      const std::optional<Moment> other = parse_moment(cell);
      if (other && other->order && other->swapped) usual = other->order;
      if (other && other->order && !other->swapped) proved[static_cast<int>(*other->order)] = true;
    });
    if (proved[0] && proved[1])
      throw DataError("Some dates have the day first and others the month. Write them all one way.");
    order_ = proved[0] ? DateOrder::day_first : proved[1] ? DateOrder::month_first : usual;
  }
  if (!order_) order_ = moment.order;
  if (!order_) {
    throw DataError(concat("The date ", in_quotes(text),
                           " could have the day or the month first. Say which with --date-order day-first or "
                           "--date-order month-first."));
  }
  if (moment.swapped) return order_ == DateOrder::day_first ? moment.seconds : *moment.swapped;
  if (moment.order == order_) return moment.seconds;
  throw DataError(concat("The date ", in_quotes(text), " does not have the ",
                         order_ == DateOrder::day_first ? "day" : "month", " first."));
}

double TimeReader::read(std::string_view text) {
  std::optional<double> time = compact_date(text);
  bool is_date = time && all_compact();
  if (!is_date) time = numbers_.read(text);
  if (!time) {
    const std::optional<Moment> moment = parse_moment(text);
    if (!moment) {
      throw DataError(concat("The time ", in_quotes(text),
                             " is neither a number nor a date such as 2024-01-31. To read the file without "
                             "times, use --time-column none."));
    }
    time = resolve(*moment, text);
    is_date = moment->dated;
  }
  if (std::exchange(dated_, is_date) == !is_date)
    throw DataError(concat(
        "The time ", in_quotes(text),
        is_date ? " is a date, but those before it are not." : " is no date, but those before it are."));
  return *time;
}

std::vector<std::string> TimeReader::notes() const {
  std::vector<std::string> notes = numbers_.notes();
  if (used_order_)
    notes.push_back(
        concat("Dates were read with the ", order_ == DateOrder::day_first ? "day" : "month", " first."));
  if (short_years_) notes.emplace_back("Years of two digits were read as 1969 to 2068.");
  if (compact_ == true) notes.emplace_back("Times of eight digits were read as year, month and day.");
  return notes;
}

std::string time_text(double time, bool dated, char between) {
  if (!dated || !(time > -6e10 && time < 2.5e11)) return exact_number(time);
  using namespace std::chrono;
  const double whole = std::floor(time);
  const auto moment = sys_seconds(seconds(static_cast<std::int64_t>(whole))) +
                      microseconds(std::llround((time - whole) * 1e6));
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss clock(moment - floor<days>(moment));
  std::array<char, 48> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02u%c%02d:%02d:%02d.%06d",
                static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()), between, static_cast<int>(clock.hours().count()),
                static_cast<int>(clock.minutes().count()), static_cast<int>(clock.seconds().count()),
                static_cast<int>(clock.subseconds().count()));
  const bool midnight = clock.to_duration().count() == 0 && between == ' ';
  return {text.data(), midnight ? 10U : clock.subseconds().count() == 0 ? 19U : 26U};
}

}  // namespace mesoscope::io
