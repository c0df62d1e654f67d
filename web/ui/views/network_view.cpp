#include "ui/views/network_view.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "ui/kit/containers.hpp"

namespace mesoscope::ui {
namespace {

constexpr double most_network_scale = 2000;

void select_enclosed(Workspace& workspace, const Stage& stage, const Camera& camera,
                     std::span<const Point> outline, bool add) {
  const Box bounds = bounds_of(outline);
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < stage.positions.size(); ++node) {
    const Point pixel = camera.to_picture(stage.positions[node]);
    if (stage.style.sizes[node] > 0 && bounds.contains(pixel) && encloses(outline, pixel))
      nodes.push_back(node);
  }
  workspace.select(std::move(nodes), add);
}

/// The ends of the edge under the pointer, among those of a few nodes; empty if there is none.
std::vector<NodeId> edge_under(const Stage& stage, const Camera& camera, const Canvas& canvas,
                               std::span<const NodeId> nodes) {
  std::vector<NodeId> ends;
  float nearest = (canvas.slack + 2) * (canvas.slack + 2);
  for (const NodeId source : nodes) {
    for (const NodeId target : stage.graph().out.row(source)) {
      const Point a = camera.to_picture(stage.positions[source]);
      const Point b = camera.to_picture(stage.positions[target]);
      const float along = ((canvas.pointer.x - a.x) * (b.x - a.x) + (canvas.pointer.y - a.y) * (b.y - a.y)) /
                          (squared_distance(a, b) + 1e-6F);
      const float share = std::clamp(along, 0.0F, 1.0F);
      const float distance =
          squared_distance({a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)}, canvas.pointer);
      if (distance >= nearest) continue;
      nearest = distance;
      ends = {source, target};
    }
  }
  return ends;
}

/// Rings a node and picks out its edges.
void highlight(Scene& scene, Stage& stage, const Camera& camera, NodeId node, Colour colour) {
  const Point centre = camera.to_picture(stage.positions[node]);
  for (const Adjacency* rows : {&stage.graph().out, &stage.graph().in}) {
    if (rows->neighbours.empty()) continue;
    for (const NodeId other : rows->row(node).first(std::min(300U, rows->degree(node)))) {
      const Point end = camera.to_picture(stage.positions[other]);
      scene.line(centre, end, colour.faded(0.4), 1.3F);
      stage.style.colouring.draw_node(scene, other, end, stage.network().radius(other, camera), 1);
    }
  }
  const float radius = std::max(3.0F, stage.network().radius(node, camera));
  scene.circle(centre, radius + 3, colour);
  scene.circle(centre, radius + 1.2F, stage.style.paper.background);
  stage.style.colouring.draw_node(scene, node, centre, radius, 1);
}

void describe_labels(const Scene& scene, const Stage& stage, const Camera& camera, ImVec2 origin) {
  for (const Shape& shape : scene.shapes) {
    if (shape.kind != Shape::Kind::text) continue;
    const auto node = static_cast<NodeId>(shape.mark.index);
    const Point centre = camera.to_picture(stage.positions[node]);
    describe_area({.role = "button", .label = concat("Node ", stage.data().label(node))},
                  origin + ImVec2(centre.x - 3, centre.y - 3), origin + ImVec2(centre.x + 3, centre.y + 3));
  }
}

}  // namespace

std::string node_caption(const Stage& stage, NodeId node) {
  const Colouring& colouring = stage.style.colouring;
  std::string caption(stage.data().label(node));
  if (!colouring.groups.empty()) caption += concat('\n', colouring.name(colouring.groups[node]));
  if (stage.data().kind != DataKind::points)
    caption += concat(colouring.groups.empty() ? "\n" : ", ", counted(stage.graph().degree(node), "tie"));
  return caption;
}

void Viewpoint::follow(const Camera& overview, int layout) {
  const bool resized = camera.width != overview.width || camera.height != overview.height;
  if (std::exchange(layout_number, layout) != layout || (resized && camera == fitted)) camera = overview;
  camera.width = overview.width;
  camera.height = overview.height;
  fitted = overview;
}

void NetworkView::drag_nodes(Workspace& workspace, const Camera& camera) {
  Positions& positions = workspace.stage.positions;
  const Positions& before = *workspace.document().positions;
  const ImVec2 shift = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0) / static_cast<float>(camera.scale);
  const std::vector<NodeId>& selection = *workspace.selection();
  const bool together = selection.size() <= 5000 && std::ranges::binary_search(selection, *grabbed_);
  for (const NodeId node : together ? std::span(selection) : std::span<const NodeId>(&*grabbed_, 1)) {
    positions[node] = {before[node].x + shift.x, before[node].y + shift.y};
  }
}

void NetworkView::handle(Workspace& workspace, Stage& stage, const Canvas& canvas, const Camera& camera,
                         std::optional<NodeId> hovered) {
  const bool own_stage = &stage == &workspace.stage;
  if (tool == Tool::pencil) {
    if (canvas.clicked && !hovered)
      return workspace.edit({.kind = EditKind::add_node}, camera.to_plane(canvas.pointer));
    if (canvas.dropped && grabbed_ && hovered && hovered != grabbed_ &&
        !edge_weight(stage.graph(), *grabbed_, *hovered)) {
      return workspace.edit({.kind = EditKind::add_edge, .nodes = {*grabbed_, *hovered}});
    }
  } else if (tool == Tool::eraser && canvas.clicked) {
    if (hovered) {
      workspace.select({*hovered});
      return workspace.delete_selection();
    }
    std::vector<NodeId> ends = edge_under(stage, camera, canvas, stage.network().detail(camera).nodes);
    if (!ends.empty()) workspace.edit({.kind = EditKind::remove_edge, .nodes = std::move(ends)});
    return;
  } else if (!outline_.empty() && canvas.dropped) {
    return select_enclosed(workspace, stage, camera, outline_, canvas.adding);
  } else if (tool == Tool::pointer && own_stage && grabbed_ && canvas.dropped) {
    return workspace.keep_positions();
  }
  if (!canvas.clicked) return;
  if (hovered && ImGui::GetIO().MouseClickedLastCount[0] == 2 && !stage.style.colouring.groups.empty() &&
      own_stage) {
    return workspace.select_group(stage.style.colouring.groups[*hovered]);
  }
  if (hovered || !canvas.adding)
    workspace.select(hovered ? std::vector{*hovered} : std::vector<NodeId>(), canvas.adding);
}

void NetworkView::draw_tools(Workspace& workspace, Box area) {
  struct Entry {
    Tool tool;
    const char* glyph;
    const char* label;
    const char* advice;
  };
  constexpr std::array<Entry, 5> entries = {{
      {Tool::pointer, icon::pointer, "Select and move", ""},
      {Tool::box, icon::box, "Select with a box",
       "Drag a box around nodes. Hold Shift to add to the selection."},
      {Tool::lasso, icon::lasso, "Select with a lasso",
       "Draw a loop around nodes. Hold Shift to add to the selection."},
      {Tool::pencil, icon::pencil, "Draw nodes and edges",
       "Click to add a node. Drag from one node to another to add an edge."},
      {Tool::eraser, icon::eraser, "Erase nodes and edges", "Click a node or an edge to delete it."},
  }};
  const std::size_t count = workspace.data().kind == DataKind::network ? 5 : 3;
  if (static_cast<std::size_t>(tool) >= count) tool = Tool::pointer;
  ImGui::SetCursorScreenPos({area.left + 16, area.top + 12});
  hint(entries.at(static_cast<std::size_t>(tool)).advice);
  const Pane pane("tools",
                  {area.left + 12, area.bottom - 20 - control_height,
                   area.left + 18 + static_cast<float>(count) * (control_height + 2), area.bottom - 12},
                  {.background = theme().raised, .padding = {4, 4}, .scrolls = false, .floats = true});
  for (const Entry& entry : std::span(entries).first(count)) {
    if (icon_button(entry.glyph, entry.label, true, tool == entry.tool)) tool = entry.tool;
    ImGui::SameLine(0, 2);
  }
}

void NetworkView::draw(Workspace& workspace, Stage& stage, Viewpoint& viewpoint, Box area, bool with_tools) {
  viewpoint.follow(stage.network().overview(area.width(), area.height()), workspace.document().layout_number);
  Camera& camera = viewpoint.camera;
  const double least_scale = std::min(viewpoint.fitted.scale / 4, camera.scale);
  {
    const Canvas canvas(concat("The network, ", counted(stage.graph().node_count(), "node")), area);
    const NetworkPicture& picture = stage.network();
    if (grabbed_in_ != stage.graph_stamp || !(ImGui::IsMouseDown(ImGuiMouseButton_Left) || canvas.dropped))
      grabbed_.reset();
    if (canvas.began) {
      // In a haze of tiny dots a drag means to pan, wherever it starts.
      const bool can_grab = (tool == Tool::pencil || (tool == Tool::pointer && !canvas.adding)) &&
                            NetworkPicture::usual_radius(camera) >= 2.5F;
      grabbed_ = can_grab && &stage == &workspace.stage
                     ? picture.node_at(canvas.pointer, camera, canvas.slack - 2)
                     : std::nullopt;
      grabbed_in_ = stage.graph_stamp;
      outline_.clear();
    }
    const bool outlining =
        tool == Tool::box || tool == Tool::lasso || (tool == Tool::pointer && canvas.adding && !grabbed_);
    canvas.steer(camera, !grabbed_ && !outlining, least_scale, most_network_scale);
    if (canvas.dragging && outlining && tool != Tool::lasso) outline_ = canvas.dragged_box();
    if (canvas.dragging && tool == Tool::lasso) {
      if (outline_.empty()) outline_.push_back(canvas.press);
      if (squared_distance(outline_.back(), canvas.pointer) > 36) outline_.push_back(canvas.pointer);
    }
    const bool moving = canvas.dragging && grabbed_ && tool == Tool::pointer;
    if (moving) drag_nodes(workspace, camera);
    const bool pointing = (canvas.hovered || canvas.dropped) && (!canvas.dragging || tool == Tool::pencil);
    const std::optional<NodeId> hovered = moving     ? grabbed_
                                          : pointing ? picture.node_at(canvas.pointer, camera, canvas.slack)
                                                     : std::nullopt;

    const NetworkPicture::Detail detail = picture.detail(camera);
    Scene scene;
    if (detail.has_edges) {
      picture.draw_edges_of(scene, camera, detail.nodes);
    } else {
      overview_.draw(stage, camera,
                     detail.has_nodes ? Overview::Kind::edges : Overview::Kind::edges_and_nodes,
                     canvas.origin);
    }
    if (detail.has_nodes) picture.draw_nodes(scene, camera, detail.nodes);
    const std::vector<NodeId>& selection = *workspace.selection();
    if (selection.size() == 1 && stage.style.sizes[selection[0]] > 0)
      highlight(scene, stage, camera, selection[0], theme().accent);
    if (hovered)
      highlight(scene, stage, camera, *hovered, tool == Tool::eraser ? theme().danger : theme().ink);
    if (canvas.dragging && grabbed_ && tool == Tool::pencil)
      scene.line(camera.to_picture(stage.positions[*grabbed_]), canvas.pointer, theme().accent, 2);
    picture.draw_labels(scene, camera, selection);
    paint(scene, canvas.origin);
    if (canvas.dragging) canvas.shade(outline_);
    if (!canvas.dragging && &stage == &workspace.stage) describe_labels(scene, stage, camera, canvas.origin);
    if (hovered && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) show_tooltip(node_caption(stage, *hovered));
    handle(workspace, stage, canvas, camera, hovered);  // Last, since an edit replaces the picture.
  }
  if (!with_tools) return;
  draw_tools(workspace, area);
  if (zoom_buttons(area, camera, least_scale, most_network_scale)) camera = viewpoint.fitted;
}

}  // namespace mesoscope::ui
