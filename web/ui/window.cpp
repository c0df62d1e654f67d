#include "ui/window.hpp"

#include <array>
#include <cmath>

#include <numeric>
#include <utility>

#include "ui/kit/containers.hpp"

namespace mesoscope::ui {
namespace {

constexpr float bar_height = 51;

/// Two groups of dots.
void draw_logo(ImVec2 centre) {
  constexpr std::array<Point, 6> dots = {{{-9, -6}, {-9, 3}, {-2, -2}, {4, 3}, {10, -3}, {10, 8}}};
  Scene scene;
  for (const auto& [from, to] : {std::pair(0, 1), {1, 2}, {0, 2}, {2, 3}, {3, 4}, {4, 5}, {3, 5}})
    scene.line(dots[from], dots[to], theme().muted, 1.2F);
  for (std::size_t dot = 0; dot < dots.size(); ++dot)
    scene.circle(dots[dot], 3.1F, palette_colour(dot < 3 ? 0 : 1));
  paint(scene, centre);
}

}  // namespace

void App::Window::leave(std::function<void()> action) {
  if (!keeper.storage_failed() || !keeper.has_unsaved_work()) return action();
  when_leaving_ = std::move(action);
}

void App::Window::go_home() {
  keeper.flush();
  keeper.forget_open_work();
  classroom.close();
  workspace.close();
}

void App::Window::draw_top_bar(Box area) {
  const Pane pane("top", area, {.padding = {12, 10}, .scrolls = false});
  const Touch home =
      touch_area({.role = "button", .label = "Mesoscope: first screen"}, {132, control_height});
  if (home.hovered)
    ImGui::GetWindowDrawList()->AddRectFilled(home.corner, home.far_corner, packed(theme().hover_wash()), 6);
  tooltip("Back to the first screen");
  draw_logo(home.corner + ImVec2(19, 15));
  paint_text(home.corner + ImVec2(40, 16), "Mesoscope", {.size = 15.5F, .colour = theme().ink, .bold = true});
  if (home.pressed) leave([this] { go_home(); });
  const auto action = [&](std::string_view label, const char* glyph) {
    ImGui::SameLine(0, 2);
    return button(label, {.icon = glyph, .emphasis = Emphasis::quiet, .icon_only = area.width() < 700});
  };
  if (classroom.player) {
    if (action("Leave the lesson", icon::back)) return classroom.close();
    if (!classroom.link().empty() && action("Copy a link", icon::link))
      copy_link(workspace, classroom.link());
    if (!workspace.platform.page_address().empty()) {
      if (action("Save as page", icon::save)) workspace.export_page(classroom.player->source);
      tooltip(workspace.is_open()
                  ? "One file to hand out, which opens on this lesson. It also holds your open work: " +
                        workspace.data().name + "."
                  : "One file to hand out, which opens on this lesson.");
    }
  } else if (workspace.is_open()) {
    if (action("Open", icon::open)) workspace.platform.choose_files();
    if (action("Save", icon::save)) workspace.export_file(".mesoscope");
    tooltip("Saves the data, the runs, the names and the picture as one project file.");
    draw_export_menu(workspace, views, action("Export", icon::download));
    ImGui::SameLine(0, 14);
    if (icon_button(icon::undo, "Undo", workspace.can_undo())) workspace.undo();
    ImGui::SameLine(0, 0);
    if (icon_button(icon::redo, "Redo", workspace.can_redo())) workspace.redo();
  }
  align_right(4 * control_height + 6);
  if (icon_button(icon::lessons, "Lessons")) classroom.list_open = true;
  ImGui::SameLine(0, 2);
  if (icon_button(icon::projector, "Large type for a projector", true, presenting)) presenting = !presenting;
  ImGui::SameLine(0, 2);
  if (icon_button(theme().dark ? icon::light : icon::dark, theme().dark ? "Light theme" : "Dark theme")) {
    // Choosing the system's own theme goes back to following it.
    workspace.platform.set_preference("theme", theme().dark != workspace.platform.prefers_dark() ? ""
                                               : theme().dark                                    ? "light"
                                                                                                 : "dark");
  }
  ImGui::SameLine(0, 2);
  if (icon_button(icon::help, "Help")) shell.about_open = true;
}

void App::Window::draw_workbench(Box area) {
  const bool narrow = area.width() < 1080;
  const float side = area.width() >= 1700 ? 340 : 296;
  const float foot = area.bottom - bar_height;
  const auto draw_inputs = [&](Box box) {
    {
      const Pane pane("inputs", {box.left, box.top, box.right, box.bottom - 46}, {});
      draw_data_pane(workspace, shell);
      divider();
      method_.draw(workspace);
    }
    method_.draw_footer(workspace, {box.left, box.bottom - 45, box.right, box.bottom});
  };
  const auto draw_outputs = [&](Box box) {
    const Pane pane("outputs", box, {.padding = {0, 0}, .scrolls = false});
    result_.draw(workspace);
  };
  // A pane may change the selection or the look, which the next must already show.
  const auto refresh = [&] {
    workspace.stage.update(workspace.document(), workspace.document().run(), workspace.display,
                           workspace.selection(), theme().paper());
  };
  refresh();
  Box left = {area.left, area.top, area.left + side, foot - 1};
  if (narrow) {
    const Pane pane("sides", {left.left, left.top, left.right, left.top + 45},
                    {.padding = {16, 7}, .scrolls = false});
    const float half = (side - 34) / 2;
    if (button("Data and method",
               {.emphasis = Emphasis::quiet, .width = half, .chosen = !showing_result_, .role = "tab"}))
      showing_result_ = false;
    ImGui::SameLine(0, 2);
    if (button("Result",
               {.emphasis = Emphasis::quiet, .width = half, .chosen = showing_result_, .role = "tab"}))
      showing_result_ = true;
    left.top += 46;
  }
  narrow&& showing_result_ ? draw_outputs(left) : draw_inputs(left);
  refresh();
  Box middle = {left.right + 1, area.top, narrow ? area.right : area.right - side - 1, foot - 1};
  const RunPointer run = workspace.document().run();
  if (run && !run->result->slices.empty()) {
    middle.bottom -= 46;
    timeline_.draw(workspace, {middle.left, middle.bottom + 1, middle.right, foot - 1});
    refresh();
  }
  views.draw(workspace, middle);
  refresh();
  if (!narrow) draw_outputs({middle.right + 1, area.top, area.right, foot - 1});
  draw_runs_bar(workspace, {area.left, foot, area.right, area.bottom});
}

void App::Window::draw_notices(Box area) {
  float bottom = area.bottom - bar_height - 16;
  std::erase_if(workspace.notices, [&](Notice& notice) {
    if (notice.shown_since < 0) notice.shown_since = ImGui::GetTime();
    const double left = notice.shown_since + 6 - ImGui::GetTime();
    if (!notice.is_error && left <= 0) return true;
    if (!notice.is_error) redraw_in(left);
    const TextLook look = {
        .colour = notice.is_error ? theme().danger : theme().ink,
        .width = std::min(measure(notice.text, body_size) + 2, std::min(520.0F, area.width() - 100))};
    const float width = look.width + control_height + 34;
    const float height = text_height(notice.text, look) + 24;
    const Box box = {std::floor(area.centre().x - width / 2), bottom - height,
                     std::floor(area.centre().x + width / 2), bottom};
    bottom -= height + 8;
    ImGui::PushID(notice.text.c_str());
    bool dismissed = false;
    {
      const Pane pane(
          "notice", box,
          {.background = mix(theme().raised, notice.is_error ? theme().danger : theme().accent, 0.08),
           .padding = {16, 12},
           .scrolls = false,
           .floats = true});
      text(notice.text, look);
      ImGui::SetCursorScreenPos({box.right - control_height - 8, box.top + 6});
      dismissed = icon_button(icon::close, "Dismiss");
    }
    ImGui::PopID();
    return dismissed;
  });
}

void App::Window::handle_keys() {
  const ImGuiIO& input = ImGui::GetIO();
  if (input.WantTextInput || ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
    return;
  const auto command = [&](ImGuiKey key) {
    return (input.KeyCtrl || input.KeySuper) && ImGui::IsKeyPressed(key, false);
  };
  if (command(ImGuiKey_O)) workspace.platform.choose_files();
  if (!workspace.is_open() || classroom.player) return;
  if (command(ImGuiKey_S)) workspace.export_file(".mesoscope");
  if (command(ImGuiKey_Z) && !input.KeyShift) workspace.undo();
  if ((command(ImGuiKey_Z) && input.KeyShift) || command(ImGuiKey_Y)) workspace.redo();
  if (command(ImGuiKey_F)) views.focus_search = true;
  if (command(ImGuiKey_C) && !workspace.selection()->empty())
    ImGui::SetClipboardText(selection_text(workspace).c_str());
  if (command(ImGuiKey_A)) {
    std::vector<NodeId> all(workspace.data().node_count());
    std::iota(all.begin(), all.end(), 0);
    workspace.select(std::move(all));
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) workspace.select({});
  if (ImGui::IsKeyPressed(ImGuiKey_Delete, false) || ImGui::IsKeyPressed(ImGuiKey_Backspace, false))
    workspace.delete_selection();
}

void App::Window::draw() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const Box area = {0, bar_height + 1, size.x, size.y};
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  // The panes stand a pixel apart, so this shows as the lines between them.
  ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(theme().border));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("Mesoscope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(3);
  ImGui::PopStyleColor();
  handle_keys();
  draw_top_bar({0, 0, size.x, bar_height});
  if (std::exchange(seen_key_, workspace.document().key) != seen_key_ && workspace.is_open() &&
      !workspace.can_undo() && !workspace.can_redo()) {
    views.tab = Tab::network;
    views.network.tool =
        workspace.data().node_count() == 0 ? NetworkView::Tool::pencil : NetworkView::Tool::pointer;
  }
  if (classroom.player) {
    classroom.draw(area);
  } else if (workspace.is_open()) {
    draw_workbench(area);
  } else {
    const WelcomeChoice chosen = draw_welcome(workspace, keeper, shell, area);
    if (chosen == WelcomeChoice::draw) workspace.start_drawing();
    classroom.list_open |= chosen == WelcomeChoice::lessons;
  }
  classroom.draw_list();
  draw_notices(area);
  shell.import.draw(workspace);
  shell.generator.draw(workspace);
  shell.filter.draw(workspace);
  draw_about(shell.about_open);
  bool asking = when_leaving_ != nullptr;
  if (const Dialog dialog("Leave this work?", asking, 420); dialog && asking) {
    text("It cannot be kept on this device, so it will be lost unless you save it first.");
    if (button("Save", {.icon = icon::save, .emphasis = Emphasis::primary}))
      workspace.export_file(".mesoscope"), asking = false;
    ImGui::SameLine();
    if (button("Leave without saving")) when_leaving_(), asking = false;
  }
  if (!asking) when_leaving_ = nullptr;
  scroll_by_touch();
  ImGui::End();
  if (const double wait = keeper.update(ImGui::GetTime()); wait >= 0) redraw_in(wait);
}

}  // namespace mesoscope::ui
