#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/dataset.hpp"
#include "method/result.hpp"

/// Several methods on one data set. A front end runs them, however it likes, between these two calls.
namespace mesoscope {

/// The ids of the methods to compare when the user names none. Each of them suits the data.
[[nodiscard]] std::vector<std::string> methods_to_compare(const Dataset& data);

/// The tables "methods" and "agreement", with figures and a verdict, from one or more finished results. Its
/// groups are those of the result with the shortest description, or of the first, and the rest are its
/// alternatives. Each partition of a network is scored afresh under the same models, so that the description
/// lengths can be compared whatever the methods themselves reported.
[[nodiscard]] Result compare_results(const Dataset& data, std::span<const Result> results);

}  // namespace mesoscope
