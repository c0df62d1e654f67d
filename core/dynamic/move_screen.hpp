#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "graph/partition.hpp"

namespace mesoscope::dynamic {

/// Tells, without a logarithm, which moves of a node between the groups of a block model are not worth
/// pricing exactly. A move gains what the slopes of the score say, plus what comes of the blocks'
/// probabilities adapting to it. That is about half a chi-squared statistic, and the screen allows for a
/// whole one.
class MoveScreen {
 public:
  /// In nats, for what the expansion leaves out. Callers add it to the gains.
  static constexpr double margin = 2;

  explicit MoveScreen(std::size_t k);

  struct Block {
    double chance, trials;      ///< Of an edge, and the number behind that estimate.
    double per_edge, per_hole;  ///< The slopes. For a likelihood, they are the logarithms of the two chances.
  };
  /// For the edges from a node of `group` to one of `other`.
  void set(GroupId group, GroupId other, const Block& block);
  /// Adds to `gains` the most that a node can gain by leaving `own` for each group. It has so many `edges`
  /// and `holes`, the trials that failed, with each group.
  void add_gains(GroupId own, std::span<const double> edges, std::span<const double> holes,
                 std::span<double> gains);

 private:
  Matrix chances_, per_edge_, per_hole_, precisions_;  ///< A row for each `other`.
  std::vector<double> fits_, slacks_;
};

}  // namespace mesoscope::dynamic
