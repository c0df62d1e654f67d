#pragma once

#include <string_view>
#include <tuple>

/// Lists the members of a struct that travel to workers and into saved projects (io/archive.hpp).
/// The names are part of the project format: add members freely, but never rename one. Likewise,
/// an enumeration that is saved only ever grows at its end.
#define MESOSCOPE_FIELDS(...)                                   \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  auto fields() { return std::tie(__VA_ARGS__); }               \
  auto fields() const { return std::tie(__VA_ARGS__); }
