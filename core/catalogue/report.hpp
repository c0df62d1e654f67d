#pragma once

#include <span>
#include <string>

#include "catalogue/project.hpp"
#include "catalogue/study.hpp"
#include "figure/colouring.hpp"

/// A run in words: how to repeat it, how to cite it, and all of it as a page.
namespace mesoscope {

/// One word that a POSIX shell passes on as it is.
[[nodiscard]] std::string shell_word(std::string_view text);
/// The flags for the settings that differ from their defaults, each after a space.
[[nodiscard]] std::string flags_for(std::span<const Parameter> parameters, const Settings& settings);
/// `input` is the words that name the data: its files and reading flags.
[[nodiscard]] std::string command_line(const Request& request, std::string_view input);
[[nodiscard]] std::string command_line(const Study& study, std::string_view input);

/// A paragraph for a paper's section on methods, and then its references.
[[nodiscard]] std::string methods_paragraph(const Dataset& data, const Result& result);

/// An element whose content is the text, made safe.
[[nodiscard]] std::string html_element(std::string_view tag, std::string_view text);
/// A whole document around `body`, which may load nothing and run nothing.
[[nodiscard]] std::string html_page(std::string_view title, std::string_view body);

/// A page that needs no other file and runs no script. `pictures` come before the run's own figures.
[[nodiscard]] std::string html_report(const Dataset& data, const SavedRun& run, const Colouring& colouring,
                                      std::span<const Scene> pictures);

}  // namespace mesoscope
