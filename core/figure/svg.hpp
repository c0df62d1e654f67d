#pragma once

#include <string>
#include <string_view>

#include "figure/scene.hpp"

namespace mesoscope {

/// An `<svg>` element that stands alone as a file or inside HTML. Text stays text.
[[nodiscard]] std::string to_svg(const Scene& scene);

/// Safe inside an XML or HTML element or attribute. Control characters that XML forbids become U+FFFD.
[[nodiscard]] std::string escape_markup(std::string_view text);

}  // namespace mesoscope
