#pragma once

#include "blockmodel/state.hpp"
#include "method/result.hpp"

namespace mesoscope::blockmodel {

/// With loops and repeats, whose weights are whole numbers from 1 up.
Dataset tangle(Random& random, bool directed, bool multigraph);
Levels random_levels(Random& random, const Network& network, std::uint32_t depth);
/// Moves nodes, parts of groups and whole groups, into old groups and new ones, and recounts after each.
void check_moves(const Model& model, const Levels& levels, Random& random);
const TableColumn& column_of(const Result& result, std::string_view table, std::string_view column);

}  // namespace mesoscope::blockmodel
