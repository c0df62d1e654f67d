#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/dataset.hpp"
#include "io/read.hpp"
#include "method/result.hpp"

/// The `.mesoscope` file, which docs/formats.md describes.
namespace mesoscope {

struct SavedRun {
  Result result;
  std::string name;
  std::vector<std::string> group_names;  ///< It may be shorter than the groups, and a name may be empty.
  std::string command;                   ///< The command line that repeats it, if one does.
  MESOSCOPE_FIELDS(result, name, group_names, command)
};

struct Project {
  Dataset data;
  std::vector<SavedRun> runs;
  std::vector<float> positions;  ///< x, y of each node, or empty.
  std::vector<NodeId> pinned;
  Settings view;  ///< The state of the window. Nothing checks it, so its reader must.
  MESOSCOPE_FIELDS(data, runs, positions, pinned, view)
};

[[nodiscard]] bool is_project(std::string_view bytes);
[[nodiscard]] std::string save_project(const Project& project);
/// Every size and index of what it returns has been checked, and each run's method is in the catalogue
/// or is empty. @throws DataError
[[nodiscard]] Project open_project(std::string_view bytes);

/// Whatever the user gives: a saved project, or data files, which make a project with no runs.
/// @throws DataError
[[nodiscard]] Project open_input(std::span<const InputFile> files, const ReadOptions& options = {},
                                 const Context& context = {});

}  // namespace mesoscope
