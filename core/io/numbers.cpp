#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/unicode.hpp"
#include "io/values.hpp"
#include "io/vocabulary.hpp"

namespace mesoscope::io {
namespace {

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

/// Whether digits stand in threes with `mark` between them, as in 12,345,678.
bool is_grouped(std::string_view digits, char mark) {
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits[0] == '0') return false;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if ((digits.size() - at) % 4 == 0 ? digits[at] != mark : !is_digit(digits[at])) return false;
  }
  return true;
}

std::optional<Numeral> parse_ungrouped(std::string_view text, char mark) {
  const std::optional<double> value = parse_number(text, mark);
  if (!value) return std::nullopt;
  if (std::ranges::find(text, mark) == text.end()) return Numeral{*value};
  return Numeral{*value, mark, text.size() <= 8 && is_grouped(without_sign(text), mark)};
}

std::optional<Numeral> parse_grouped(std::string text) {
  const std::string_view digits = without_sign(text);
  const std::size_t first = digits.find_first_of(",. '");
  if (first == std::string_view::npos) return std::nullopt;
  const char grouping = digits[first];
  const bool is_mark = grouping == '.' || grouping == ',';
  const char decimal = is_mark                                      ? other_mark(grouping)
                       : digits.find(',') != std::string_view::npos ? ','
                                                                    : '.';
  const std::string_view whole = digits.substr(0, digits.find(decimal));
  if (!is_grouped(whole, grouping) || digits.find(grouping, whole.size()) != std::string_view::npos)
    return std::nullopt;
  const bool tells = is_mark || whole.size() < digits.size();
  std::erase(text, grouping);
  const std::optional<double> value = parse_number(text, decimal);
  return value ? std::optional(Numeral{*value, tells ? decimal : '\0'}) : std::nullopt;
}

}  // namespace

std::optional<Numeral> parse_numeral(std::string_view text) {
  if (const auto numeral = parse_ungrouped(text, '.')) return numeral;
  if (text.empty() || text.size() > 60 || (text[0] > '9' && (text[0] & 0x80) == 0)) return std::nullopt;
  std::string plain = folded(text);  // This turns no-break spaces and full-width digits into ASCII.
  if (plain.starts_with("−")) plain.replace(0, 3, "-");
  for (const char mark : {'.', ','}) {
    if (const auto numeral = parse_ungrouped(plain, mark)) return numeral;
  }
  return parse_grouped(std::move(plain));
}

bool means_missing(std::string_view text) {
  constexpr std::array words = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "."};
  return std::ranges::any_of(words, [&](std::string_view word) { return is_word(text, word); });
}

std::optional<Tick> parse_tick(std::string_view text) {
  if (is_among(text, "x × ✗ ✘ ❌ ☒")) return Tick::cross;
  if (is_among(text, "y yes true ✓ ✔ ✔️ ☑ ✅")) return Tick::yes;
  return is_among(text, "n no false ☐") ? std::optional(Tick::no) : std::nullopt;
}

NumberReader::NumberReader(const ReadOptions& options, Survey survey, char usual)
    : survey_(std::move(survey)), usual_(usual) {
  if (options.decimal_mark) mark_ = options.decimal_mark == DecimalMark::comma ? ',' : '.';
}

std::optional<double> NumberReader::read(std::string_view text) {
  const std::optional<Numeral> numeral = parse_numeral(text);
  if (!numeral) return std::nullopt;
  if (numeral->doubtful && !(points_are_decimal && numeral->mark == '.')) {
    if (mark_ == 0 && survey_) {
      bool point = false;
      bool comma = false;
      std::exchange(survey_, nullptr)([&](std::string_view cell) {
        const std::optional<Numeral> other = parse_numeral(cell);
        if (other && other->mark != 0 && !other->doubtful) (other->mark == '.' ? point : comma) = true;
      });
      if (point != comma) mark_ = point ? '.' : ',';
      if (point && comma) usual_ = 0;
    }
    if (mark_ == 0 && numeral->mark == ',' && usual_ != ',') {
      throw DataError(concat(
          "The comma in ", in_quotes(text),
          " could mark decimals or thousands. Say which with --decimal-mark comma or --decimal-mark point."));
    }
    if (mark_ == other_mark(numeral->mark)) {
      read_thousands_ = true;
      return std::round(numeral->value * 1000);
    }
    assumed_point_ |= mark_ == 0 && numeral->mark == '.' && usual_ == ',';
  }
  read_comma_ |= numeral->mark == ',';
  return numeral->value + 0.0;  // Adding zero takes the sign off -0.
}

double NumberReader::require(std::string_view text, std::string_view what) {
  if (const std::optional<double> number = read(text)) return *number;
  throw DataError(concat("The ", what, ' ', in_quotes(text), " is not a number."));
}

std::vector<std::string> NumberReader::notes() const {
  std::vector<std::string> notes;
  if (read_comma_) notes.emplace_back("The comma was read as the decimal mark.");
  if (read_thousands_)
    notes.push_back(concat("Numbers such as 1", other_mark(mark_), "234 were read as thousands."));
  if (assumed_point_)
    notes.emplace_back(
        "Numbers such as 1.234 were read as decimals. If they are thousands, use --decimal-mark comma.");
  return notes;
}

}  // namespace mesoscope::io
