#include "ui/views/views.hpp"

#include <array>
#include <utility>

#include "base/search.hpp"
#include "base/text.hpp"
#include "ui/kit/containers.hpp"

namespace mesoscope::ui {

void Views::search(Workspace& workspace, bool confirmed) {
  const Dataset& data = workspace.data();
  const std::string sought = search_key(search_);
  const bool labelled = data.find_attribute("label") != nullptr;
  std::vector<NodeId> partly;
  std::vector<NodeId> exactly;
  for (NodeId node = 0; !sought.empty() && node < data.node_count(); ++node) {
    const std::string name = search_key(data.label(node));
    if (name.find(sought) != std::string::npos || (labelled && data.node_ids[node] == search_))
      partly.push_back(node);
    if (name == sought) exactly.push_back(node);
  }
  workspace.select(confirmed && !exactly.empty() ? exactly : partly);
  if (!confirmed || sought.empty()) return;
  if (partly.empty()) return workspace.notify(concat("No node's name contains \"", search_, "\"."));
  if (!workspace.stage.has_positions()) return;
  Positions places;
  for (const NodeId node : *workspace.selection()) places.push_back(workspace.stage.positions[node]);
  viewpoint_.camera.fit(bounds_of(places), 80, std::max(viewpoint_.fitted.scale, 30.0));
}

void Views::draw_bar(Workspace& workspace, Box area) {
  const Pane pane("tabs", area, {.background = theme().canvas, .padding = {10, 7}, .scrolls = false});
  constexpr std::array<std::pair<const char*, const char*>, 5> tabs = {{{"Network", icon::network},
                                                                        {"Matrix", icon::matrix},
                                                                        {"Figures", icon::chart},
                                                                        {"Table", icon::table},
                                                                        {"Compare", icon::compare}}};
  const bool roomy = area.width() >= 800;
  const bool tight = area.width() < 590;
  for (std::size_t index = 0; index < tabs.size(); ++index) {
    if (static_cast<Tab>(index) == Tab::matrix && workspace.data().kind == DataKind::points) continue;
    const bool chosen = tab == static_cast<Tab>(index);
    if (button(tabs[index].first, {.icon = roomy || tight ? tabs[index].second : nullptr,
                                   .emphasis = Emphasis::quiet,
                                   .chosen = chosen,
                                   .icon_only = tight && !chosen,
                                   .role = "tab"})) {
      tab = static_cast<Tab>(index);
    }
    ImGui::SameLine(0, 2);
  }
  const ButtonLook look = {.icon = icon::settings, .icon_only = tight};
  const float search_width =
      std::clamp(ImGui::GetContentRegionAvail().x - button_width("Look", look) - 24, 60.0F, 190.0F);
  align_right(search_width + 8 + button_width("Look", look));
  if (std::exchange(focus_search, false)) ImGui::SetKeyboardFocusHere();
  if (text_field("Find a node", search_, "Find a node", search_width)) search(workspace, false);
  if (ImGui::IsItemDeactivated() &&
      (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter)))
    search(workspace, true);
  ImGui::SameLine();
  draw_look_menu(workspace, button("Look", look));
}

void Views::draw(Workspace& workspace, Box area) {
  if (const std::optional<Tab> wanted = std::exchange(workspace.wanted_tab, std::nullopt)) {
    tab = *wanted;
    const RunPointer run = workspace.document().run();
    figures.chosen_id.clear();
    table.chosen = run && !run->result->tables.empty() ? run->result->tables[0].name : "";
  }
  const float split = area.top + control_height + 14;
  draw_bar(workspace, {area.left, area.top, area.right, split});
  draw_view(workspace, {area.left, split + 1, area.right, area.bottom});
}

void Views::draw_view(Workspace& workspace, Box area, bool with_tools) {
  if (tab == Tab::matrix && workspace.data().kind == DataKind::points) tab = Tab::network;
  if (tab == Tab::figures) return figures.draw(workspace, area, with_tools);
  if (tab == Tab::table) return table.draw(workspace, area);
  if (tab == Tab::compare) return compare_.draw(workspace, area);
  const Pane pane("picture", area, {.background = theme().canvas, .padding = {0, 0}, .scrolls = false});
  if (tab == Tab::matrix) return matrix_.draw(workspace, area);
  if (workspace.stage.has_positions())
    return network.draw(workspace, workspace.stage, viewpoint_, area, with_tools);
  ImGui::SetCursorScreenPos({area.centre().x - 70, area.centre().y - 15});
  if (std::ranges::any_of(workspace.tasks.running(), [](const Task& task) { return !task.title.empty(); }))
    return hint("Working out a picture…");
  if (button("Lay out the network")) workspace.lay_out(LayoutKind::groups_apart);
}

bool Views::has_picture(const Workspace& workspace) const {
  if (tab == Tab::figures) return figures.figure(workspace) != nullptr;
  if (tab == Tab::compare) return !compare_.flows.panels.empty();
  return tab == Tab::matrix || (tab == Tab::network && workspace.stage.has_positions());
}

void Views::export_picture(Workspace& workspace, const std::string& ending) const {
  if (tab == Tab::network)
    return workspace.export_picture({.kind = PictureKind::network, .camera = viewpoint_.camera},
                                    "-network" + ending);
  if (tab == Tab::matrix)
    return workspace.export_picture({.kind = PictureKind::matrix, .camera = matrix_.viewpoint.camera},
                                    "-matrix" + ending);
  const Figure& figure = tab == Tab::compare ? compare_.flows : *figures.figure(workspace);
  workspace.export_picture({.kind = PictureKind::figure,
                            .camera = tab == Tab::compare ? compare_.size : figures.size,
                            .figure = figure},
                           concat('-', figure.id, ending));
}

}  // namespace mesoscope::ui
