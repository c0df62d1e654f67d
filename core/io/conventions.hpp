#pragma once

#include <string_view>

#include "io/collector.hpp"

/// The checks that `Collector::finish` makes on a whole data set.
namespace mesoscope::io {

/// Whether every row but the loops has exactly one twin in the other direction, and no copy in its own.
[[nodiscard]] bool is_mirrored(const Events& rows);

/// Each of `values` as the data set will have it: composed; and if all are numbers, with a decimal
/// point, or empty where it says that the number is missing.
[[nodiscard]] Names tidy_values(const Names& values, std::string_view column, Collector& collector);

/// Takes the two sides from an attribute such as networkx's "bipartite", if every edge joins them.
void find_sides_in_attributes(Dataset& data, Collector& collector);
/// Takes the sides away if an edge does not join them.
void check_sides(Dataset& data, Collector& collector);

/// Notes loops, weights that are not positive, and names that look like one name.
void note_oddities(const Dataset& data, Collector& collector);

}  // namespace mesoscope::io
