#include "assets/assets.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "ui/kit/containers.hpp"
#include "ui/panes/panes.hpp"
#include "ui/state/samples.hpp"

namespace mesoscope::ui {

void draw_about(bool& open) {
  const Dialog dialog("Help", open, 560);
  if (!dialog) return;
  text(concat("Mesoscope ", version(),
              " finds groups in networks. It is free software under the MIT licence, and it asks the network "
              "for nothing."));
  divider();
  heading("In a picture");
  fact("Pan", "Drag, or the arrow keys");
  fact("Zoom", "Wheel, pinch, or + and −");
  fact("Select a node, or its whole group", "Click, or double-click");
  fact("Select several", "Shift with a click or a drag");
  divider();
  heading("Keys (Cmd on a Mac)");
  fact("Open, save", "Ctrl+O, Ctrl+S");
  fact("Undo, redo", "Ctrl+Z, Ctrl+Shift+Z");
  fact("Find a node, select all, select none", "Ctrl+F, Ctrl+A, Esc");
  fact("Copy the selected nodes, paste a table", "Ctrl+C, Ctrl+V");
  fact("Delete the selected nodes", "Delete");
  fact("Move between controls, press one", "Tab, Enter");
  divider();
  if (fold("Credits and terms of the samples")) {
    for (const Sample& sample : samples())
      hint(concat(sample.title, ": ", sample.credit, ". ", sample.licence, '.'));
  }
  if (fold("Licences")) hint(find_asset("notices.txt"));
}

}  // namespace mesoscope::ui
