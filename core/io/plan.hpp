#pragma once

#include <string>
#include <vector>

#include "io/layout.hpp"

namespace mesoscope::io {

/// What each of several files or sheets is for.
struct Plan {
  std::vector<Layout> main;  ///< In order. Of a format that is no table, only the source is filled in.
  std::vector<Layout> node_tables;
  std::vector<std::string> notes;
};

/// Sorts the sources out by their content. Their columns have no roles yet. @throws DataError
[[nodiscard]] Plan make_plan(const std::vector<Source>& sources, const ReadOptions& options);

/// Gives a node table its roles, with the header and the column of ids that suit the `known` nodes.
void join_by_ids(Layout& table, const NameIndex& known, const ReadOptions& options);

struct SnapshotTimes {
  std::vector<double> times;
  bool dated = false;
  bool from_names = false;
};
/// The number or date in which the names of the sources differ, or else 1, 2, 3 and so on.
[[nodiscard]] SnapshotTimes snapshot_times(const std::vector<Layout>& snapshots);

}  // namespace mesoscope::io
