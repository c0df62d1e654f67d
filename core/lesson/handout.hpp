#pragma once

#include "figure/colouring.hpp"
#include "lesson/play.hpp"

namespace mesoscope {

/// What a student has done in one lesson.
struct Progress {
  struct Attempt {
    std::string step, question;  ///< By their texts, so that they outlast edits elsewhere in the lesson.
    std::string response;
    bool right = false;
    std::uint32_t tries = 0;
    Settings choices;  ///< As they were when it was checked.
    MESOSCOPE_FIELDS(step, question, response, right, tries, choices)
  };
  std::uint32_t step = 0;
  std::vector<Attempt> attempts;
  MESOSCOPE_FIELDS(step, attempts)

  [[nodiscard]] const Attempt* find(const LessonStep& in, const LessonQuestion& question) const;
  /// How many of the lesson's questions have been answered rightly, and how many there are.
  [[nodiscard]] std::pair<int, int> tally(const Lesson& lesson) const;
};

/// A page with the student's answers, and the picture of each step as it was when they answered.
[[nodiscard]] std::string answers_page(const Lesson& lesson, const Progress& progress, AssetFinder find,
                                       const Context& context = {});

}  // namespace mesoscope
