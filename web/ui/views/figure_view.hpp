#pragma once

#include "figure/arrange.hpp"
#include "ui/state/workspace.hpp"

namespace mesoscope::ui {

/// One figure, whose marks take part in the selection.
class FigureCanvas {
 public:
  /// The figure must be a new object, or the stage's colours new, for it to be laid out again.
  /// Returns the value of x that was clicked, if the figure has a control.
  std::optional<double> draw(Workspace& workspace, const Figure& figure, Box area);
  void invalidate() { figure_ = nullptr; }

 private:
  Arrangement arrangement_;
  const Figure* figure_ = nullptr;
  int colour_stamp_ = 0, selection_stamp_ = 0;
};

/// The figures of the current run, one at a time.
class FigureView {
 public:
  void draw(Workspace& workspace, Box area, bool with_list);
  /// Null if the run has none.
  [[nodiscard]] const Figure* figure(const Workspace& workspace) const;

  std::string chosen_id;
  Camera size;  ///< Of the picture as it was last drawn.

 private:
  FigureCanvas canvas_;
};

/// Runs the current method again with the parameter that a figure controls set to a clicked value.
void apply_control(Workspace& workspace, const Figure& figure, double value);

}  // namespace mesoscope::ui
