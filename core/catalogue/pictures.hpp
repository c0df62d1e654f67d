#pragma once

#include <functional>
#include <string>

#include "catalogue/project.hpp"
#include "figure/scene.hpp"

namespace mesoscope {

/// Lays the nodes out with the groups of the last run apart, unless the project has positions already.
void ensure_positions(Project& project, const Context& context = {});

/// Every picture of the project's last run, by name: the network if there are positions, the sorted matrix
/// and the run's figures. Those that colour nodes come by truth and by error too, if the run had a truth.
void for_each_picture(const Project& project,
                      const std::function<void(const std::string& name, const Scene&)>& visit);

}  // namespace mesoscope
