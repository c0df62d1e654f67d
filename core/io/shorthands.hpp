#pragma once

#include "io/layout.hpp"

/// The ways in which people shorten an edge list.
namespace mesoscope::io {

/// Whether rows of three words read like "Ann knows Bob".
[[nodiscard]] bool has_relation_between_ends(const Layout& table);
/// Sets `crowded` and `fills_down` once the columns have their roles, and notes them.
void find_shorthands(Layout& table);
/// Whether the cells of a column list several neighbours of the node in the column `other`.
[[nodiscard]] bool holds_several_names(const Layout& table, std::size_t column, std::size_t other);

}  // namespace mesoscope::io
