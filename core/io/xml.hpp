#pragma once

#include <pugixml.hpp>

#include <string_view>

#include "io/unicode.hpp"

/// Conveniences on pugixml. Namespaces are passed over, since files spell them in many ways.
namespace mesoscope::io {

[[nodiscard]] inline std::string_view local_name(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}
[[nodiscard]] inline std::string_view tag_of(pugi::xml_node element) { return local_name(element.name()); }

/// The first child with this tag, or a null element.
[[nodiscard]] inline pugi::xml_node child_of(pugi::xml_node element, std::string_view tag) {
  return element.find_child([&](pugi::xml_node child) { return tag_of(child) == tag; });
}

/// Trimmed; empty if there is no such attribute.
[[nodiscard]] inline std::string_view value_of(pugi::xml_node element, const char* attribute) {
  return trimmed(element.attribute(attribute).value());
}

}  // namespace mesoscope::io
