#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "ui/kit/containers.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {

bool draw_task(const Task& task, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float room = width - 80;
  const std::string label = concat(task.title, task.stage.empty() ? "" : ": ", task.stage);
  ImGui::PushID(&task);
  ImGui::BeginGroup();
  text(fitted(label, small_size, room), {.size = small_size, .width = width});
  ImGui::SetCursorScreenPos(corner + ImVec2(0, 22));
  progress_bar(task.progress(), room);
  ImGui::SetCursorScreenPos(corner + ImVec2(room + 8, 0));
  const bool cancelled = button("Cancel", {.width = 72});
  ImGui::EndGroup();
  ImGui::PopID();
  return cancelled;
}

void draw_runs_bar(Workspace& workspace, Box area) {
  std::vector<const Task*> tasks;
  for (const Task& task : workspace.tasks.running()) {
    if (!task.title.empty()) tasks.push_back(&task);
  }
  constexpr float task_width = 270;
  tasks.resize(
      std::min(tasks.size(), static_cast<std::size_t>(std::max(1.0F, area.width() / 2 / task_width))));
  const float split = area.right - static_cast<float>(tasks.size()) * (task_width + 16);
  if (!tasks.empty()) {
    const Pane pane("tasks", {split, area.top, area.right, area.bottom},
                    {.padding = {8, 10}, .scrolls = false});
    const Task* cancelled = nullptr;
    for (const Task* task : tasks) {
      if (draw_task(*task, task_width)) cancelled = task;
      ImGui::SameLine(0, 16);
    }
    workspace.tasks.cancel_if([&](const Task& task) { return &task == cancelled; });
  }

  const Pane pane("runs", {area.left, area.top, split, area.bottom},
                  {.padding = {16, 10}, .scrolls_sideways = true});
  const Document document = workspace.document();
  ImGui::SetCursorPosY(17);
  heading("Runs");
  static const Result* scrolled_to = nullptr;
  for (std::size_t index = 0; index < document.runs.size(); ++index) {
    const Run& run = *document.runs[index];
    const bool chosen = index == document.current;
    ImGui::PushID(static_cast<int>(index));
    ImGui::SameLine();
    ImGui::SetCursorPosY(10);
    const std::string label = concat(run.label.name, " · ",
                                     counted(std::llround(run.result->score("groups").value_or(0)), "group"));
    if (button(label, {.width = std::min(320.0F, button_width(label)), .chosen = chosen, .role = "tab"}))
      workspace.show_run(index);
    if (chosen) {
      ImGui::SameLine(0, 0);
      ImGui::SetCursorPosY(10);
      if (icon_button(icon::close, "Remove this run")) workspace.remove_run(index);
      if (std::exchange(scrolled_to, run.result.get()) != scrolled_to && !ImGui::IsItemVisible())
        ImGui::SetScrollHereX(1);
    }
    ImGui::PopID();
  }
}

void Timeline::draw(Workspace& workspace, Box area) {
  const RunPointer run = workspace.document().run();
  const std::vector<Slice>& slices = run->result->slices;
  std::size_t& shown = workspace.display.slice;
  const Pane pane("timeline", area, {.padding = {14, 7}, .scrolls = false});
  if (icon_button(playing_ ? icon::pause : icon::play, playing_ ? "Pause" : "Play", slices.size() > 1,
                  playing_)) {
    playing_ = !playing_;
    if (playing_ && (shown == 0 || shown == slices.size())) shown = 1;
    next_step_ = ImGui::GetTime() + 0.8;
  }
  if (playing_ && ImGui::GetTime() >= next_step_) {
    shown = std::min(shown + 1, slices.size());
    next_step_ = ImGui::GetTime() + std::clamp(12.0 / static_cast<double>(slices.size()), 0.2, 0.8);
    playing_ = shown < slices.size();
    redraw_in(0);
  }
  if (playing_) redraw_in(next_step_ - ImGui::GetTime());
  ImGui::SameLine();
  auto position = static_cast<double>(std::max<std::size_t>(shown, 1));
  const bool layered = slices[0].layer != no_group;
  const bool moved = slider(layered ? "Layer" : "Time", position, 1, static_cast<double>(slices.size()), 1,
                            ImGui::GetContentRegionAvail().x - 310);
  if (moved || ImGui::IsItemActivated())
    std::tie(shown, playing_) = std::pair(static_cast<std::size_t>(position), false);
  ImGui::SameLine();
  ImGui::SetCursorPosY(13);
  text(shown == 0 || shown > slices.size()
           ? ""
           : concat(fitted(slices[shown - 1].name, body_size, 125), "  (", shown, " of ", slices.size(), ')'),
       {.width = 400});
  align_right(104);
  ImGui::SetCursorPosY(7);
  if (button(layered ? "All layers" : "All times", {.width = 104, .chosen = shown == 0}))
    std::tie(shown, playing_) = std::pair(shown == 0 ? 1 : 0, false);
}

}  // namespace mesoscope::ui
