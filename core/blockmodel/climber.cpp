#include "blockmodel/climber.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/math.hpp"
#include "blockmodel/clusters.hpp"

namespace mesoscope::blockmodel {
namespace {

/// The draws of near and of far targets for a node, and for a merge.
constexpr std::uint32_t node_draws = 8;
constexpr std::uint32_t merge_draws = 12;
constexpr std::size_t most_draws = 24;
/// The lead of a node that sees no other group, and what a node loses when a neighbour moves, in nats.
constexpr float unopposed_lead = 6;
constexpr float neighbour_push = 1.5;
/// A group with so many times fewer edges than another is a crumb beside it.
constexpr int crumb_ratio = 8;

}  // namespace

Climber::Climber(State& state, GroupId fewest, Random& random, const Context& context)
    : state_(state),
      graph_(state.network().graph),
      fewest_(fewest),
      random_(random),
      context_(context),
      leads_(graph_.node_count(), -1),
      targets_(state.blocks().capacity()),
      is_target_(state.blocks().capacity(), 0) {}

void Climber::start_targets(GroupId from) {
  for (const GroupId group : targets_) is_target_[group] = 0;
  targets_.clear();
  targets_.add_if(true, from);
  is_target_[from] = 1;
}

void Climber::add_targets(std::span<const GroupId> groups) {
  const std::uint8_t* types = state_.blocks().types.data();
  const std::uint8_t type = types[targets_[0]];
  Count* is_target = is_target_.data();
  GroupList::Filler targets(targets_);
  for (const GroupId group : groups) {
    const Count allowed = types[group] == type ? 1 : 0;
    targets.add_if(allowed > is_target[group], group);
    is_target[group] = allowed;
  }
}

// Each step is taken for all the draws before the next, so that their waits for memory overlap.
void Climber::draw_targets(std::span<const NodeId> nodes, std::uint32_t near, std::uint32_t far) {
  const Network& network = state_.network();
  const auto count = static_cast<std::uint32_t>(nodes.size());
  const bool few = count == 1 && graph_.degree(nodes[0]) <= near;
  std::array<NodeId, 3 * most_draws> drawn;
  std::array<std::uint32_t, most_draws> onward;
  Random random = random_;
  const std::uint32_t draws = few ? far : near;
  for (std::uint32_t draw = 0; draw < draws; ++draw) {
    const std::uint64_t bits = random.next();
    drawn[draw] = network.neighbour(nodes[count == 1 ? 0 : random.below(count)], bits >> 32);
    onward[draw] = static_cast<std::uint32_t>(bits);
  }
  random_ = random;
  std::uint32_t size = few ? 0 : near;
  for (std::uint32_t draw = 0; draw < far; ++draw)
    drawn[size++] = network.neighbour(drawn[draw], onward[draw]);
  if (few) graph_.for_each_neighbour(nodes[0], [&](NodeId other, double) { drawn[size++] = other; });
  for (std::uint32_t draw = 0; network.kin && draw < far; ++draw) {
    const NodeId node = nodes[count == 1 ? 0 : random_.below(count)];
    drawn[size++] = network.kin(node, random_);
  }
  const GroupId* groups = state_.groups().data();
  std::array<GroupId, drawn.size()> found;
  for (std::uint32_t at = 0; at < size; ++at) found[at] = groups[drawn[at]];
  start_targets(groups[nodes[0]]);
  add_targets({found.data(), size});
}

bool Climber::can_leave(GroupId group, std::size_t size) const {
  return state_.members(group).size() > size || state_.blocks().count > fewest_;
}

bool Climber::choose(double temperature) {
  const std::span<const double> changes = state_.changes(targets_);
  std::size_t best = 0;
  double least = 0, second = 1e6;
  for (std::size_t at = 1; at < changes.size(); ++at) {
    second = std::min(second, std::max(least, changes[at]));
    best = changes[at] < least ? at : best;
    least = std::min(least, changes[at]);
  }
  std::size_t chosen = best;
  if (const double hopeless = least + 8 * temperature; second < hopeless) {
    odds_.clear();
    for (const double change : changes)
      odds_.push_back(change < hopeless ? math::exp((least - change) / temperature) : 0);
    chosen = random_.weighted(odds_);
  } else if (least > -least_gain) {
    chosen = 0;
  }
  lead_ = chosen == best ? second - least : least - changes[chosen];
  if (chosen > 0) state_.drop(targets_[chosen], changes[chosen]);
  return chosen > 0;
}

void Climber::unsettle_around(std::span<const NodeId> nodes) {
  for (const NodeId node : nodes)
    graph_.for_each_neighbour(node, [&](NodeId other, double) { leads_[other] -= neighbour_push; });
}

void Climber::unsettle(std::span<const NodeId> nodes) {
  for (const NodeId node : nodes) leads_[node] = -1;
}

void Climber::stir() {
  for (float& lead : leads_) lead = lead * 0.5F - 0.3F;
}

[[gnu::noinline]] void Climber::sweep(double temperature) {
  for (NodeId node = 0; node < graph_.node_count(); ++node) {
    if (node % 1024 == 0) context_.checkpoint();
    if (leads_[node] >= 3 * temperature) continue;
    leads_[node] = unopposed_lead;
    if (!can_leave(state_.groups()[node], 1)) continue;
    draw_targets({&node, 1}, node_draws, node_draws);
    if (targets_.size() == 1) continue;
    state_.lift(node);
    if (choose(temperature)) unsettle_around({&node, 1});
    leads_[node] = static_cast<float>(lead_);
  }
}

bool Climber::offer(std::span<const NodeId> nodes, std::span<const GroupId> targets, double temperature) {
  start_targets(state_.groups()[nodes[0]]);
  for (const GroupId group : targets) {
    if (state_.blocks().sizes[group] > 0) add_targets({&group, 1});
  }
  if (targets_.size() == 1 || !can_leave(targets_[0], nodes.size())) return false;
  state_.lift(nodes);
  return choose(temperature);
}

void Climber::settle(int most) {
  for (int pass = 0; pass < most; ++pass) {
    const double before = state_.length();
    sweep();
    if (before - state_.length() < 2e-4 * graph_.edge_count) break;
  }
}

GroupId Climber::merge(GroupId most, bool forced) {
  const Blocks& blocks = state_.blocks();
  std::vector<std::tuple<double, GroupId, GroupId>> offers;
  for (GroupId group = 0; group < blocks.capacity(); ++group) {
    if (blocks.sizes[group] == 0) continue;
    context_.checkpoint();
    const Move& move = state_.lift_group(group);
    draw_targets(move.nodes, merge_draws, merge_draws);
    // With few groups, or none in sight, it is cheap or needful to try them all.
    const bool all = blocks.count <= 24 || targets_.size() == 1;
    const GroupId first = all ? static_cast<GroupId>(random_.below(blocks.capacity())) : 0;
    for (GroupId step = 0; all && step < blocks.capacity() && targets_.size() < 24; ++step) {
      const GroupId other = (first + step) % blocks.capacity();
      if (blocks.sizes[other] > 0) add_targets({&other, 1});
    }
    if (targets_.size() == 1) continue;
    const std::span<const double> changes = state_.changes(targets_);
    const auto best = std::min_element(changes.begin() + 1, changes.end());
    if (forced || *best < -least_gain) offers.emplace_back(*best, group, targets_[best - changes.begin()]);
  }
  std::ranges::sort(offers);

  // A price is stale once either group has changed, so each group merges once. A group hardly changes by
  // taking in a far smaller one, though, and may take in many: else the last crumbs would need a pass each.
  std::vector<bool> used(blocks.capacity());
  GroupId merges = 0;
  for (std::size_t at = 0; at < offers.size() && std::cmp_less(at, 2 * most); ++at) {
    const auto [price, group, partner] = offers[at];
    if (merges == most || blocks.count <= fewest_) break;
    if (used[group] || used[partner]) continue;
    state_.lift_group(group);
    const double change = state_.change(partner);
    if (!forced && change > -least_gain) continue;
    const bool crumb = crumb_ratio * std::int64_t{blocks.ends(group)} < blocks.ends(partner);
    unsettle(state_.members(group));
    if (!crumb) unsettle(state_.members(partner));
    state_.drop(partner, change);
    used[group] = true;
    used[partner] = !crumb;
    ++merges;
  }
  return merges;
}

NodeLists Climber::move_clusters() {
  const Network& network = state_.network();
  const Blocks& blocks = state_.blocks();
  Clusters clusters(network);
  std::vector<std::int64_t> limits(blocks.capacity());
  std::int64_t limit = 2 * std::int64_t{network.edges()} / network.node_count() + 1;
  for (bool growing = true; growing;) {
    limit *= 4;
    std::int64_t unfinished = 0;
    for (GroupId group = 0; group < blocks.capacity(); ++group) {
      const std::int64_t most = (std::int64_t{blocks.ends(group)} + blocks.sizes[group]) * 3 / 5;
      limits[group] = std::min(limit, most);
      if (most > limit) unfinished += most;
    }
    growing = unfinished > network.edges() / 8;
    clusters.grow(state_.groups(), limits, 1, random_, context_);
    for (std::size_t cluster = 0; cluster < clusters.members().size(); ++cluster) {
      const std::span<const NodeId> nodes = clusters.members()[cluster];
      if (nodes.size() == 1 || !can_leave(state_.groups()[nodes[0]], nodes.size())) continue;
      const auto draws = static_cast<std::uint32_t>(std::min<std::size_t>(4 + nodes.size(), most_draws));
      draw_targets(nodes, draws, draws / 2);
      if (targets_.size() == 1) continue;
      state_.lift(nodes);
      if (choose(0)) unsettle_around(nodes);
    }
  }
  std::vector<GroupId> largest(blocks.capacity(), no_group);
  for (std::size_t cluster = 0; cluster < clusters.members().size(); ++cluster) {
    GroupId& best = largest[state_.groups()[clusters.members()[cluster][0]]];
    if (best == no_group || clusters.volumes()[cluster] > clusters.volumes()[best])
      best = static_cast<GroupId>(cluster);
  }
  NodeLists parts;
  for (const GroupId cluster : largest) {
    if (cluster != no_group) parts.push_back(clusters.members()[cluster]);
  }
  return parts;
}

void Climber::split(const NodeLists& parts) {
  for (const std::uint32_t part : random_.permutation(static_cast<std::uint32_t>(parts.size()))) {
    if (parts[part].empty()) continue;
    const GroupId group = state_.groups()[parts[part][0]];
    const GroupId spare = state_.spare(group);
    if (spare == no_group || parts[part].size() == state_.members(group).size()) continue;
    unsettle(state_.members(group));
    state_.lift(parts[part]);
    state_.drop(spare);
  }
}

}  // namespace mesoscope::blockmodel
