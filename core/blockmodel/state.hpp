#pragma once

#include <span>
#include <vector>

#include "blockmodel/model.hpp"

namespace mesoscope::blockmodel {

/// Levels with their description length.
struct Fit {
  Levels levels;
  double length = 0;

  GroupId groups() const { return group_count(levels[0]); }
};

/// The most groups that a level can have. The counts between groups are dense, and this bounds their memory.
[[nodiscard]] GroupId group_limit(const Network& network);

/// The first level of a fit while it is being changed: lift some nodes, ask what each target would cost,
/// and drop them into one, or lift others.
class State {
 public:
  /// With space for `room` more groups, as far as `group_limit` allows. The model must outlive it.
  State(const Model& model, const Fit& fit, GroupId room);
  State(const State&) = delete;

  const Network& network() const { return network_; }
  const Blocks& blocks() const { return blocks_; }
  const Partition& groups() const { return levels_[0]; }
  /// In no particular order.
  std::span<const NodeId> members(GroupId group) const { return members_[group]; }
  /// The fit's length, plus the changes since.
  double length() const { return length_; }
  [[nodiscard]] Fit fit() const;

  /// An empty group with the type and the parent of `like`, or `no_group` if there is no room. It stays
  /// the spare one until something is dropped into it.
  [[nodiscard]] GroupId spare(GroupId like);

  const Move& lift(NodeId node);
  /// The nodes must share a group, and the span must stay valid until the drop.
  const Move& lift(std::span<const NodeId> nodes);
  /// Takes time in the groups, not in the edges.
  const Move& lift_group(GroupId group);
  /// The change in length for each target, the first of which must be the lifted nodes' own group.
  std::span<const double> changes(std::span<const GroupId> targets);
  double change(GroupId to);
  void drop(GroupId to, double change);
  void drop(GroupId to) { drop(to, change(to)); }

 private:
  const Network& network_;
  Levels levels_;
  double length_;
  Blocks blocks_;
  Terms terms_;
  std::vector<std::vector<NodeId>> members_;
  std::vector<std::uint32_t> places_;  ///< Of each node among the members of its group.
  std::vector<GroupId> empty_groups_;
  Move move_;
  std::vector<NodeId> lifted_;
  std::vector<std::uint8_t> is_lifted_;
  std::vector<double> costs_;
};

}  // namespace mesoscope::blockmodel
