#include "ui/kit/frame.hpp"

#include <imgui_internal.h>

#include <tuple>

namespace mesoscope::ui {

FrameRecord& this_frame() {
  static FrameRecord record;
  return record;
}

void redraw_in(double seconds) {
  double& due = this_frame().next_due;
  if (due < 0 || seconds < due) due = seconds > 0 ? seconds : 0;
}

bool Described::operator==(const Described& other) const {
  const auto parts = [](const Described& item) {
    return std::tie(item.role, item.label, item.value, item.corner.x, item.corner.y, item.size.x, item.size.y,
                    item.chosen, item.disabled, item.focused);
  };
  return parts(*this) == parts(other);
}

void describe_item(Described item) {
  item.focused = ImGui::IsItemFocused() && ImGui::GetIO().NavVisible;
  describe_area(std::move(item), ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void describe_area(Described item, ImVec2 corner, ImVec2 far_corner) {
  ImGuiWindow* window = ImGui::GetCurrentWindowRead();
  ImGuiWindow* dialog = ImGui::GetTopMostPopupModal();
  if (window->Hidden || item.label.empty() ||
      (dialog != nullptr && !ImGui::IsWindowWithinBeginStackOf(window, dialog)))
    return;
  ImRect area(corner, far_corner);
  if (!area.Overlaps(window->ClipRect)) return;
  area.ClipWithFull(window->ClipRect);
  item.corner = area.Min;
  item.size = area.GetSize();
  this_frame().items.push_back(std::move(item));
}

}  // namespace mesoscope::ui
