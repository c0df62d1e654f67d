#pragma once

#include <string>
#include <vector>

#include "graph/dataset.hpp"

namespace mesoscope::blockmodel {

/// The values of some of the nodes' attributes.
struct Tags {
  std::vector<std::string> columns;
  std::vector<std::string> names;
  EdgeList edges;  ///< From each node to its tags, which are numbered after the nodes.
  std::vector<std::string> notes;
};

/// `columns` lists attributes, with commas between them. If it is empty, they are one called "tags" or the
/// like, or else all that are not names. @throws DataError
[[nodiscard]] Tags read_tags(const Dataset& data, const std::string& columns, const std::string& separators);

/// A requirement of methods.
[[nodiscard]] std::string needs_tags(const Dataset& data);

}  // namespace mesoscope::blockmodel
