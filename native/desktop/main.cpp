// The window in GLFW. Usage: mesoscope-desktop [FILE... | LINK]
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <cstdlib>
#include <iostream>

#include "base/version.hpp"
#include "desktop.hpp"

namespace mesoscope::desktop {
namespace {

/// On X11 a window is measured in the screen's pixels even when the desktop is scaled.
float window_scale(GLFWwindow* window) {
  float scale = 1;
  int width = 0;
  int pixels = 0;
  glfwGetWindowContentScale(window, &scale, nullptr);
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return pixels > 0 ? scale * static_cast<float>(width) / static_cast<float>(pixels) : 1;
}

GLFWwindow* open_window() {
  glfwSetErrorCallback([](int code, const char* text) {
    if (code != GLFW_FORMAT_UNAVAILABLE && code != GLFW_CURSOR_UNAVAILABLE)
      std::cerr << "mesoscope-desktop: " << text << '\n';
  });
  if (glfwInit() == GLFW_FALSE) return nullptr;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "mesoscope");
  GLFWwindow* window = glfwCreateWindow(1280, 800, "Mesoscope", nullptr, nullptr);
  if (window == nullptr) return nullptr;
  glfwSetWindowSizeLimits(window, 720, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

double draw_frame(GLFWwindow* window, ui::App& app) {
  ImGui_ImplGlfw_NewFrame();
  ImGuiIO& input = ImGui::GetIO();
  const float scale = window_scale(window);
  input.DisplaySize /= scale;
  input.DisplayFramebufferScale *= scale;
  const double due = app.frame();
  glfwSwapBuffers(window);
  if (!input.WantTextInput && (input.KeyCtrl || input.KeySuper) && ImGui::IsKeyPressed(ImGuiKey_V, false)) {
    if (const char* text = glfwGetClipboardString(window)) app.on_paste(text);
  }
  return due;
}

[[noreturn]] void run_window(GLFWwindow* window, const std::vector<std::string>& paths) {
  Desktop desktop;
  ui::App app(desktop);
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  glfwSetWindowUserPointer(window, &desktop);
  glfwSetCursorPosCallback(window, [](GLFWwindow* moved, double x, double y) {
    ImGui_ImplGlfw_CursorPosCallback(moved, x / window_scale(moved), y / window_scale(moved));
  });
  glfwSetDropCallback(window, [](GLFWwindow* target, int count, const char** dropped) {
    static_cast<Desktop*>(glfwGetWindowUserPointer(target))->open_paths({dropped, dropped + count});
  });
  const std::size_t hash =
      paths.size() == 1 && !std::filesystem::exists(paths[0]) ? paths[0].find('#') : std::string::npos;
  if (paths.empty() || hash != std::string::npos) {
    app.on_link(paths.empty() ? "" : paths[0].substr(hash + 1));
  } else {
    app.skip_restoring();
    desktop.open_paths(paths);
  }
  std::string title;
  while (true) {
    if (desktop.deliver(app)) app.wake();
    if (glfwWindowShouldClose(window) != 0) {
      app.flush();
      if (!app.is_storing()) {
        glfwSetWindowShouldClose(window, GLFW_FALSE);
        // Jobs that are still running have nothing to finish for, so nothing waits for their threads.
        app.leave([] { std::_Exit(0); });
      }
    }
    const double due = draw_frame(window, app);
    if (title != app.title()) glfwSetWindowTitle(window, (title = app.title()).c_str());
    due == 0 ? glfwPollEvents() : due > 0 ? glfwWaitEventsTimeout(due) : glfwWaitEvents();
  }
}

}  // namespace
}  // namespace mesoscope::desktop

int main(int count, char** arguments) {
  const std::vector<std::string> paths(arguments + 1, arguments + count);
  if (!paths.empty() && paths[0].starts_with("--")) {
    std::cout << "Mesoscope " << mesoscope::version() << "\nUsage: mesoscope-desktop [FILE... | LINK]\n";
    return paths[0] == "--help" || paths[0] == "--version" ? 0 : 2;
  }
  GLFWwindow* window = mesoscope::desktop::open_window();
  if (window != nullptr) mesoscope::desktop::run_window(window, paths);
  std::cerr << "mesoscope-desktop: It needs a display with OpenGL 3.3.\n";
  return 1;
}
