#pragma once

#include "catalogue/project.hpp"

namespace mesoscope {

/// Checks what the headers promise of a data set and of results: sizes, indices, order and finite numbers.
/// @throws DataError that names the damaged part.
void check_project(const Project& project);

}  // namespace mesoscope
