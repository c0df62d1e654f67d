#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

/// What a frame leaves behind besides its picture: when the next is due, and what it showed.
namespace mesoscope::ui {

/// Nothing is drawn while nothing happens, so whatever changes by itself asks for its next frame.
void redraw_in(double seconds);

/// A control or a text that is on screen. The page mirrors these in HTML for screen readers.
struct Described {
  std::string role;  ///< As in ARIA: button, checkbox, tab, textbox, heading; or "text".
  std::string label;
  std::string value;
  ImVec2 corner, size;
  bool chosen = false;
  bool disabled = false;
  bool focused = false;
  bool operator==(const Described& other) const;
};
/// Records the last item, or an area of the current window, unless it is out of view or behind a dialog.
void describe_item(Described item);
void describe_area(Described item, ImVec2 corner, ImVec2 far_corner);

struct FrameRecord {
  double next_due = -1;  ///< In seconds from now; negative if no frame is needed.
  std::vector<Described> items;
  float pinch = 1;            ///< By how much fingers have spread since the last frame.
  bool drag_claimed = false;  ///< A finger that drags is moving something, and not scrolling.
};
[[nodiscard]] FrameRecord& this_frame();

}  // namespace mesoscope::ui
