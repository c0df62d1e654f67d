#pragma once

#include "ui/state/workspace.hpp"
#include "ui/views/canvas.hpp"
#include "ui/views/overview.hpp"

namespace mesoscope::ui {

/// A camera that fits the picture until the user moves it.
struct Viewpoint {
  Camera camera;
  Camera fitted;
  int layout_number = -1;

  /// `overview` is the camera that shows everything in the present size of the picture.
  void follow(const Camera& overview, int layout);
};

/// The network, and the tools that select, move and draw in it.
class NetworkView {
 public:
  enum class Tool { pointer, box, lasso, pencil, eraser };

  /// `stage` is the workspace's own, or another of the same data. Without tools it only selects and moves.
  void draw(Workspace& workspace, Stage& stage, Viewpoint& viewpoint, Box area, bool with_tools);

  Tool tool = Tool::pointer;

 private:
  void handle(Workspace& workspace, Stage& stage, const Canvas& canvas, const Camera& camera,
              std::optional<NodeId> hovered);
  void drag_nodes(Workspace& workspace, const Camera& camera);
  void draw_tools(Workspace& workspace, Box area);

  Overview overview_;
  std::optional<NodeId> grabbed_;
  int grabbed_in_ = 0;  ///< The graph's stamp at the time.
  std::vector<Point> outline_;
};

/// A node's name and group, for a tooltip.
[[nodiscard]] std::string node_caption(const Stage& stage, NodeId node);

}  // namespace mesoscope::ui
