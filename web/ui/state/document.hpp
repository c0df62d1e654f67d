#pragma once

#include <memory>
#include <string>
#include <vector>

#include "layout/layout.hpp"
#include "ui/jobs/jobs.hpp"
#include "ui/platform.hpp"

namespace mesoscope::ui {

struct Run {
  std::shared_ptr<const Result> result;
  BlobPointer blob;
  RunLabel label;
  std::vector<GroupId> palette;  ///< The colour number of each group, chosen to match the run before.
  std::vector<Score> earlier;    ///< The scores before the last edit by hand.

  bool by_hand() const { return label.command.empty() && result->request.method.empty(); }
};
using RunPointer = std::shared_ptr<const Run>;

/// The user's work at one moment. Its large parts are shared and never change, so the undo history is a
/// list of these, and a change shows as a new pointer.
struct Document {
  std::string key;     ///< Where it is kept as it goes.
  std::string parent;  ///< The title of the data that it was cut from, if any.
  std::string input;   ///< The words that name its data on a command line.
  std::shared_ptr<const Dataset> data;
  BlobPointer blob;
  Recipe recipe;  ///< What makes the data again, if it is a sample or was generated.
  std::vector<RunPointer> runs;
  std::size_t current = 0;
  std::shared_ptr<const Positions> positions;  ///< Null until the first layout is done.
  std::vector<NodeId> pinned;
  int layout_number = 0;  ///< Changes when the view should be fitted afresh.

  RunPointer run() const { return current < runs.size() ? runs[current] : nullptr; }
};

/// How the work is being looked at. Changes to it are not undone.
struct Display {
  std::string colour_by = "groups";  ///< Or "errors", "none", or "attribute:" and a name.
  std::string size_by = "degree";    ///< Or "same", or "attribute:" and a name.
  std::string truth;
  std::size_t level = 0;
  std::size_t alternative = 0;  ///< From 1; 0 is the run's own groups.
  std::size_t slice = 0;        ///< From 1; 0 is all times or layers together.
  bool labels = true;
  bool arrows = true;
  bool weights = true;
  bool pies = true;

  bool operator==(const Display&) const = default;
};
inline constexpr std::string_view attribute_prefix = "attribute:";

/// Ascending.
using Selection = std::shared_ptr<const std::vector<NodeId>>;

}  // namespace mesoscope::ui
