#include "io/unicode.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope::io {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// The length of the longest beginning that is UTF-8.
std::size_t valid_length(std::string_view text) {
  constexpr std::size_t block = 64;
  std::size_t at = 0;
  while (at < text.size()) {
    const std::size_t end = std::min(text.size(), at + block);
    if (is_ascii(text.substr(at, block))) at = end;
    while (at < end) {
      utf8proc_int32_t code = 0;
      const auto length =
          (text[at] & 0x80) == 0 ? 1 : utf8proc_iterate(bytes_of(text) + at, std::ssize(text) - at, &code);
      if (length < 0) return at;
      at += length;
    }
  }
  return at;
}

[[noreturn]] void reject_bytes(std::string_view before, std::string_view encoding, std::string_view remedy) {
  throw DataError(concat("Line ", line_at(before, before.size()), " is not text in the ", encoding,
                         " encoding. Choose the file's own encoding, such as ", remedy, '.'));
}

std::string converted(std::string_view bytes, const std::string& encoding, bool cut) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw UsageError(concat("There is no encoding called ", in_quotes(encoding),
                            ". Usual ones are UTF-8, UTF-16 and windows-1252."));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  std::string block(1 << 16, '\0');
  char* input = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    char* output = block.data();
    std::size_t room = block.size();
    const int fault = iconv(opened, &input, &left, &output, &room) == SIZE_MAX ? errno : 0;
    text.append(block.data(), output);
    if (fault == EINVAL && cut) break;
    if (fault != 0 && fault != E2BIG) reject_bytes(text, encoding, "--encoding UTF-8");
  }
  return text;
}

std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* output = nullptr;
  const auto length =
      utf8proc_map(bytes_of(text), std::ssize(text), &output,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(output, std::free);
  if (length == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (length < 0) throw DataError("A name holds a character code that Unicode does not have.");
  return {reinterpret_cast<const char*>(output), static_cast<std::size_t>(length)};
}

}  // namespace

std::string_view decode(std::string_view bytes, const std::string& encoding, bool cut, std::string& storage) {
  const bool as_it_is = encoding.empty() || is_word(encoding, "utf-8") || is_word(encoding, "utf8");
  if (!as_it_is) bytes = storage = converted(bytes, encoding, cut);
  // UTF-16 with no byte-order mark passes for UTF-8, but every other byte is zero.
  const std::string_view head = bytes.substr(0, 200);
  const bool wide = std::ranges::count(head, '\0') * 3 > std::ssize(head);
  const std::size_t valid = wide ? 0 : valid_length(bytes);
  if (valid + (cut ? 3 : 0) < bytes.size()) {
    reject_bytes(
        bytes.substr(0, valid), as_it_is ? "UTF-8" : encoding,
        "--encoding windows-1252 for a CSV file from Excel or --encoding UTF-16 for its Unicode text");
  }
  bytes = bytes.substr(0, valid);
  while (bytes.starts_with("\ufeff")) bytes.remove_prefix(3);
  return bytes;
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char letter : text) bits |= letter;
  return bits < 0x80;
}

std::string normalised(std::string_view text) { return is_ascii(text) ? std::string(text) : mapped(text, 0); }

std::string folded(std::string_view text) {
  if (!is_ascii(text)) return mapped(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_case);
  return lower;
}

std::string plain_word(std::string_view word) {
  std::size_t begin = word.size();
  std::size_t end = word.size();
  for (std::size_t at = 0; at < word.size();) {
    utf8proc_int32_t code = 0;
    const std::size_t length =
        std::max<utf8proc_ssize_t>(1, utf8proc_iterate(bytes_of(word) + at, std::ssize(word) - at, &code));
    const utf8proc_category_t category = utf8proc_category(code);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {
      begin = std::min(begin, at);
      end = at + length;
    }
    at += length;
  }
  return folded(word.substr(begin, end - begin));
}

bool is_word(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, {}, lower_case);
}

std::string_view take_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::string_view take_word(std::string_view& text) {
  std::size_t begin = 0;
  while (begin < text.size() && is_space(text[begin])) ++begin;
  std::size_t end = begin;
  while (end < text.size() && !is_space(text[end])) ++end;
  const std::string_view word = text.substr(begin, end - begin);
  text.remove_prefix(end);
  return word;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) ++line;
  }
  return line;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, is_space, ' ');
  return concat('"', shown, length < text.size() ? "…\"" : "\"");
}

}  // namespace mesoscope::io
