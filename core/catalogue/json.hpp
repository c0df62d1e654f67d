#pragma once

#include <span>
#include <string>

#include "graph/dataset.hpp"
#include "io/preview.hpp"
#include "method/result.hpp"

/// The JSON that the command line prints and the JavaScript API returns, one line each. Its names are a
/// public interface, described in docs/command-line.md: add fields, but never rename one.
namespace mesoscope {

/// `files` says how the data was read.
[[nodiscard]] std::string info_json(const Dataset& data, std::span<const FilePreview> files = {});
[[nodiscard]] std::string result_json(const Dataset& data, const Result& result);
/// The scores and notes alone.
[[nodiscard]] std::string scores_json(const Result& result);
/// What `compare_results` returns, with its tables as "methods" and "agreement".
[[nodiscard]] std::string comparison_json(const Dataset& data, const Result& comparison);
[[nodiscard]] std::string methods_json();
/// An object with the "methods", the "generators" and the "reading" settings.
[[nodiscard]] std::string catalogue_json();

}  // namespace mesoscope
