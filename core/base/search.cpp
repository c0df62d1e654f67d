#include "base/search.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

namespace mesoscope {

std::string search_key(std::string_view text) {
  std::string key(text);
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) {
    for (char& letter : key)
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
    return key;
  }
  utf8proc_uint8_t* folded = nullptr;
  const auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
  const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                   &folded, options);
  if (length >= 0) key.assign(reinterpret_cast<const char*>(folded), length);
  std::free(folded);
  return key;
}

}  // namespace mesoscope
