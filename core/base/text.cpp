#include "base/text.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>
#include <ctime>

#include "base/text_builder.hpp"

namespace mesoscope {

std::string exact_number(double value) {
  std::array<char, 32> buffer{};
  return {buffer.data(), write_exactly(value, buffer.data())};
}

std::string rounded_number(double value, int digits) {
  const double size = std::abs(value);
  if (size >= std::pow(10.0, digits - 1) && size < 1e15) return grouped_number(std::llround(value));
  if (size == 0) return "0";
  std::array<char, 32> buffer{};
  char* const begin = buffer.data();
  return {begin, std::to_chars(begin, begin + buffer.size(), value, std::chars_format::general, digits).ptr};
}

std::string grouped_number(std::int64_t value) {
  std::string text = std::to_string(value);
  const std::size_t sign = value < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string date_text(double seconds) {
  if (!(std::abs(seconds) < 1e12)) return exact_number(seconds);
  const auto time = static_cast<std::time_t>(std::floor(seconds));
  std::tm parts{};
  gmtime_r(&time, &parts);
  const char* format = time % 60 != 0 ? "%F %T" : time % 86400 != 0 ? "%F %R" : "%F";
  std::array<char, 32> buffer{};
  return {buffer.data(), std::strftime(buffer.data(), buffer.size(), format, &parts)};
}

std::string counted(std::int64_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return concat("1 ", singular);
  return concat(grouped_number(count), ' ', plural.empty() ? concat(singular, 's') : std::string(plural));
}

std::string listed(std::span<const std::string> items, std::string_view last) {
  std::string text;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) text += index + 1 == items.size() ? concat(' ', last, ' ') : ", ";
    text += items[index];
  }
  return text;
}

std::string title_from_name(std::string_view name) {
  std::string title(name);
  for (char& letter : title) {
    if (letter == '_') letter = ' ';
  }
  if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] += 'A' - 'a';
  return title;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view part = text.substr(start, end - start);
    if (const std::size_t first = part.find_first_not_of(' '); first != std::string_view::npos)
      parts.push_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
    start = end + 1;
  }
  return parts;
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  using Format = fast_float::chars_format;
  const fast_float::parse_options options(Format::general | Format::allow_leading_plus, decimal_mark);
  const char* end = text.data() + text.size();
  double value = 0;
  const auto outcome = fast_float::from_chars_advanced(text.data(), end, value, options);
  if (outcome.ec != std::errc() || outcome.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace mesoscope
