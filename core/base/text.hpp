#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mesoscope {

/// The shortest text that reads back as exactly this number.
[[nodiscard]] std::string exact_number(double value);
/// For people: `digits` significant digits, but never fewer than the whole part has.
[[nodiscard]] std::string rounded_number(double value, int digits = 4);
/// For people: 1234567 as "1,234,567".
[[nodiscard]] std::string grouped_number(std::int64_t value);
/// Seconds since 1970 as "2012-11-19", with the time of day in UTC unless it is midnight.
[[nodiscard]] std::string date_text(double seconds);
/// "1 node", "2,000 nodes". The plural is the singular and an s unless it is given.
[[nodiscard]] std::string counted(std::int64_t count, std::string_view singular,
                                  std::string_view plural = {});
/// "a, b or c", with `last` as the final joining word.
[[nodiscard]] std::string listed(std::span<const std::string> items, std::string_view last = "and");
/// "edge_counts" as "Edge counts".
[[nodiscard]] std::string title_from_name(std::string_view name);
/// The parts between any of the separators, without spaces around them. Empty ones are left out.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The value of a text that is one finite number and nothing else.
[[nodiscard]] std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');

inline void append_text(std::string& text, std::string_view part) { text += part; }
inline void append_text(std::string& text, char part) { text += part; }
inline void append_text(std::string& text, double part) { text += rounded_number(part); }
inline void append_text(std::string& text, std::integral auto part) { text += std::to_string(part); }

/// Joins texts and numbers into a message; real numbers are rounded for reading.
[[nodiscard]] std::string concat(const auto&... parts) {
  std::string text;
  (append_text(text, parts), ...);
  return text;
}

}  // namespace mesoscope
