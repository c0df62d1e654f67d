#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "blockmodel/state.hpp"

namespace mesoscope::blockmodel {

/// Below this, a gain may be rounding error.
inline constexpr double least_gain = 1e-6;

/// The steps that the search is made of, on one state.
class Climber {
 public:
  /// It never leaves fewer than `fewest` groups.
  Climber(State& state, GroupId fewest, Random& random, const Context& context);

  /// Offers each node that is in doubt a few likely groups. At temperature 0 it takes the best; above that it
  /// draws one. A node whose group wins by a wide lead is passed over until changes around it use the lead
  /// up.
  void sweep(double temperature = 0);
  /// The same for some nodes of one group, which move together, and given targets. Says whether they moved.
  bool offer(std::span<const NodeId> nodes, std::span<const GroupId> targets, double temperature = 0);
  /// Greedy sweeps, until one gains little or `most` are done.
  void settle(int most);
  /// Casts doubt on every node, for when the groups themselves have changed.
  void stir();

  /// Makes up to `most` of the best merges, and of those only the ones that pay unless `forced`. Returns
  /// their number.
  GroupId merge(GroupId most, bool forced);
  /// Grows clusters within the groups and offers each one other groups, from the smallest size to half a
  /// group. Returns a part of each group, as the last clusters suggest.
  NodeLists move_clusters();
  /// Gives each part, which lies within one group, a new group while there is room.
  void split(const NodeLists& parts);

 private:
  void start_targets(GroupId from);
  void add_targets(std::span<const GroupId> groups);
  /// Adds the groups of some neighbours of the nodes, and of some of their neighbours in turn.
  void draw_targets(std::span<const NodeId> nodes, std::uint32_t near, std::uint32_t far);
  bool can_leave(GroupId group, std::size_t size) const;
  /// Drops the lifted nodes into one of the targets, and says whether that is another group.
  bool choose(double temperature);
  void unsettle(std::span<const NodeId> nodes);
  void unsettle_around(std::span<const NodeId> nodes);

  State& state_;
  const Graph& graph_;
  GroupId fewest_;
  Random& random_;
  const Context& context_;
  /// By how much each node's own group beat the next best at its last visit, less what has happened since.
  std::vector<float> leads_;
  GroupList targets_;
  std::vector<Count> is_target_;
  std::vector<double> odds_;
  double lead_ = 0;  ///< Of the last choice.
};

}  // namespace mesoscope::blockmodel
