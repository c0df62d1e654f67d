#include "blockmodel/state.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mesoscope::blockmodel {
namespace {

Blocks blocks_of(const Network& network, const Fit& fit, GroupId room) {
  const GroupId groups = fit.groups();
  Blocks blocks(network, fit.levels[0], std::max(groups, std::min(groups + room, group_limit(network))));
  if (fit.levels.size() > 1) std::ranges::copy(fit.levels[1], blocks.parents.begin());
  return blocks;
}

}  // namespace

GroupId group_limit(const Network& network) {
  return static_cast<GroupId>(4096 / std::sqrt(1 + network.payloads.size() + network.layer_count));
}

State::State(const Model& model, const Fit& fit, GroupId room)
    : network_(model.network()),
      levels_(fit.levels),
      length_(fit.length),
      blocks_(blocks_of(network_, fit, room)),
      terms_(model.terms(blocks_, levels_)),
      members_(blocks_.capacity()),
      places_(network_.node_count()),
      move_(blocks_.capacity(), network_.payloads.size()),
      is_lifted_(network_.node_count(), 0),
      costs_(blocks_.capacity()) {
  for (GroupId group = blocks_.capacity(); group-- > 0;) {
    members_[group].reserve(blocks_.sizes[group]);
    if (blocks_.sizes[group] == 0) empty_groups_.push_back(group);
  }
  for (NodeId node = 0; node < network_.node_count(); ++node) {
    places_[node] = static_cast<std::uint32_t>(members_[groups()[node]].size());
    members_[groups()[node]].push_back(node);
  }
}

Fit State::fit() const {
  Fit fit{levels_, length_};
  if (levels_.size() > 1) fit.levels[1] = blocks_.parents;
  compact(fit.levels);
  return fit;
}

GroupId State::spare(GroupId like) {
  if (empty_groups_.empty()) return no_group;
  const GroupId group = empty_groups_.back();
  blocks_.types[group] = blocks_.types[like];
  blocks_.parents[group] = blocks_.parents[like];
  return group;
}

const Move& State::lift(NodeId node) {
  lifted_.assign(1, node);
  return lift(lifted_);
}

const Move& State::lift(std::span<const NodeId> nodes) {
  move_.pick_up(network_, groups(), nodes, is_lifted_);
  return move_;
}

const Move& State::lift_group(GroupId group) {
  lifted_ = members_[group];
  move_.restart(group);
  move_.nodes = lifted_;
  move_.size = blocks_.sizes[group];
  move_.out_degree = blocks_.out_degrees[group];
  move_.in_degree = blocks_.in_degrees[group];
  move_.edges.inside = blocks_.edges(group, group);
  for (GroupId other = 0; other < blocks_.capacity(); ++other) {
    const Count out = blocks_.edges(group, other);
    const Count in = blocks_.directed ? blocks_.edges(other, group) : 0;
    if (other != group && (out | in) != 0) move_.add_edges(other, out, in);
  }
  for (std::size_t payload = 0; payload < move_.payloads.size(); ++payload) {
    const PairTable<double>& table = blocks_.payloads[payload];
    Share<double>& share = move_.payloads[payload];
    share.inside = table(group, group);
    for (const GroupId other : move_.linked) {
      share.out[other] = table(group, other);
      if (blocks_.directed) share.in[other] = table(other, group);
    }
  }
  return move_;
}

std::span<const double> State::changes(std::span<const GroupId> targets) {
  const std::span costs(costs_.data(), targets.size());
  // Only differences count. Zeros would be written by a call, which is slow in WebAssembly.
  std::ranges::fill(costs, 1);
  for (const auto& term : terms_) term->add_costs(move_, targets, costs);
  const double staying = costs[0];
  for (double& cost : costs) cost -= staying;
  return costs;
}

double State::change(GroupId to) { return changes(std::array{move_.from, to})[1]; }

void State::drop(GroupId to, double change) {
  if (blocks_.sizes[to] == 0)
    empty_groups_.erase(std::find(empty_groups_.rbegin(), empty_groups_.rend(), to).base() - 1);
  for (const auto& term : terms_) term->apply(move_, to);
  blocks_.apply(move_, to, move_.size);
  std::vector<NodeId>& left = members_[move_.from];
  for (const NodeId node : move_.nodes) {
    places_[left.back()] = places_[node];
    left[places_[node]] = left.back();
    left.pop_back();
    places_[node] = static_cast<std::uint32_t>(members_[to].size());
    members_[to].push_back(node);
    levels_[0][node] = to;
  }
  if (left.empty()) empty_groups_.push_back(move_.from);
  length_ += change;
}

}  // namespace mesoscope::blockmodel
