#pragma once

#include "graph/attribute.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// A figure of how the nodes of each label spread over the groups, and a table of the nodes whose label is
/// not the commonest in their group. They take the place of any that the result has.
void add_disagreement(const Attribute& labels, Result& result);

}  // namespace mesoscope
