#pragma once

#include <string>
#include <string_view>

namespace mesoscope::io {

/// The bytes as UTF-8 with no byte-order mark: themselves if they are that already, or else a view of
/// `storage`. If `cut`, they may end in the middle of a character. @throws DataError, UsageError
[[nodiscard]] std::string_view decode(std::string_view bytes, const std::string& encoding, bool cut,
                                      std::string& storage);

[[nodiscard]] bool is_ascii(std::string_view text);
/// In Unicode's composed form, NFC.
[[nodiscard]] std::string normalised(std::string_view text);
/// In lower case and compatibility form, so that texts which only look different become equal.
[[nodiscard]] std::string folded(std::string_view text);
/// In lower case, with the punctuation and symbols at either end taken off.
[[nodiscard]] std::string plain_word(std::string_view word);
/// Whether a text is this word of lower-case ASCII in any letter case.
[[nodiscard]] bool is_word(std::string_view text, std::string_view word);

[[nodiscard]] constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
/// Control characters count as space.
[[nodiscard]] constexpr bool is_space(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
[[nodiscard]] constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
}

/// Without the spaces around it, be they ordinary or no-break.
[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
  // Byte by byte, since in WebAssembly a comparison of two texts is a call.
  const auto no_break_at = [&](std::size_t at) {
    return text.size() >= 2 && text[at] == '\xc2' && text[at + 1] == '\xa0';
  };
  while (!text.empty() && (is_space(text.front()) || no_break_at(0)))
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  while (!text.empty() && (is_space(text.back()) || no_break_at(text.size() - 2)))
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  return text;
}

/// Takes the first line off `text`, whichever way it ends.
std::string_view take_line(std::string_view& text);
/// Takes the first run of characters that are not space off `text`; empty if there is none.
std::string_view take_word(std::string_view& text);
/// The line, from 1, of the byte at `offset`.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);
/// In quotes for a message, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace mesoscope::io
