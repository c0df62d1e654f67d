#pragma once

#include <string>
#include <string_view>

#include "method/parameter.hpp"

/// What the settings are called for people who have a form and no command line.
namespace mesoscope {

[[nodiscard]] std::string field_title(const Parameter& parameter);

/// A note or an error with each flag, such as --one-mode, given as its field: "Two mode: No". What stands in
/// quotation marks is the user's text, and stays.
[[nodiscard]] std::string in_form_words(std::string_view message);

}  // namespace mesoscope
