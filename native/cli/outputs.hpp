#pragma once

#include <string>
#include <vector>

#include "catalogue/project.hpp"
#include "command.hpp"

namespace mesoscope::cli {

/// The flags besides -o that `write_outputs` heeds.
[[nodiscard]] std::vector<Parameter> output_parameters();

/// Makes sure that everything which `write_outputs` is asked for can be written.
void check_outputs(const Invocation& invocation, const Dataset& data);
/// Reads the files, and checks the outputs before any work is done.
[[nodiscard]] Project open_for_outputs(const Invocation& invocation);
/// Writes the last run of the project, or its data if it has none.
void write_outputs(const Invocation& invocation, Project& project);

/// Writes a data set and, beside it, the tables of attributes that its format has no room for. Returns the
/// names of all the files.
std::vector<std::string> write_with_companions(const std::string& path, const Dataset& data);

}  // namespace mesoscope::cli
