#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// Bytes, texts and lists on their way between JavaScript and C++.
namespace mesoscope::script {

using emscripten::val;

inline val byte_view(std::string_view bytes) {
  return val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

/// A copy, since a view goes stale when the memory grows.
inline val byte_array(std::string_view bytes) { return byte_view(bytes).call<val>("slice"); }

inline std::string bytes_of(const val& array) {
  std::string bytes(array["length"].as<std::size_t>(), '\0');
  byte_view(bytes).call<void>("set", array);
  return bytes;
}

template <class Item>
std::vector<Item> each_of(const val& array, const auto& convert) {
  std::vector<Item> items;
  for (std::size_t index = 0; index < array["length"].as<std::size_t>(); ++index)
    items.push_back(convert(array[index]));
  return items;
}

inline std::string text_of(const val& object, const char* field) { return object[field].as<std::string>(); }

}  // namespace mesoscope::script
