#include "ui/app.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "base/text.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/kit/gl.hpp"
#include "ui/window.hpp"

namespace mesoscope::ui {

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
  window_ = std::make_unique<Window>(platform);
  wake();
}

App::~App() {
  window_->workspace.tasks.cancel_if([](const Task&) { return true; });
  ImGui_ImplOpenGL3_Shutdown();
}

void App::wake() { frames_owed_ = 3; }

double App::frame() {
  const Platform& platform = window_->workspace.platform;
  const std::string chosen_theme = platform.preference("theme");
  set_theme(chosen_theme.empty() ? platform.prefers_dark() : chosen_theme == "dark");
  this_frame() = {.pinch = this_frame().pinch};
  prepare_fonts(ImGui::GetIO().DisplayFramebufferScale.x);
  if (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) wake();
  ImGui::NewFrame();
  window_->draw();
  ImGui::Render();
  finish_fonts(*ImGui::GetDrawData());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  this_frame().pinch = 1;
  if (frames_owed_ > 0 && --frames_owed_ > 0) return 0;
  return this_frame().next_due;
}

void App::on_files(const std::vector<File>& files, const std::string& key) {
  if (files.empty()) return;
  leave([window = window_.get(), files, key] {
    key.empty() ? window->shell.import.take(window->workspace, files)
                : window->workspace.open({.files = files}, {}, key);
  });
}

void App::leave(std::function<void()> action) { window_->leave(std::move(action)); }

void App::skip_restoring() { window_->keeper.restores = false; }

void App::on_paste(std::string text) {
  if (ImGui::GetIO().WantTextInput) return;
  if (text.find('\n') >= text.size() - 1)
    return window_->workspace.notify("To open pasted cells, copy two or more rows of a table.");
  on_files({{"Pasted cells", window_->workspace.platform.make_blob(std::move(text))}});
}

void App::on_progress(int job, double fraction, std::string stage) {
  window_->workspace.tasks.on_progress(job, fraction, std::move(stage));
}

void App::on_answer(int job, Parts parts, const std::string& error) {
  window_->workspace.tasks.on_answer(job, std::move(parts), error);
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
  window_->workspace.notify("The graphics were reset by the system. Your work is unchanged.");
}

void App::on_error(std::string message) { window_->workspace.notify(std::move(message), true); }

void App::flush() { window_->keeper.flush(); }

bool App::is_storing() const { return window_->keeper.is_storing(); }

bool App::has_unsaved_work() const { return window_->keeper.has_unsaved_work(); }

std::string App::status() const {
  const Workspace& workspace = window_->workspace;
  if (!workspace.notices.empty() && workspace.notices.back().is_error) return workspace.notices.back().text;
  for (const Task& task : workspace.tasks.running()) {
    if (!task.title.empty()) return concat("Working: ", task.title);
  }
  const RunPointer run = workspace.document().run();
  return run ? concat(run->label.name, ". ", run->result->verdict) : "Ready.";
}

std::string App::title() const {
  return window_->workspace.is_open() ? concat(window_->workspace.data().name, " – Mesoscope") : "Mesoscope";
}

}  // namespace mesoscope::ui
