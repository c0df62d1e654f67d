#pragma once

#include <vector>

#include "command.hpp"
#include "method/result.hpp"

namespace mesoscope::cli {

/// The flags besides -o that `write_outputs` heeds.
[[nodiscard]] std::vector<Parameter> output_parameters();
void write_outputs(const Invocation& invocation, const Dataset& data, const Result& result);

}  // namespace mesoscope::cli
