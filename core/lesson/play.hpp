#pragma once

#include <string>

#include "layout/layout.hpp"
#include "lesson/lesson.hpp"
#include "method/result.hpp"

/// From a step and what the student has chosen to what is computed, shown and asked. It draws nothing, so
/// that a test can play every lesson. A link to the page holds the same settings as a step does.
namespace mesoscope {

/// Stands in for a method: the student moves nodes between two groups.
inline constexpr std::string_view by_hand = "by-hand";

struct Plan {
  enum class Colours { groups, truth, errors, none };
  enum class Places { force, groups, truth, discs, embedding };
  Recipe recipe;
  Request request;  ///< Its method may be empty, or `by_hand`.
  bool stepping = false;

  std::string show = "network";  ///< Or "matrix", "table", "table:" and a name, or the id of a figure.
  Colours colour = Colours::groups;
  Places layout = Places::force;
  int level = 0;
  bool names = true;
  std::string scores;  ///< Those to list, with commas between them.
};

/// A change of method drops the settings that only the old one has.
[[nodiscard]] Settings with_choices(Settings setup, const Settings& choices);
/// @throws UsageError
[[nodiscard]] Plan make_plan(const Settings& setup, AssetFinder find);

/// The result as it stood at one of its recorded steps, with a figure of that state if it lies in a space.
[[nodiscard]] Result result_at_step(const Dataset& data, const Result& result, std::size_t step);
/// The groups that the student has made by hand, from the setting "hand": a 0 or a 1 for each node, or the
/// name of an attribute.
[[nodiscard]] Partition hand_groups(const Dataset& data, const Settings& setup);
/// The result that a step shows. `computed` is the method's, or null if the plan has none to run.
[[nodiscard]] Result shown_result(const Dataset& data, const Plan& plan, const Settings& setup,
                                  const Result* computed);
[[nodiscard]] Positions plan_layout(const Dataset& data, const Plan& plan, const Result& result,
                                    const Context& context = {});
/// A request whose truth is dropped if the data has none.
[[nodiscard]] Request fitted_request(const Dataset& data, Request request);

/// What questions, claims and the text can name: the settings, "nodes", "edges" and the result's scores.
[[nodiscard]] Settings facts_of(const Settings& setup, const Dataset& data, const Result& result);
/// With each {name} replaced by that fact.
[[nodiscard]] std::string with_facts(std::string_view text, const Settings& facts);
/// `response` is the number that was typed or the option that was chosen; a goal takes none.
[[nodiscard]] bool is_right(const LessonQuestion& question, std::string_view response, const Settings& facts);

/// The part of an address after its #.
[[nodiscard]] std::string to_fragment(const Settings& settings);
[[nodiscard]] Settings from_fragment(std::string_view fragment);

}  // namespace mesoscope
