#pragma once

#include <map>

#include "lesson/handout.hpp"
#include "ui/state/workspace.hpp"

namespace mesoscope::ui {

/// Keeps a workspace showing what a lesson's step and the student's choices call for. It draws nothing.
class Player {
 public:
  /// @throws DataError
  Player(Platform& platform, std::string markdown);

  const LessonStep& step() const { return lesson.steps[progress.step]; }
  void go_to(std::size_t step);
  /// The step's setup with the student's choices.
  [[nodiscard]] Settings setup() const { return with_choices(step().setup, choices_); }
  const Settings& choices() const { return choices_; }
  void choose(const std::string& setting, Value value);
  /// Whether what is shown answers the present choices.
  bool is_current() const { return !busy_ && workspace.is_open(); }
  /// Checks a response against the present result, and remembers it.
  void answer(const LessonQuestion& question, std::string response);
  void export_answers();

  const std::string source;
  const Lesson lesson;
  Progress progress;
  Workspace workspace;
  Plan plan;       ///< Of what is shown.
  Settings facts;  ///< Likewise.
  std::size_t recorded_steps = 0;
  std::string error;
  /// For each control with a plot: for each set of the other choices, the score at each value tried.
  std::map<std::string, std::map<std::string, std::map<double, double>>> traces;

 private:
  /// Starts working towards the present choices, unless it is at work already: then they come next.
  void refresh();
  void advance(const Settings& wanted);
  void start(const Job& job, const Parts& inputs, const Settings& wanted,
             const std::function<void(const BlobPointer&)>& keep);
  void present(const Settings& wanted, const Plan& wanted_plan, const Result& result);
  void remember() const;

  Settings choices_;
  bool busy_ = false, stale_ = false;
  Recipe recipe_;
  std::shared_ptr<const Dataset> data_;
  BlobPointer data_blob_;
  std::string run_key_, layout_key_;
  std::optional<Result> computed_;
  std::shared_ptr<const Positions> positions_;
};

[[nodiscard]] Progress stored_progress(const Platform& platform, const Lesson& lesson);

}  // namespace mesoscope::ui
