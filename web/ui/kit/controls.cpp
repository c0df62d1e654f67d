// The part of widgets.hpp that takes input.
#include <imgui_internal.h>
#include <misc/cpp/imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "ui/kit/containers.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/kit/widgets.hpp"

namespace mesoscope::ui {
namespace {

float chosen_width(float asked, float natural) {
  return asked < 0 ? ImGui::GetContentRegionAvail().x : asked > 0 ? asked : natural;
}

void fill(const Touch& area, Colour colour, std::optional<Colour> outline = {}, float rounding = 6) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(area.corner, area.far_corner, packed(colour), rounding);
  if (outline) list.AddRect(area.corner, area.far_corner, packed(*outline), rounding);
}

float middle(const Touch& area) { return (area.corner.y + area.far_corner.y) / 2; }

}  // namespace

Touch touch_area(Described item, ImVec2 size) {
  ImGui::PushID(item.label.data(), item.label.data() + item.label.size());
  ImGui::PushItemFlag(ImGuiItemFlags_Disabled, item.disabled);
  const bool pressed = ImGui::InvisibleButton("", ImMax(size, {1, 1}));
  ImGui::PopItemFlag();
  ImGui::PopID();
  const Touch area = {pressed, ImGui::IsItemHovered(), ImGui::IsItemActive(), ImGui::GetItemRectMin(),
                      ImGui::GetItemRectMax()};
  ImGui::RenderNavHighlight({area.corner, area.far_corner}, ImGui::GetItemID());
  if (area.hovered && !ImGui::GetIO().NavVisible) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  describe_item(std::move(item));
  return area;
}

float button_width(std::string_view label, const ButtonLook& look) {
  if (look.icon_only) return control_height;
  return std::ceil(measure(label, body_size, look.emphasis == Emphasis::primary)) +
         (look.icon != nullptr ? 44 : 24);
}

bool button(std::string_view label, const ButtonLook& look) {
  const float natural = button_width(label, look);
  const float width = chosen_width(look.width, natural);
  const Touch area = touch_area(
      {.role = look.role, .label = std::string(label), .chosen = look.chosen, .disabled = !look.enabled},
      {width, control_height});
  const Theme& colours = theme();
  const bool primary = look.emphasis == Emphasis::primary;
  const double opacity = look.enabled ? 1 : 0.42;
  if (primary) fill(area, colours.accent_fill.faded(opacity));
  if (look.emphasis == Emphasis::normal)
    fill(area, colours.raised, look.chosen ? colours.accent : colours.border);
  if (look.chosen) fill(area, colours.accent.faded(0.13));
  if (area.hovered) fill(area, colours.ink.faded(area.held ? 0.13 : 0.06));
  const Colour ink = primary ? rgb(0xffffff) : (look.chosen ? colours.accent : colours.ink).faded(opacity);
  float x = area.corner.x + std::max(0.0F, width - natural) / 2 +
            (look.icon_only         ? 8
             : look.icon != nullptr ? 10
                                    : 12);
  if (look.icon != nullptr) {
    paint_text({x, middle(area)}, look.icon, {.size = body_size, .colour = ink});
    x += 22;
  }
  const std::string shown =
      look.icon_only ? "" : fitted(label, body_size, area.far_corner.x - 8 - x, primary);
  paint_text({x, middle(area)}, shown, {.size = body_size, .colour = ink, .bold = primary});
  if (shown != label) tooltip(label);
  return area.pressed;
}

bool icon_button(const char* glyph, std::string_view label, bool enabled, bool chosen) {
  return button(
      label,
      {.icon = glyph, .emphasis = Emphasis::quiet, .enabled = enabled, .chosen = chosen, .icon_only = true});
}

void help(std::string_view topic, std::string_view explanation) {
  const std::string label = concat("About ", topic);
  const Touch area =
      touch_area({.role = "button", .label = label, .value = std::string(explanation)}, {17, 17});
  paint_text({area.corner.x + 2, middle(area)}, icon::help,
             {.size = small_size, .colour = area.hovered ? theme().accent : theme().muted.faded(0.8)});
  if (area.hovered) show_tooltip(explanation);
  if (const Menu menu(label, area.pressed, 320); menu) text(explanation, {.size = 12.5F});
}

bool toggle(std::string_view label, bool& value) {
  const float room = ImGui::GetContentRegionAvail().x - 60;
  const std::string shown = fitted(label, body_size, room);
  const Touch area = touch_area({.role = "checkbox", .label = std::string(label), .chosen = value},
                                {38 + measure(shown, body_size), 22});
  value = value != area.pressed;
  const ImVec2 corner = area.corner + ImVec2(0, 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + ImVec2(30, 18),
                     packed(value ? theme().accent_fill : theme().muted.faded(0.45)), 9);
  list.AddCircleFilled(corner + ImVec2(value ? 21 : 9, 9), 7, IM_COL32_WHITE);
  paint_text({area.corner.x + 38, middle(area)}, shown, {.size = body_size, .colour = theme().ink});
  return area.pressed;
}

bool slider(std::string_view label, double& value, double low, double high, double step, float width) {
  constexpr float knob = 8;
  const Touch area =
      touch_area({.role = "slider", .label = std::string(label), .value = rounded_number(value)},
                 {chosen_width(width, 160), control_height});
  const float from = area.corner.x + knob;
  const float length = area.far_corner.x - knob - from;
  double wanted = value;
  if (area.held && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    this_frame().drag_claimed = true;
    wanted = low + step * std::round((high - low) * (ImGui::GetMousePos().x - from) / length / step);
  }
  if (ImGui::IsItemFocused()) {
    for (const auto& [key, sign] : {std::pair(ImGuiKey_LeftArrow, -1), {ImGuiKey_RightArrow, 1}}) {
      ImGui::SetKeyOwner(key, ImGui::GetItemID());
      if (ImGui::IsKeyPressed(key, ImGui::GetItemID(), ImGuiInputFlags_Repeat)) wanted += sign * step;
    }
  }
  const bool changed =
      wanted != value && std::exchange(value, std::round(1e9 * std::clamp(wanted, low, high)) / 1e9) != value;
  const float x =
      from + length * static_cast<float>(high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0);
  const float y = std::round(middle(area));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({from, y - 2}, {from + length, y + 2}, packed(theme().border), 2);
  list.AddRectFilled({from, y - 2}, {x, y + 2}, packed(theme().accent_fill), 2);
  list.AddCircleFilled({x, y}, knob, packed(theme().accent_fill));
  list.AddCircleFilled({x, y}, knob - (area.hovered ? 4 : 2.5F), IM_COL32_WHITE);
  return changed;
}

bool text_field(std::string_view label, std::string& value, std::string_view placeholder, float width) {
  static_cast<void>(font_for(placeholder, body_size));
  ImGui::PushFont(font_for(value, body_size));
  ImGui::PushID(label.data(), label.data() + label.size());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {9, (control_height - ImGui::GetFontSize()) / 2});
  ImGui::SetNextItemWidth(chosen_width(width, 160));
  const bool changed = ImGui::InputTextWithHint("", std::string(placeholder).c_str(), &value,
                                                ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleVar();
  ImGui::PopID();
  ImGui::PopFont();
  if (ImGui::IsItemActive())
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        packed(theme().accent), 6, 0, 1.5F);
  describe_item({.role = "textbox", .label = std::string(label), .value = value});
  return changed;
}

bool choice(std::string_view label, std::span<const std::string> options, std::size_t& chosen, float width) {
  const std::string current = chosen < options.size() ? options[chosen] : "";
  const float shown_width = chosen_width(width, measure(current, body_size) + 40);
  const Touch area = touch_area({.role = "combobox", .label = std::string(label), .value = current},
                                {shown_width, control_height});
  fill(area, theme().raised, area.hovered ? theme().muted : theme().border);
  paint_text({area.corner.x + 9, middle(area)}, fitted(current, body_size, shown_width - 36),
             {.size = body_size, .colour = theme().ink});
  paint_text({area.far_corner.x - 22, middle(area)}, icon::down,
             {.size = small_size, .colour = theme().muted});
  const std::size_t before = chosen;
  if (const Menu menu(label, area.pressed, std::max(shown_width, 220.0F)); menu) {
    for_visible_rows(options.size(), [&](std::size_t index) {
      if (menu.item(options[index], {.chosen = index == before, .role = "option"})) chosen = index;
    });
  }
  return chosen != before;
}

bool fold(std::string_view label, bool open_at_first) {
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(label.data(), label.data() + label.size()),
                                                     open_at_first);
  const Touch area = touch_area({.role = "button", .label = std::string(label), .chosen = open},
                                {ImGui::GetContentRegionAvail().x, 22});
  open = open != area.pressed;
  const TextStyle style = {
      .size = small_size, .colour = area.hovered ? theme().ink : theme().muted, .bold = true};
  paint_text({area.corner.x - 2, middle(area)}, open ? icon::down : icon::right, style);
  paint_text({area.corner.x + 16, middle(area)}, label, style);
  return open;
}

bool row(std::string_view label, const RowLook& look) {
  const Touch area = touch_area({.role = look.role,
                                 .label = std::string(label),
                                 .value = look.detail,
                                 .chosen = look.chosen,
                                 .disabled = !look.enabled},
                                {ImGui::GetContentRegionAvail().x, row_height});
  if (look.chosen) fill(area, theme().accent.faded(0.14));
  if (area.hovered) fill(area, theme().hover_wash());
  float x = area.corner.x + 8;
  if (look.swatch)
    ImGui::GetWindowDrawList()->AddCircleFilled({x + 6, middle(area)}, 6, packed(*look.swatch));
  if (look.icon != nullptr)
    paint_text({x, middle(area)}, look.icon, {.size = body_size, .colour = theme().muted});
  if (look.swatch || look.icon != nullptr) x += 22;
  const std::string detail = fitted(look.detail, small_size, (area.far_corner.x - x) / 2);
  const std::string shown =
      fitted(label, body_size, area.far_corner.x - x - measure(detail, small_size) - 16);
  paint_text({x, middle(area)}, shown,
             {.size = body_size, .colour = theme().ink.faded(look.enabled ? 1 : 0.42)});
  paint_text({area.far_corner.x - 8, middle(area)}, detail,
             {.size = small_size, .colour = theme().muted, .align = Align::right});
  if (shown != label) tooltip(label);
  return area.pressed;
}

float card_height(const CardLook& look) {
  const float inner = chosen_width(look.width, 240) - 28;
  const float footnote = text_height(look.footnote, {.size = 11, .width = inner});
  return 45 + text_height(look.body, {.size = 12.5F, .width = inner}) + (footnote > 0 ? footnote + 6 : 0);
}

bool card(std::string_view title, const CardLook& look) {
  const ImVec2 size(chosen_width(look.width, 240), look.height > 0 ? look.height : card_height(look));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::BeginGroup();
  const Touch area = touch_area({.role = "button",
                                 .label = std::string(title),
                                 .value = concat(look.body, ' ', look.footnote),
                                 .chosen = look.chosen,
                                 .disabled = !look.enabled},
                                size);
  fill(area, look.chosen ? theme().accent_wash() : theme().raised.faded(look.enabled ? 1 : 0),
       area.hovered || look.chosen ? theme().accent : theme().border, 9);
  const float inner = size.x - 28;
  paint_text(corner + ImVec2(14, 21), fitted(title, body_size, inner, true),
             {.size = body_size, .colour = look.enabled ? theme().ink : theme().muted, .bold = true});
  const std::size_t described = this_frame().items.size();
  ImGui::SetCursorScreenPos(corner + ImVec2(14, 33));
  text(look.body, {.size = 12.5F,
                   .colour = look.enabled ? mix(theme().ink, theme().muted, 0.55) : theme().muted,
                   .width = inner});
  const TextLook footnote = {.size = 11, .colour = theme().muted, .width = inner};
  ImGui::SetCursorScreenPos(corner + ImVec2(14, size.y - 11 - text_height(look.footnote, footnote)));
  text(look.footnote, footnote);
  this_frame().items.resize(described);  // The button has already said all this.
  ImGui::EndGroup();
  return area.pressed;
}

}  // namespace mesoscope::ui
