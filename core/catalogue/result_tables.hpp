#pragma once

#include <string>

#include "catalogue/export.hpp"
#include "io/writers.hpp"

/// A result as CSV, and as attributes for the formats that hold a whole network.
namespace mesoscope {

/// node, group, further levels, names and shares; for slices node, time or layer, group.
[[nodiscard]] std::string groups_csv(const ExportSource& source, char separator);
/// node, group, share: a row for each group that a node is in.
[[nodiscard]] std::string memberships_csv(const ExportSource& source, char separator);
[[nodiscard]] std::string embedding_csv(const ExportSource& source, char separator);
[[nodiscard]] std::string scores_csv(const ExportSource& source, char separator);

[[nodiscard]] io::Annotated annotate(const ExportSource& source, char separator);

}  // namespace mesoscope
