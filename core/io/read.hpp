#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "graph/dataset.hpp"
#include "method/parameter.hpp"

namespace mesoscope {

struct InputFile {
  std::string name;
  std::string bytes;
  bool node_table = false;  ///< The user said so. Otherwise the content decides.
  MESOSCOPE_FIELDS(name, bytes, node_table)
};

/// What the user says about the files, over what their content suggests.
struct ReadOptions {
  std::optional<bool> directed;
  bool multigraph = false;
  /// A column that holds known groups, and so is no coordinate of a table of points.
  std::string truth;
};
[[nodiscard]] const Parameters<ReadOptions>& read_parameters();

/// One data set from one file, or from several that belong together. @throws DataError
[[nodiscard]] Dataset read_dataset(std::span<const InputFile> files, const ReadOptions& options = {},
                                   const Context& context = {});

/// A table whose first column names the nodes of `data` and whose other columns are their groups, one
/// level each, finest first. @throws DataError
[[nodiscard]] std::vector<Partition> read_partition(const InputFile& file, const Dataset& data,
                                                    const ReadOptions& options = {});

}  // namespace mesoscope
