#include "ui/app.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "assets/assets.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/kit/gl.hpp"
#include "ui/views/overview.hpp"
#include "ui/window.hpp"

namespace mesoscope::ui {
namespace {

std::string geometry_of(const ImDrawData& frame) {
  std::string bytes;
  const auto add = [&](const auto* items, int count) {
    bytes.append(reinterpret_cast<const char*>(items), count * sizeof *items);
  };
  add(&frame.DisplaySize, 1);
  add(&frame.FramebufferScale, 1);
  add(&graphics_losses, 1);
  for (const ImDrawList* list : frame.CmdLists) {
    add(list->VtxBuffer.Data, list->VtxBuffer.Size);
    add(list->CmdBuffer.Data, list->CmdBuffer.Size);
  }
  return bytes;
}

}  // namespace

App::App(Platform& platform) {
  ImGui::CreateContext();
  ImGuiIO& input = ImGui::GetIO();
  input.IniFilename = nullptr;
  input.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  input.ConfigInputTextCursorBlink = false;  // A blinking cursor would keep frames coming.
  ImGui::GetCurrentContext()->ConfigNavWindowingKeyNext =
      ImGui::GetCurrentContext()->ConfigNavWindowingKeyPrev = 0;
  ImGui_ImplOpenGL3_Init(shader_version);
  ImGui_ImplOpenGL3_CreateDeviceObjects();
  Overview::compile_shaders();
  window_ = std::make_unique<Window>(platform);
  wake();
}

App::~App() { ImGui_ImplOpenGL3_Shutdown(); }

void App::wake() { frames_owed_ = 3; }

double App::frame(bool keeps_picture) {
  const Platform& platform = window_->workspace.platform;
  const std::string chosen_theme = platform.preference("theme");
  set_theme(chosen_theme.empty() ? platform.prefers_dark() : chosen_theme == "dark");
  this_frame() = {.pinch = this_frame().pinch};
  // For a projector everything is drawn larger, as if the screen had fewer and finer pixels.
  const float zoom = window_->presenting ? 1.4F : 1;
  ImGui::GetIO().DisplaySize /= zoom;
  ImGui::GetIO().DisplayFramebufferScale *= zoom;
  for (ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsQueue) {
    if (event.Type != ImGuiInputEventType_MousePos || event.EventId <= last_scaled_event_) continue;
    event.MousePos.PosX /= zoom;
    event.MousePos.PosY /= zoom;
    last_scaled_event_ = event.EventId;
  }
  prepare_fonts(ImGui::GetIO().DisplayFramebufferScale.x);
  if (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) wake();
  ImGui::NewFrame();
  window_->draw();
  ImGui::Render();
  finish_fonts(*ImGui::GetDrawData());
  // Without a GPU, rasterising takes fifty times as long as all the rest of a frame. Whatever changes a
  // texture asks for the next frame at once.
  const bool may_skip = keeps_picture && this_frame().next_due != 0;
  const std::string before = std::exchange(shown_, may_skip ? geometry_of(*ImGui::GetDrawData()) : "");
  if (!may_skip || shown_ != before) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glUseProgram(0);  // Of any other the renderer would ask whether it still exists, and wait for the answer.
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  }
  this_frame().pinch = 1;
  for (Described& item : this_frame().items)
    std::tie(item.corner, item.size) = std::pair(item.corner * zoom, item.size * zoom);
  frames_owed_ = std::max(0, frames_owed_ - 1);
  return frames_owed_ > 0 ? 0 : this_frame().next_due;
}

void App::on_files(const std::vector<File>& files, const std::string& key) {
  Window& window = *window_;
  std::vector<File> data;
  for (const File& file : files) {
    if (!file.name.ends_with(".md") && !file.name.ends_with(".markdown")) {
      data.push_back(file);
      continue;
    }
    const auto done = [&window](const std::vector<Parts>& answers) {
      window.classroom.open(answers[0][0]->read());
    };
    window.workspace.tasks.start({.title = "Reading the lesson", .survives = true, .done = done},
                                 {TextJob{file.name}}, {file.content});
  }
  if (data.empty()) return;
  if (data.size() == files.size() && key.empty()) window.classroom.close();
  leave([&window, data, key] {
    key.empty() ? window.shell.import.take(window.workspace, data)
                : window.workspace.open({.files = data}, {}, key);
  });
}

void App::on_link(std::string_view fragment) try {
  Workspace& workspace = window_->workspace;
  const Settings link =
      from_fragment(fragment.empty() && window_->keeper.restores ? workspace.platform.preference(open_link)
                                                                 : std::string(fragment));
  if (link.empty()) return;
  if (const std::string lesson = value_text(find_setting(link, "lesson")); !lesson.empty()) {
    const double step = parse_number(value_text(find_setting(link, "step"))).value_or(1);
    return window_->classroom.open_shipped(lesson, static_cast<std::size_t>(std::clamp(step, 1.0, 1000.0)));
  }
  const Plan plan = make_plan(link, find_asset);
  if (plan.recipe == Recipe()) throw UsageError("It names no sample, generator or lesson.");
  skip_restoring();
  window_->classroom.close();
  leave([&workspace, plan] { workspace.open_recipe(plan.recipe, plan.request); });
} catch (const UsageError& error) {
  on_error(concat("The link cannot be followed. ", error.what()));
}

void App::leave(std::function<void()> action) { window_->leave(std::move(action)); }

void App::skip_restoring() { window_->keeper.restores = false; }

void App::on_paste(std::string text) {
  if (ImGui::GetIO().WantTextInput) return;
  if (text.find('\n') >= text.size() - 1)
    return window_->workspace.notify("To open pasted cells, copy two or more rows of a table.");
  on_files({{pasted_cells, window_->workspace.platform.make_blob(std::move(text))}});
}

void App::on_progress(int job, double fraction, std::string stage) {
  window_->tasks_of(job).on_progress(job, fraction, std::move(stage));
}

void App::on_answer(int job, Parts parts, const std::string& error) {
  window_->tasks_of(job).on_answer(job, std::move(parts), error);
}

void App::on_recent(std::vector<StoredWork> works) { window_->keeper.on_recent(std::move(works)); }

void App::on_stored(bool succeeded) { window_->keeper.on_stored(succeeded); }

void App::on_file_saved(const std::string& name) {
  if (name.ends_with(".mesoscope")) window_->keeper.on_saved();
}

void App::on_graphics_restored() {
  ++graphics_losses;
  ImGui::GetIO().Fonts->Clear();  // Dear ImGui uploads its own atlas again, which ours then replaces.
  ImGui_ImplOpenGL3_CreateDeviceObjects();
  Overview::compile_shaders();
  window_->workspace.notify("The graphics were reset by the system. Your work is unchanged.");
}

void App::on_error(std::string message) { window_->workspace.notify(std::move(message), true); }

void App::flush() { window_->keeper.flush(); }

bool App::is_storing() const { return window_->keeper.is_storing(); }

bool App::has_unsaved_work() const { return window_->keeper.has_unsaved_work(); }

std::string App::status() const {
  const std::vector<Notice>& notices = window_->workspace.notices;
  if (!notices.empty() && notices.back().is_error) return notices.back().text;
  const Workspace& workspace =
      window_->classroom.player ? window_->classroom.player->workspace : window_->workspace;
  for (const Task& task : workspace.tasks.running()) {
    if (!task.title.empty()) return concat("Working: ", task.title);
  }
  const RunPointer run = workspace.document().run();
  return run ? concat(run->label.name, ". ", run->result->verdict) : "Ready.";
}

std::string App::title() const {
  if (window_->classroom.player) return concat(window_->classroom.player->lesson.title, " – Mesoscope");
  return window_->workspace.is_open() ? concat(window_->workspace.data().name, " – Mesoscope") : "Mesoscope";
}

}  // namespace mesoscope::ui
