#pragma once

#include <imgui.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/frame.hpp"
#include "ui/kit/icons.hpp"
#include "ui/kit/painter.hpp"
#include "ui/kit/theme.hpp"

/// The controls that every screen is made of. Each takes any text as it is, can be reached by keyboard,
/// and describes itself for screen readers. A width of 0 fits the label, and `full` fills the line.
namespace mesoscope::ui {

inline constexpr float full = -1;
inline constexpr float control_height = 31;
inline constexpr float body_size = 13.5F;
inline constexpr float small_size = 12;

struct TextLook {
  float size = body_size;
  bool bold = false;
  std::optional<Colour> colour;
  float width = 0;  ///< Where to wrap; 0 is the end of the line.
};
void text(std::string_view content, const TextLook& look = {});
[[nodiscard]] float text_height(std::string_view content, const TextLook& look);
void hint(std::string_view content);
void heading(std::string_view title);
/// A small paragraph with an icon before it.
void remark(const char* glyph, std::string_view content, std::optional<Colour> colour = {},
            float size = small_size);
/// A name on the left and its value on the right.
void fact(std::string_view name, std::string_view value, std::string_view explanation = {});
void gap(float height);
void divider();
/// Moves to where something of this width would end at the right edge, on the same line.
void align_right(float width);
/// Stays on the line if something of this width still fits there.
void flow(float width);

/// For the last item, once the pointer has rested on it.
void tooltip(std::string_view content);
/// At the pointer, at once.
void show_tooltip(std::string_view content);
/// A question mark that explains on hover, tap or Enter.
void help(std::string_view topic, std::string_view explanation);

enum class Emphasis { normal, primary, quiet };
struct ButtonLook {
  const char* icon = nullptr;
  Emphasis emphasis = Emphasis::normal;
  float width = 0;
  bool enabled = true;
  bool chosen = false;
  bool icon_only = false;
  const char* role = "button";
};
bool button(std::string_view label, const ButtonLook& look = {});
[[nodiscard]] float button_width(std::string_view label, const ButtonLook& look = {});
bool icon_button(const char* glyph, std::string_view label, bool enabled = true, bool chosen = false);
bool toggle(std::string_view label, bool& value);
bool slider(std::string_view label, double& value, double low, double high, double step, float width = full);
/// True when the text has changed. `ImGui::IsItemDeactivatedAfterEdit` tells when the user is done.
bool text_field(std::string_view label, std::string& value, std::string_view placeholder = {},
                float width = full);
bool choice(std::string_view label, std::span<const std::string> options, std::size_t& chosen,
            float width = full);
/// A heading that opens and closes; true while it is open.
bool fold(std::string_view label, bool open_at_first = false);
void progress_bar(double fraction, float width);

struct RowLook {
  std::optional<Colour> swatch;
  const char* icon = nullptr;
  std::string detail;
  bool chosen = false;
  bool enabled = true;
  const char* role = "button";
};
inline constexpr float row_height = 27;
/// A line of a list.
bool row(std::string_view label, const RowLook& look = {});

struct CardLook {
  std::string_view body;
  std::string_view footnote;
  float width = full;
  float height = 0;  ///< 0 fits the text.
  bool enabled = true;
  bool chosen = false;
};
bool card(std::string_view title, const CardLook& look);
[[nodiscard]] float card_height(const CardLook& look);

/// An area that takes clicks and draws nothing but its focus ring: what custom controls start from.
struct Touch {
  bool pressed, hovered, held;
  ImVec2 corner, far_corner;
};
Touch touch_area(Described item, ImVec2 size);

}  // namespace mesoscope::ui
