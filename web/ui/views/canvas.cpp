#include "ui/views/canvas.hpp"

#include <imgui_internal.h>

#include <cmath>

#include "ui/kit/containers.hpp"

namespace mesoscope::ui {

Canvas::Canvas(std::string_view label, Box area)
    : origin(area.left, area.top), width(area.width()), height(area.height()) {
  const ImGuiIO& input = ImGui::GetIO();
  ImGui::SetCursorScreenPos(origin);
  const Touch touch = touch_area({.role = "img", .label = std::string(label)}, {width, height});
  if (touch.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Arrow);
  pointer = {input.MousePos.x - origin.x, input.MousePos.y - origin.y};
  press = {input.MouseClickedPos[0].x - origin.x, input.MouseClickedPos[0].y - origin.y};
  slack = input.MouseSource == ImGuiMouseSource_TouchScreen ? 10 : 4;
  const bool moved = input.MouseDragMaxDistanceSqr[0] > slack * slack;
  const bool released = ImGui::IsItemDeactivated() && input.MouseReleased[0];
  hovered = touch.hovered && ImGui::IsMousePosValid();
  focused = ImGui::IsItemFocused();
  began = ImGui::IsItemActivated() && input.MouseClicked[0];
  dragging = touch.held && input.MouseDown[0] && moved;
  clicked = released && !moved;
  dropped = released && moved;
  adding = input.KeyShift || input.KeyCtrl || input.KeySuper;
  this_frame().drag_claimed |= touch.held;
  if (hovered) ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  for (const ImGuiKey key : {ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow}) {
    if (focused) ImGui::SetKeyOwner(key, ImGui::GetItemID());
  }
  ImGui::PushClipRect(origin, origin + ImVec2(width, height), true);
}

Canvas::~Canvas() { ImGui::PopClipRect(); }

bool Canvas::steer(Camera& camera, bool pans, double least_scale, double most_scale) const {
  const ImGuiIO& input = ImGui::GetIO();
  const Camera before = camera;
  ImVec2 shift = dragging && pans ? input.MouseDelta : ImVec2();
  double zoom = 1;
  if (hovered || dragging) {
    zoom = this_frame().pinch * std::pow(1.2, input.MouseWheel);
    shift += ImVec2(60 * input.MouseWheelH, 0);
  }
  if (focused && !adding) {
    const auto sign = [](ImGuiKey up, ImGuiKey down) {
      return (ImGui::IsKeyPressed(up) ? 1.0F : 0) - (ImGui::IsKeyPressed(down) ? 1.0F : 0);
    };
    shift +=
        ImVec2(sign(ImGuiKey_LeftArrow, ImGuiKey_RightArrow), sign(ImGuiKey_UpArrow, ImGuiKey_DownArrow)) *
        50;
    zoom *= std::pow(
        1.3, sign(ImGuiKey_Equal, ImGuiKey_Minus) + sign(ImGuiKey_KeypadAdd, ImGuiKey_KeypadSubtract));
  }
  camera.x -= shift.x / camera.scale;
  camera.y -= shift.y / camera.scale;
  if (zoom != 1)
    camera.zoom_to(std::clamp(camera.scale * zoom, least_scale, most_scale),
                   hovered ? pointer : Point{width / 2, height / 2});
  if (dragging && pans) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  return camera != before;
}

void Canvas::shade(std::span<const Point> outline) const {
  if (outline.size() < 2) return;
  Scene scene;
  std::vector<Point> closed(outline.begin(), outline.end());
  closed.push_back(outline[0]);
  if (outline.size() == 4) scene.rectangle(bounds_of(outline), theme().accent.faded(0.1));
  scene.dashed_line(closed, theme().accent, 1.5F);
  paint(scene, origin);
}

std::vector<Point> Canvas::dragged_box() const {
  return {press, {pointer.x, press.y}, pointer, {press.x, pointer.y}};
}

bool encloses(std::span<const Point> outline, Point point) {
  bool inside = false;
  for (std::size_t at = 0; at < outline.size(); ++at) {
    const Point a = outline[at];
    const Point b = outline[(at + 1) % outline.size()];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
      inside = !inside;
  }
  return inside;
}

bool zoom_buttons(Box area, Camera& camera, double least_scale, double most_scale) {
  constexpr float width = 3 * control_height + 12;
  const Pane pane(
      "zoom", {area.right - 12 - width, area.bottom - 20 - control_height, area.right - 12, area.bottom - 12},
      {.background = theme().raised, .padding = {4, 4}, .scrolls = false, .floats = true});
  for (const bool in : {false, true}) {
    if (icon_button(in ? icon::plus : icon::minus, in ? "Zoom in" : "Zoom out")) {
      camera.scale = std::clamp(camera.scale * (in ? 1.5 : 1 / 1.5), least_scale, most_scale);
    }
    ImGui::SameLine(0, 2);
  }
  return icon_button(icon::fit, "Fit to the window");
}

}  // namespace mesoscope::ui
