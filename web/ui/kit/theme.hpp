#pragma once

#include <imgui.h>

#include "figure/colouring.hpp"

namespace mesoscope::ui {

struct Theme {
  bool dark;
  Colour canvas;  ///< Behind pictures.
  Colour panel;   ///< Behind the side panes and bars.
  Colour raised;  ///< Buttons, fields, cards and menus.
  Colour border, ink, muted;
  Colour accent;       ///< As text or an outline.
  Colour accent_fill;  ///< Behind white text.
  Colour good, danger;

  Colour accent_wash() const { return mix(raised, accent, dark ? 0.2 : 0.11); }
  Colour hover_wash() const { return ink.faded(0.06); }
  Paper paper() const { return {canvas, ink, muted, mix(canvas, border, 0.7)}; }
};

[[nodiscard]] const Theme& theme();
/// Sets our colours and Dear ImGui's.
void set_theme(bool dark);

[[nodiscard]] inline ImU32 packed(Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

}  // namespace mesoscope::ui
