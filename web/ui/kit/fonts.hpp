#pragma once

#include <imgui.h>

#include <string_view>

/// Fonts of any size whose characters are drawn into the atlas when they are first shown: ours where it
/// has them, and the system's for the rest. So any script can be read, and the page ships none but Latin,
/// Greek and Cyrillic.
namespace mesoscope::ui {

/// Call before each frame. The atlas is made anew if it is full or the pixel ratio has changed.
void prepare_fonts(float pixel_ratio);
/// Call after each frame, before it is drawn.
void finish_fonts(ImDrawData& frame);

/// The font whose em is `size` high, with every character of `text` ready.
[[nodiscard]] ImFont* font_for(std::string_view text, float size, bool bold = false);

}  // namespace mesoscope::ui
