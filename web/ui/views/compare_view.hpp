#pragma once

#include "ui/views/figure_view.hpp"
#include "ui/views/network_view.hpp"

namespace mesoscope::ui {

/// The current run beside another: both networks, their agreement, and how their groups flow into each other.
class CompareView {
 public:
  void draw(Workspace& workspace, Box area);

  Figure flows;
  Camera size;  ///< Of the figure as it was last drawn.

 private:
  void compare(const RunPointer& first, const RunPointer& second);

  std::weak_ptr<const Result> wanted_;
  RunPointer first_, second_;
  RunPointer recoloured_;  ///< The second, in the first's colours.
  std::string agreement_;
  std::vector<NodeId> differing_;
  Stage other_;
  Viewpoint viewpoint_;
  NetworkView left_, right_;
  FigureCanvas flows_canvas_;
};

}  // namespace mesoscope::ui
