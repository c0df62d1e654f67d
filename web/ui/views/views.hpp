#pragma once

#include "ui/views/compare_view.hpp"
#include "ui/views/matrix_view.hpp"
#include "ui/views/table_view.hpp"

namespace mesoscope::ui {

/// The middle of the window: the tabs, the search box, the menu of looks, and the view that is chosen.
class Views {
 public:
  void draw(Workspace& workspace, Box area);
  /// The chosen view alone, without the bar.
  void draw_view(Workspace& workspace, Box area, bool with_tools = true);
  /// Whether the chosen view is a picture that `export_picture` can write.
  [[nodiscard]] bool has_picture(const Workspace& workspace) const;
  /// `ending` is ".svg" or ".png".
  void export_picture(Workspace& workspace, const std::string& ending) const;

  Tab tab = Tab::network;
  bool focus_search = false;
  NetworkView network;
  FigureView figures;
  TableView table;

 private:
  void draw_bar(Workspace& workspace, Box area);
  void search(Workspace& workspace, bool confirmed);

  Viewpoint viewpoint_;
  MatrixView matrix_;
  CompareView compare_;
  std::string search_;
};

/// The menu that colours, sizes and lays out the nodes.
void draw_look_menu(Workspace& workspace, bool open_now);

}  // namespace mesoscope::ui
