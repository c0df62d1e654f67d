#include "ui/kit/theme.hpp"

namespace mesoscope::ui {
namespace {

constexpr Theme light_theme = {false,         rgb(0xffffff), rgb(0xf5f6f8), rgb(0xffffff),
                               rgb(0xdadfe6), rgb(0x1d2430), rgb(0x5c6778), rgb(0x2155d0),
                               rgb(0x2b5fd9), rgb(0x13774f), rgb(0xbe2f2a)};
constexpr Theme dark_theme = {true,          rgb(0x14171c), rgb(0x1b1f26), rgb(0x252a33),
                              rgb(0x363d4a), rgb(0xe6e9ee), rgb(0x9da7b5), rgb(0x86b0ff),
                              rgb(0x3a6ce0), rgb(0x5ecf9d), rgb(0xff8f87)};
const Theme* current_theme = &light_theme;

}  // namespace

const Theme& theme() { return *current_theme; }

void set_theme(bool dark) {
  const Theme& chosen = *(current_theme = dark ? &dark_theme : &light_theme);
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {16, 14};
  style.FramePadding = {9, 7};
  style.ItemSpacing = {8, 8};
  style.CellPadding = {10, 5};
  style.WindowRounding = style.PopupRounding = 10;
  style.FrameRounding = 6;
  style.FrameBorderSize = style.PopupBorderSize = style.WindowBorderSize = 1;
  style.ScrollbarSize = 11;
  style.DisplaySafeAreaPadding = {8, 8};
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(colour));
  };
  paint({ImGuiCol_Text}, chosen.ink);
  paint({ImGuiCol_TextDisabled}, chosen.muted.faded(0.85));
  paint({ImGuiCol_WindowBg, ImGuiCol_TableHeaderBg}, chosen.panel);
  paint({ImGuiCol_PopupBg}, dark ? mix(chosen.panel, chosen.raised, 0.5) : chosen.raised);
  paint({ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, chosen.raised);
  paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong}, chosen.border);
  paint({ImGuiCol_TableBorderLight}, chosen.border.faded(0.55));
  paint({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_NavWindowingDimBg},
        chosen.panel.faded(0));
  paint({ImGuiCol_ScrollbarGrab}, chosen.muted.faded(0.35));
  paint({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, chosen.muted.faded(0.7));
  paint({ImGuiCol_NavHighlight, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive}, chosen.accent);
  paint({ImGuiCol_TextSelectedBg}, chosen.accent.faded(0.3));
  paint({ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive}, chosen.hover_wash());
  paint({ImGuiCol_Header}, chosen.accent_wash());
  paint({ImGuiCol_ModalWindowDimBg}, rgb(0x0b0e13).faded(dark ? 0.6 : 0.35));
}

}  // namespace mesoscope::ui
