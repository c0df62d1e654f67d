#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "catalogue/project.hpp"
#include "method/parameter.hpp"

namespace mesoscope::cli {

/// One parsed command line.
struct Invocation {
  std::vector<std::string> files;
  std::vector<std::string> outputs;
  Settings settings;  ///< Of the command's own parameters, checked and with defaults.
  Settings reading;
  std::string node_table;
  std::string truth;
  bool json = false;
  Context context;  ///< With the seed and the threads that were asked for.

  [[nodiscard]] std::string text(std::string_view name) const {
    return value_text(find_setting(settings, name));
  }
  [[nodiscard]] std::vector<InputFile> inputs() const;
  [[nodiscard]] ReadOptions read_options() const;
  /// Reads `files` under the reading flags. They may be a saved project.
  [[nodiscard]] Project open() const { return open_input(inputs(), read_options(), context); }
  [[nodiscard]] Dataset read() const { return open().data; }
  /// Makes sure that each of `outputs` can be written and is no input. @throws DataError, UsageError
  void check_paths() const;
};

/// A command as data, so that only main.cpp knows the argument parser.
struct Command {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::string files;  ///< Help for its files; empty if it takes none. If it does, it takes the reading flags.
  std::string outputs;  ///< Help for -o; empty if it has none.
  bool seeded = false;  ///< It takes --seed and --threads.
  std::function<void(const Invocation&)> action;
  std::vector<Command> subcommands;  ///< Such as one for each method.
};

[[nodiscard]] Command run_command();
[[nodiscard]] Command sweep_command();
[[nodiscard]] Command stability_command();
[[nodiscard]] Command merge_command();
[[nodiscard]] Command info_command();
[[nodiscard]] Command score_command();
[[nodiscard]] Command compare_command();
[[nodiscard]] Command convert_command();
[[nodiscard]] Command generate_command();
[[nodiscard]] Command methods_command();

}  // namespace mesoscope::cli
