#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/dataset.hpp"
#include "method/result.hpp"

/// Positions on a line, set against the nodes' attributes.
namespace mesoscope::latent {

/// The attribute of this name or, if it is empty, the first few that hold numbers or categories.
/// @throws DataError
[[nodiscard]] std::vector<const Attribute*> attributes_to_show(const Dataset& data, const std::string& name);
/// A figure with a panel for each attribute, and a table of how closely each follows the positions.
void add_against(std::span<const Attribute* const> attributes, std::span<const double> positions,
                 Result& result);

/// From 0. Equal values share their mean rank.
[[nodiscard]] std::vector<double> mean_ranks(std::span<const double> values);

}  // namespace mesoscope::latent
