#pragma once

#include <string>

#include "graph/dataset.hpp"
#include "method/result.hpp"

/// Data and results in words, the same in every front end.
namespace mesoscope {

/// Such as "34 nodes, 78 edges, undirected".
[[nodiscard]] std::string describe(const Dataset& data);
/// A cell as a person would read it: a node's label, a rounded number.
[[nodiscard]] std::string cell_text(const Dataset& data, const TableColumn& column, std::size_t row);

}  // namespace mesoscope
