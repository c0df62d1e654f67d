#pragma once

#include "ui/lessons/player.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {

/// The list of lessons, and the screen on which one is played.
class Classroom {
 public:
  explicit Classroom(Workspace& workbench) : workbench_(workbench) {}

  /// A lesson that the program ships, at a step counted from 1; 0 is where the student left off.
  void open_shipped(std::string_view name, std::size_t step = 0);
  void open(std::string markdown, std::string name = {});
  void close();
  /// What a link to the present step holds; empty if the lesson is not one that the program ships.
  [[nodiscard]] Settings link() const;

  void draw_list();
  void draw(Box area);

  bool list_open = false;
  std::unique_ptr<Player> player;

 private:
  void draw_step();
  void draw_footer(Box area);
  void draw_view(Box area);
  void draw_stepper(Box area);
  void draw_readings(Box area);

  Workspace& workbench_;
  std::string name_;
  std::vector<std::pair<std::string, Lesson>> shipped_;
  Views views_;
  Timeline timeline_;
  std::map<std::string, std::string> typed_;  ///< Answers that have not been checked yet, by question.
  std::size_t seen_step_ = SIZE_MAX;
  bool playing_ = false;
  double next_step_ = 0;
};

void draw_control(Player& player, const Control& control);
void draw_question(Player& player, const LessonQuestion& question, std::string& typed);

}  // namespace mesoscope::ui
