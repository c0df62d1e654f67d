#pragma once

#include "ui/app.hpp"
#include "ui/lessons/classroom.hpp"

namespace mesoscope::ui {

/// The fixed frame: which pane stands where, the top bar, the keys and the notices.
class App::Window {
 public:
  explicit Window(Platform& platform) : workspace(platform), keeper(workspace), classroom(workspace) {}
  void draw();
  Tasks& tasks_of(int job) {
    return classroom.player && !workspace.tasks.owns(job) ? classroom.player->workspace.tasks
                                                          : workspace.tasks;
  }
  void leave(std::function<void()> action);

  Workspace workspace;
  Keeper keeper;
  Shell shell;
  Views views;
  Classroom classroom;
  bool presenting = false;

 private:
  void draw_top_bar(Box area);
  void draw_workbench(Box area);
  void draw_notices(Box area);
  void handle_keys();
  void go_home();

  MethodPane method_;
  ResultPane result_;
  Timeline timeline_;
  bool showing_result_ = true;  ///< In a narrow window, which has room for one side pane.
  std::string seen_key_;
  std::function<void()> when_leaving_;  ///< If set, the user is being asked whether to give up unsaved work.
};

}  // namespace mesoscope::ui
