#pragma once

#include <array>
#include <functional>
#include <vector>

#include "base/context.hpp"
#include "blockmodel/state.hpp"

namespace mesoscope::blockmodel {

/// Markov chain Monte Carlo on the first level of a state. It visits each partition, whatever its numbering,
/// in proportion to exp(-length).
class Chain {
 public:
  /// With `fixed_count`, no group ever opens or closes.
  Chain(State& state, bool fixed_count, Random& random, const Context& context);

  /// One attempt to move each node (Peixoto, doi:10.1103/PhysRevE.89.012804). Returns the moves made.
  std::uint32_t move_nodes();
  /// One attempt to merge two groups, to split one, or to deal two out afresh (Peixoto,
  /// doi:10.1103/PhysRevE.102.012305). As in Jain and Neal's sampler, two nodes are drawn first and stay
  /// apart throughout a split, so the choice of groups needs no correction.
  void merge_or_split();

 private:
  bool move_node(NodeId node);
  /// Lifts the node once in an attempt, and only if its edges are asked for.
  const Move& lifted(NodeId node);
  GroupId propose(NodeId node);
  /// Of a random one of its edges. For a loop, or with no edge, that is the node itself.
  NodeId other_end(NodeId node);
  /// The ends in `group` of edges whose other end is in `other`, without the lifted node.
  Count ends_between(const Move& move, GroupId group, GroupId other) const;
  Count ends_without(const Move& move, GroupId group) const;
  /// Where the end with this number among those of a group leads, or `no_group` if the edge is the node's.
  GroupId far_end(NodeId node, GroupId group, Count place);
  double proposal_chance(const Move& move, GroupId to) const;

  /// Puts each of `free_` into the first group, or if its flag is set into the second.
  void arrange(const std::vector<bool>& sides);
  /// A Gibbs sweep of `free_` between the two groups, or one that is made to end in `sides`. Returns the
  /// logarithm of its probability.
  double sweep_pair(const std::vector<bool>* sides = nullptr);
  /// A rough split that owes nothing to the present one.
  void launch();
  void join_pair();

  State& state_;
  const Blocks& blocks_;
  bool fixed_count_;
  Random& random_;
  const Context& context_;
  const Move* move_ = nullptr;
  std::array<GroupId, 2> pair_{};
  std::vector<NodeId> free_;  ///< The members of the pair, but for the two drawn nodes.
};

/// Runs the chain from a fit, on all its levels but a last single group, and shows each sweep's outcome.
/// If `context.steps` is set they are recorded there too.
void run_chain(const Model& model, Fit fit, bool fixed_count, int sweeps, const Context& context,
               const std::function<void(int sweep, const Fit&)>& visit);

}  // namespace mesoscope::blockmodel
