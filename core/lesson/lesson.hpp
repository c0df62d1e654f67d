#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "catalogue/recipe.hpp"
#include "lesson/condition.hpp"

/// A lesson as read from its Markdown. docs/lessons.md describes the format.
namespace mesoscope {

struct TextRun {
  std::string text;  ///< A name in braces stands for that fact's present value.
  bool bold = false, italic = false, code = false, formula = false;
};

struct Paragraph {
  std::string marker;  ///< Of an item of a list.
  bool centred = false;
  std::vector<TextRun> runs;
};

struct Control {
  enum class Kind { slider, list, grid, button };
  Kind kind = Kind::slider;
  std::string setting;
  std::string label;
  double from = 0, to = 0, step = 0;
  std::vector<std::string> values, value_labels;
  std::string plot;  ///< A score to chart against the values that the student tries.
};

/// It is of one of three kinds, by which of `answer`, `goal` and `options` it has.
struct LessonQuestion {
  std::string ask, hint, because;
  std::string answer;  ///< The fact that the student is to type.
  double within = 0;
  Condition goal;
  Settings solution;  ///< One way to reach the goal.
  struct Option {
    std::string text;
    std::optional<Condition> when;  ///< It is right while this holds.
  };
  std::vector<Option> options;
  int line = 0;
};

/// Something that the text says, in a form that a test can check.
struct Claim {
  Settings with;
  Condition condition;
  int line = 0;
};

struct LessonStep {
  std::string title;
  /// All that decides what is shown, under the names that controls use: "method", "k", "data.sample",
  /// "figure.show" and so on. What a step does not say, it has from the step before.
  Settings setup;
  std::vector<std::variant<Paragraph, Control, LessonQuestion>> items;
  std::vector<Claim> claims;
  int line = 0;
};

struct Lesson {
  std::string title;
  std::string summary;
  std::vector<LessonStep> steps;
};

/// Markdown with a heading and at least one of a lesson's blocks.
[[nodiscard]] bool looks_like_lesson(std::string_view text);
/// HTML, links and images in it are only ever text. @throws DataError that gives the line.
[[nodiscard]] Lesson parse_lesson(std::string_view text, AssetFinder find);

}  // namespace mesoscope
