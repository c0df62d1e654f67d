#pragma once

#include <vector>

#include "blockmodel/inference.hpp"
#include "method/method.hpp"

namespace mesoscope {

[[nodiscard]] std::vector<Method> blockmodel_methods();

namespace blockmodel {

/// `k` and `effort`.
[[nodiscard]] Parameters<SearchOptions> search_parameters();
/// Those, and `weights`.
[[nodiscard]] Parameters<Options> fit_parameters();

}  // namespace blockmodel
}  // namespace mesoscope
