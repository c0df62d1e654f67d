#pragma once

#include <functional>

#include "ui/kit/widgets.hpp"

/// What holds controls. Each is open for as long as it lives.
namespace mesoscope::ui {

/// A part of the frame with its own background, and a scroll bar if it needs one.
class Pane {
 public:
  struct Look {
    Colour background = theme().panel;
    ImVec2 padding = {16, 14};
    bool scrolls = true;
    bool floats = false;  ///< Over a picture, with a rounded outline.
    bool scrolls_sideways = false;
  };
  /// `area` is in pixels of the screen.
  Pane(const char* name, Box area, const Look& look);
  ~Pane();
  Pane(const Pane&) = delete;
};

/// Drops down from the last item.
class Menu {
 public:
  Menu(std::string_view name, bool open_now, float width = 240);
  ~Menu();
  Menu(const Menu&) = delete;
  explicit operator bool() const { return open_; }
  /// A line that closes the menu when it is chosen.
  bool item(std::string_view label, RowLook look = {}) const;

 private:
  bool open_;
};

/// In the middle of the window, over all else. Escape and its cross clear `open`.
class Dialog {
 public:
  /// With no height it fits its content.
  Dialog(const char* title, bool& open, float width, float height = 0);
  ~Dialog();
  Dialog(const Dialog&) = delete;
  explicit operator bool() const { return shown_; }

 private:
  bool& open_;
  bool shown_;
};

/// What is left of the current window, in pixels of the screen.
[[nodiscard]] Box remaining_area();
/// Calls `draw` for just those of many `row`s that are in view.
void for_visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw);
/// Lays out cards in as many columns as fit, each line as high as its highest. Returns the one chosen.
std::optional<std::size_t> card_grid(std::span<const std::string> titles, std::vector<CardLook> looks,
                                     float least_width);
/// Lets a finger scroll whatever it drags. Call once a frame, after the controls.
void scroll_by_touch();

}  // namespace mesoscope::ui
