#pragma once

#include <functional>
#include <vector>

#include "method/method.hpp"

namespace mesoscope {

/// The settings that `auto` has for the sake of networks in time.
[[nodiscard]] std::vector<Parameter> automatic_time_parameters();

/// `auto` for a network in time: communities that may change, if the data supports them, and otherwise
/// `fit_whole`, which sees all times added together.
[[nodiscard]] Result automatic_in_time(const Dataset& data, const Settings& settings, const Context& context,
                                       const std::function<Result(const Context&)>& fit_whole);

}  // namespace mesoscope
