#include "ui/views/figure_view.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"
#include "ui/kit/containers.hpp"
#include "ui/views/network_view.hpp"

namespace mesoscope::ui {
namespace {

std::optional<double> x_under(const Arrangement& arrangement, Point pointer) {
  for (const auto& [x, y] : arrangement.frames) {
    if (x.length() > 1 && bounds_of(std::array{Point{x.from, y.from}, Point{x.to, y.to}}).contains(pointer))
      return x.value_at(pointer.x);
  }
  return std::nullopt;
}

/// The node that a mark is, if it is just one.
std::optional<NodeId> node_of(const Figure& figure, MarkRef mark) {
  if (mark.series < 0 || mark.index < 0) return std::nullopt;
  const Series& series = figure.panels[mark.panel].series[mark.series];
  return series.nodes.empty() ? std::nullopt
                              : std::optional(series.nodes[mark.index / std::max(1U, series.cells.columns)]);
}

}  // namespace

std::optional<double> FigureCanvas::draw(Workspace& workspace, const Figure& figure, Box area) {
  const Stage& stage = workspace.stage;
  const Presentation shown{stage.run_colouring, stage.style.colouring, area.width(),
                           area.height(),       stage.style.paper,     stage.style.selected};
  const Scene& scene = arrangement_.scene;
  if (figure_ != &figure || colour_stamp_ != stage.colour_stamp ||
      selection_stamp_ != stage.selection_stamp || scene.width != area.width() ||
      scene.height != area.height()) {
    arrangement_ = arrange(figure, shown);
    std::tie(figure_, colour_stamp_, selection_stamp_) =
        std::tuple(&figure, stage.colour_stamp, stage.selection_stamp);
  }
  const Canvas canvas(concat(figure.title, ". ", figure.caption), area);
  paint(scene, canvas.origin);
  if (canvas.dragging) canvas.shade(canvas.dragged_box());
  if (canvas.dropped) {
    const Box box = bounds_of(canvas.dragged_box());
    std::vector<NodeId> nodes;
    for (const Shape& shape : scene.shapes) {
      if (const auto node = node_of(figure, shape.mark); node && box.contains(scene.points_of(shape)[0]))
        nodes.push_back(*node);
    }
    workspace.select(std::move(nodes), canvas.adding);
  }
  if (!canvas.hovered || canvas.dragging) return std::nullopt;

  const MarkRef mark = scene.mark_at(canvas.pointer);
  const std::optional<double> x =
      figure.control.empty() ? std::nullopt : x_under(arrangement_, canvas.pointer);
  const std::optional<NodeId> node = node_of(figure, mark);
  std::string caption =
      concat(node ? concat(stage.data().label(*node), '\n') : "", describe_mark(figure, mark, shown));
  if (x) caption += concat(caption.empty() ? "" : "\n", "Click to run again with this ", figure.control, '.');
  show_tooltip(caption);
  if (x || mark.index >= 0) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (canvas.clicked && !x) workspace.select(nodes_of_mark(figure, mark, shown), canvas.adding);
  return canvas.clicked ? x : std::nullopt;
}

void apply_control(Workspace& workspace, const Figure& figure, double value) {
  Request request = workspace.document().run()->result->request;
  if (request.method.empty()) return;
  for (const Parameter& parameter : find_method(request.method).parameters) {
    if (parameter.name != figure.control) continue;
    value = parameter.type == Parameter::Type::whole ? std::round(value)
                                                     : parse_number(rounded_number(value, 3)).value_or(value);
    set_setting(request.settings, parameter.name,
                std::clamp(value, parameter.range.low, parameter.range.high));
    workspace.on_control
        ? workspace.on_control(parameter.name,
                               std::get<double>(find_setting(request.settings, parameter.name)))
        : workspace.run(request);
  }
}

const Figure* FigureView::figure(const Workspace& workspace) const {
  const RunPointer run = workspace.document().run();
  if (!run || run->result->figures.empty()) return nullptr;
  const std::vector<Figure>& figures = run->result->figures;
  const auto found = std::ranges::find(figures, chosen_id, &Figure::id);
  return found == figures.end() ? figures.data() : &*found;
}

void FigureView::draw(Workspace& workspace, Box area, bool with_list) {
  const RunPointer run = workspace.document().run();
  const Figure* shown = figure(workspace);
  const Pane pane("figures", area, {.background = theme().canvas, .padding = {14, 12}, .scrolls = false});
  if (shown == nullptr)
    return hint(
        "This run has no figures of its own. The block models and the spectral methods have several each.");
  const std::vector<Figure>& figures = run->result->figures;
  for (std::size_t index = 0; with_list && figures.size() > 1 && index < figures.size(); ++index) {
    const Figure& each = figures[index];
    if (index > 0) flow(button_width(each.title));
    ImGui::PushID(static_cast<int>(index));
    if (button(each.title, {.chosen = &each == shown, .role = "tab"})) chosen_id = each.id;
    ImGui::PopID();
  }
  const Box rest = remaining_area();
  size = {.width = rest.width(), .height = rest.height()};
  if (const std::optional<double> value = canvas_.draw(workspace, *shown, rest))
    apply_control(workspace, *shown, *value);
}

}  // namespace mesoscope::ui
