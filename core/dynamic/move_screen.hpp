#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "graph/partition.hpp"

namespace mesoscope::dynamic {

/// Tells, without a logarithm, which moves of a node between the groups of a block model are not worth
/// pricing exactly. A move's gain is the change in log-likelihood at the blocks' present probabilities, plus
/// what comes of their adapting to it. That is about half a chi-squared statistic, and the screen allows for
/// a whole one.
class MoveScreen {
 public:
  /// In nats, for what the expansion leaves out. Callers add it to the gains.
  static constexpr double margin = 2;

  explicit MoveScreen(std::size_t k);

  /// The chance of an edge from a node of `group` to one of `other`, and the number of trials behind it.
  void set(GroupId group, GroupId other, double chance, double trials);
  /// Adds to `gains` the most that a node can gain by leaving `own` for each group. It has so many `edges`
  /// and `holes`, the trials that failed, with each group.
  void add_gains(GroupId own, std::span<const double> edges, std::span<const double> holes,
                 std::span<double> gains);

 private:
  Matrix chances_, log_edges_, log_holes_, precisions_;  ///< A row for each `other`.
  std::vector<double> fits_, slacks_;
};

}  // namespace mesoscope::dynamic
