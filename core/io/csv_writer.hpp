#pragma once

#include <string>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// The node and its group.
[[nodiscard]] Table groups_table(const Dataset& data, const Result& result);
[[nodiscard]] std::string to_csv(const Table& table, const Dataset& data);

}  // namespace mesoscope
