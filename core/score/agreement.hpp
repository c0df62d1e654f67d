#pragma once

#include <span>
#include <vector>

#include "graph/partition.hpp"
#include "score/matching.hpp"

namespace mesoscope {

/// The confusion matrix of two partitions, as its non-zero cells in the order of its rows. Nodes that
/// have no group in one of the two are left out.
struct Contingency {
  std::vector<Overlap> cells;
  std::vector<double> row_sums;
  std::vector<double> column_sums;
  double total = 0;
};
[[nodiscard]] Contingency contingency(std::span<const GroupId> rows, std::span<const GroupId> columns);

/// Mutual information over the arithmetic mean of the two entropies. It favours many small groups.
[[nodiscard]] double normalised_mutual_information(const Contingency& table);
/// The same, with what chance would give taken off (Vinh, Epps and Bailey, JMLR 11, 2837, 2010).
[[nodiscard]] double adjusted_mutual_information(const Contingency& table);
/// Hubert and Arabie, doi:10.1007/BF01908075.
[[nodiscard]] double adjusted_rand_index(const Contingency& table);
/// The nodes that differ under the best one-to-one relabelling.
[[nodiscard]] double misplaced_count(const Contingency& table);

/// A new number for each group that makes `groups` agree with `reference` on the most nodes. Groups
/// with no partner get numbers past the reference's.
[[nodiscard]] std::vector<GroupId> best_relabelling(std::span<const GroupId> groups,
                                                    std::span<const GroupId> reference);
/// `groups` under `best_relabelling`.
[[nodiscard]] Partition aligned(Partition groups, std::span<const GroupId> reference);

}  // namespace mesoscope
