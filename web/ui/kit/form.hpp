#pragma once

#include <span>

#include "graph/dataset.hpp"
#include "method/parameter.hpp"

namespace mesoscope::ui {

/// The line above a field.
void field_label(std::string_view title, std::string_view explanation);
/// One parameter's label, help and field. True when the user has changed it. `data` offers attributes.
bool field(const Parameter& parameter, Settings& settings, const Dataset* data = nullptr);
/// The fields of the parameters that are, or are not, advanced.
bool fields(std::span<const Parameter> parameters, bool advanced, Settings& settings,
            const Dataset* data = nullptr);
/// What is wrong with the settings; empty if nothing is.
[[nodiscard]] std::string settings_fault(std::span<const Parameter> parameters, const Settings& settings);

[[nodiscard]] const Parameter& seed_parameter();

}  // namespace mesoscope::ui
