#pragma once

#include "ui/views/network_view.hpp"

namespace mesoscope::ui {

/// The adjacency matrix sorted by group. A click selects a block's groups, and Shift with a drag a range of
/// rows.
class MatrixView {
 public:
  void draw(Workspace& workspace, Box area);

  Viewpoint viewpoint;

 private:
  Overview overview_;
};

}  // namespace mesoscope::ui
