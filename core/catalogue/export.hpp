#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/dataset.hpp"
#include "method/result.hpp"

/// Data and results as the bytes of a file. The ending of the file's name chooses the format.
namespace mesoscope {

struct ExportSource {
  const Dataset& data;
  const Result* result = nullptr;
  std::span<const std::string> group_names;
  std::span<const float> positions;  ///< x, y of each node with y running downwards, or empty.
};

struct ExportFormat {
  std::string ending;  ///< Such as ".graphml", ".nodes.csv" or, for a result's table, ".NAME.csv".
  std::string title;   ///< For a menu.
};
/// Everything that can be written of this source.
[[nodiscard]] std::vector<ExportFormat> export_formats(const ExportSource& source);

/// Besides the endings of `export_formats`, a plain ".csv" or ".json" means the result if there is one
/// and else the data; ".tsv" may stand for ".csv"; and ".gz" may follow.
/// @throws UsageError for an unknown ending, DataError for one that does not suit the source.
[[nodiscard]] std::string export_bytes(std::string_view file_name, const ExportSource& source);

/// Throws what `export_bytes` would, before there is a result to write. With no data, it checks only
/// that the ending is known.
void check_export(std::string_view file_name, const Dataset* data, bool with_result);

/// What of the data a file of this name cannot hold, a sentence each.
[[nodiscard]] std::vector<std::string> export_losses(std::string_view file_name, const Dataset& data);

/// The names of the tables that hold the attributes which a file of this name cannot, such as
/// "a.nodes.csv" and "a.labels.csv" for "a.csv". Read together with it, they give the data back.
[[nodiscard]] std::vector<std::string> companion_files(std::string_view file_name, const Dataset& data);

}  // namespace mesoscope
