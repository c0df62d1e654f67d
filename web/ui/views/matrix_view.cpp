#include "ui/views/matrix_view.hpp"

#include <array>

#include "base/text.hpp"

namespace mesoscope::ui {
namespace {

constexpr double most_matrix_scale = 28;

void select_block(Workspace& workspace, std::optional<NodeId> row_node, std::optional<NodeId> column_node,
                  bool add) {
  const Partition& groups = workspace.stage.style.colouring.groups;
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < groups.size(); ++node) {
    if ((row_node && groups[node] == groups[*row_node]) ||
        (column_node && groups[node] == groups[*column_node]))
      nodes.push_back(node);
  }
  workspace.select(std::move(nodes), add);
}

std::string cell_caption(const Stage& stage, NodeId row_node, NodeId column_node, bool single_cells) {
  const Colouring& colouring = stage.style.colouring;
  const char* joint = stage.graph().directed ? " to " : " and ";
  std::string caption;
  if (single_cells) {
    const std::optional<double> weight = edge_weight(stage.graph(), row_node, column_node);
    caption = concat(stage.data().label(row_node), joint, stage.data().label(column_node), ": ",
                     !weight                    ? "no edge"
                     : stage.graph().weighted() ? concat("weight ", *weight)
                                                : "an edge",
                     '\n');
  }
  if (colouring.groups.empty()) return caption;
  const std::string first = colouring.name(colouring.groups[row_node]);
  const bool inside = colouring.groups[row_node] == colouring.groups[column_node];
  return caption +
         (inside ? "Inside " + first : concat(first, joint, colouring.name(colouring.groups[column_node])));
}

}  // namespace

void MatrixView::draw(Workspace& workspace, Box area) {
  Stage& stage = workspace.stage;
  const MatrixPicture& picture = stage.matrix();
  viewpoint.follow(picture.overview(area.width(), area.height()),
                   static_cast<int>(stage.graph().node_count()));
  Camera& camera = viewpoint.camera;
  const double least_scale = viewpoint.fitted.scale / 2;
  {
    const Canvas canvas("The adjacency matrix, sorted by group", area);
    canvas.steer(camera, !canvas.adding, least_scale, most_matrix_scale);
    Scene scene;
    if (stage.graph().edge_count + stage.graph().node_count() <= 5000) {
      picture.draw_cells(scene, camera);
    } else {
      overview_.draw(stage, camera, Overview::Kind::cells, canvas.origin);
    }
    picture.draw_frame(scene, camera);
    paint(scene, canvas.origin);

    const Point cell = camera.to_plane(canvas.pointer);
    const std::optional<NodeId> row_node = picture.node_at(cell.y);
    const std::optional<NodeId> column_node = picture.node_at(cell.x);
    if (canvas.dragging && canvas.adding) canvas.shade(canvas.dragged_box());
    if (canvas.hovered && !canvas.dragging && row_node && column_node)
      show_tooltip(cell_caption(stage, *row_node, *column_node, camera.scale >= 3));
    if (canvas.clicked) select_block(workspace, row_node, column_node, canvas.adding);
    if (canvas.dropped && canvas.adding) {
      const Box box = bounds_of(std::array{cell, camera.to_plane(canvas.press)});
      std::vector<NodeId> nodes;
      for (NodeId node = 0; node < picture.ranks().size(); ++node) {
        const float middle = static_cast<float>(picture.ranks()[node]) + 0.5F;
        if (box.contains({middle, box.top}) || box.contains({box.left, middle})) nodes.push_back(node);
      }
      workspace.select(std::move(nodes));
    }
  }
  if (zoom_buttons(area, camera, least_scale, most_matrix_scale)) camera = viewpoint.fitted;
}

}  // namespace mesoscope::ui
