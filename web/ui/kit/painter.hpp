#pragma once

#include <imgui.h>

#include "figure/scene.hpp"

namespace mesoscope::ui {

/// Draws a scene's shapes into the current window, with its top left corner at `origin`.
void paint(const Scene& scene, ImVec2 origin);

/// Draws one line of text. `at` is at half the height of the line.
void paint_text(ImVec2 at, std::string_view text, const TextStyle& style);
[[nodiscard]] float measure(std::string_view text, float size, bool bold = false);
/// Cut to a width by the font's own measure, ending in an ellipsis if it had to be.
[[nodiscard]] std::string fitted(std::string_view text, float size, float width, bool bold = false);

}  // namespace mesoscope::ui
