#include "ui/kit/containers.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace mesoscope::ui {

Pane::Pane(const char* name, Box area, const Look& look) {
  ImGui::SetCursorScreenPos({area.left, area.top});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(look.background));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, look.padding);
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, look.floats ? 9 : 0);
  ImGuiWindowFlags flags = ImGuiWindowFlags_NavFlattened;
  if (!look.scrolls) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  if (look.scrolls_sideways) flags |= ImGuiWindowFlags_HorizontalScrollbar;
  ImGui::BeginChild(name, ImMax({area.width(), area.height()}, {1, 1}),
                    ImGuiChildFlags_AlwaysUseWindowPadding | (look.floats ? ImGuiChildFlags_Border : 0),
                    flags);
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor();
}

Pane::~Pane() { ImGui::EndChild(); }

Menu::Menu(std::string_view name, bool open_now, float width) {
  const ImGuiID id = ImHashStr("menu", 0, ImGui::GetID(name.data(), name.data() + name.size()));
  if (open_now) ImGui::OpenPopupEx(id);
  open_ = ImGui::IsPopupOpen(id, ImGuiPopupFlags_None);
  if (!open_) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float above = ImGui::GetItemRectMin().y - 4;
  const float below = ImGui::GetItemRectMax().y + 4;
  const bool upwards = screen.y - below < 280 && above > screen.y - below;
  ImGui::SetNextWindowPos(
      {std::max(8.0F, std::min(ImGui::GetItemRectMin().x, screen.x - width - 8)), upwards ? above : below},
      ImGuiCond_Always, {0, upwards ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, (upwards ? above : screen.y - below) - 8});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 10});
  open_ = ImGui::BeginPopupEx(
      id, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
}

Menu::~Menu() {
  if (open_) ImGui::EndPopup();
}

bool Menu::item(std::string_view label, RowLook look) const {
  if (std::string_view(look.role) == "button") look.role = "menuitem";
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 1});
  const bool chosen = row(label, look);
  ImGui::PopStyleVar();
  if (chosen) ImGui::CloseCurrentPopup();
  return chosen;
}

Dialog::Dialog(const char* title, bool& open, float width, float height) : open_(open), shown_(false) {
  if (open && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  if (!ImGui::IsPopupOpen(title)) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 most = ImMin({width, height > 0 ? height : FLT_MAX}, screen - ImVec2(32, 32));
  ImGui::SetNextWindowPos(ImFloor(screen / 2), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({most.x, height > 0 ? most.y : 0}, most);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {22, 18});
  shown_ = ImGui::BeginPopupModal(
      title, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
  if (!shown_) return;
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.DimBgRatio = 1;  // Fading in would need frames of its own.
  const bool busy =
      context.ActiveIdPreviousFrame != 0 || context.OpenPopupStack.Size > context.BeginPopupStack.Size;
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
  text(title, {.size = 17, .bold = true});
  align_right(control_height);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
  if (icon_button(icon::close, "Close") || (!busy && ImGui::IsKeyPressed(ImGuiKey_Escape, false)))
    open = false;
}

Dialog::~Dialog() {
  if (!shown_) return;
  if (!open_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

Box remaining_area() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::GetContentRegionAvail();
  return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

void for_visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 1});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count), row_height + 1);
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      ImGui::PushID(index);
      draw(index);
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
}

std::optional<std::size_t> card_grid(std::span<const std::string> titles, std::vector<CardLook> looks,
                                     float least_width) {
  constexpr float spacing = 10;
  const float room = ImGui::GetContentRegionAvail().x + spacing;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, room / (least_width + spacing)));
  for (CardLook& look : looks) look.width = std::floor(room / static_cast<float>(columns)) - spacing;
  std::optional<std::size_t> chosen;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {spacing, spacing});
  for (std::size_t first = 0; first < looks.size(); first += columns) {
    const std::size_t last = std::min(first + columns, looks.size());
    float height = 0;
    for (std::size_t index = first; index < last; ++index)
      height = std::max(height, card_height(looks[index]));
    for (std::size_t index = first; index < last; ++index) {
      if (index > first) ImGui::SameLine();
      looks[index].height = height;
      ImGui::PushID(static_cast<int>(index));
      if (card(titles[index], looks[index])) chosen = index;
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
  return chosen;
}

void scroll_by_touch() {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  if (context.IO.MouseSource != ImGuiMouseSource_TouchScreen || this_frame().drag_claimed ||
      !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 8))
    return;
  ImGuiWindow* window = context.HoveredWindow;
  while (window != nullptr && window->ScrollMax.x == 0 && window->ScrollMax.y == 0)
    window = window->ParentWindow;
  if (window == nullptr || context.ActiveId == ImGui::GetWindowScrollbarID(window, ImGuiAxis_Y)) return;
  ImGui::ClearActiveID();
  ImGui::SetScrollX(window, window->Scroll.x - context.IO.MouseDelta.x);
  ImGui::SetScrollY(window, window->Scroll.y - context.IO.MouseDelta.y);
}

}  // namespace mesoscope::ui
