#pragma once

#include "blockmodel/counting.hpp"
#include "dynamic/block_counts.hpp"
#include "dynamic/move_screen.hpp"
#include "dynamic/report.hpp"

/// The dynamic stochastic block model of Yang, Chi, Zhu, Gong and Jin, doi:10.1007/s10994-010-5214-7. Each
/// node's group follows a Markov chain, and the groups give the chance of an edge. All the probabilities are
/// integrated out.
namespace mesoscope::dynamic {

enum class EdgeModel { bernoulli, geometric };

/// The counts of the steps from `begin` up to `end` of a history, which it changes. It reads the step before
/// too.
class DynamicBlocks {
 public:
  DynamicBlocks(const Timeline& timeline, History& history, std::size_t begin, std::size_t end, int k,
                EdgeModel model);

  /// Takes a node out of its group at one step, and gives the log-posterior of putting it into each, up to a
  /// constant. `place` must follow.
  std::span<double> lift(std::size_t step, NodeId node);
  void place(std::size_t step, NodeId node, GroupId group);
  /// The most that the log-posterior can gain by a move of the node, going by the counts at the last
  /// `refresh_screen`. It costs a small part of `lift`.
  [[nodiscard]] double most_gain(std::size_t step, NodeId node);
  void refresh_screen();
  /// Gibbs sampling, from temperature 1 down to 0.
  void anneal(const Context& context);

  [[nodiscard]] double log_posterior() const;
  // Posterior means.
  [[nodiscard]] Matrix transitions() const;
  [[nodiscard]] Matrix edge_probabilities() const;

 private:
  void sweep(std::size_t step, std::span<const NodeId> nodes, double temperature, Random& random);
  void count_steps(std::size_t step, NodeId node, double sign);
  [[nodiscard]] GroupId group_before(std::size_t step, NodeId node) const {
    return step > 0 ? history_[step - 1][node] : no_group;
  }
  [[nodiscard]] GroupId group_after(std::size_t step, NodeId node) const {
    return step + 1 < end_ ? history_[step + 1][node] : no_group;
  }
  /// The pairs that count against an edge.
  [[nodiscard]] double holes(double edges, double pairs) const {
    return model_ == EdgeModel::geometric ? pairs : pairs - edges;
  }

  const Timeline& timeline_;
  History& history_;
  std::size_t begin_, end_;
  GroupId k_;
  EdgeModel model_;
  BlockCounts blocks_;
  std::vector<std::vector<double>> sizes_;  ///< At each step from `begin_`.
  Matrix moves_;  ///< From a group to a group, with the prior. The last row is of newcomers.
  std::vector<double> departures_;  ///< The sum of each of those rows.
  NodeTies ties_;
  std::vector<double> scores_, holes_;
  MoveScreen screen_;
  Matrix log_moves_;  ///< Of the chances of `moves_`, for the screen.
  std::size_t moves_until_refresh_ = 0;
  blockmodel::LogFactorial log_factorial_;
};

struct DsbmOptions {
  std::optional<int> k;
  bool online = false;
  EdgeModel edges = EdgeModel::bernoulli;
  TimeOptions time;
};
[[nodiscard]] Result dsbm(const Dataset& data, const DsbmOptions& options = {}, const Context& context = {});

}  // namespace mesoscope::dynamic
