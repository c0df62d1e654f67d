#include "blockmodel/chain.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "base/text.hpp"
#include "score/agreement.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr double new_group_chance = 0.01;
/// Edges imagined between every two groups, so that any group can be proposed.
constexpr double smoothing = 0.5;

}  // namespace

Chain::Chain(State& state, bool fixed_count, Random& random, const Context& context)
    : state_(state), blocks_(state.blocks()), fixed_count_(fixed_count), random_(random), context_(context) {}

Count Chain::ends_between(const Move& move, GroupId group, GroupId other) const {
  const Count edges = blocks_.edges_without(move, group, other);
  return blocks_.directed ? edges + blocks_.edges_without(move, other, group)
         : group == other ? 2 * edges
                          : edges;
}

Count Chain::ends_without(const Move& move, GroupId group) const {
  const Count own = move.out_degree + (blocks_.directed ? move.in_degree : 0);
  return blocks_.ends(group) - move.ends_to(group) - (group == move.from ? own : 0);
}

const Move& Chain::lifted(NodeId node) {
  if (move_ == nullptr) move_ = &state_.lift(node);
  return *move_;
}

NodeId Chain::other_end(NodeId node) {
  const Graph& graph = state_.network().graph;
  const std::uint32_t place = random_.below(state_.network().ends(node));
  if (!graph.weighted()) {
    const std::uint32_t out = graph.out.degree(node);
    if (place < out) return graph.out.row(node)[place];
    return place < graph.degree(node) ? graph.in.row(node)[place - out] : node;
  }
  NodeId end = node;
  double passed = 0;
  graph.for_each_neighbour(node, [&](NodeId other, double edges) {
    if (passed <= place && place < passed + edges) end = other;
    passed += edges;
  });
  return end;
}

GroupId Chain::far_end(NodeId node, GroupId group, Count place) {
  const Count* row = blocks_.edges.row(group);
  GroupId other = group;
  Count ends = 2 * row[group];
  for (GroupId next = 0; place >= ends; other = next++) {
    place -= ends;
    ends = next == group ? 0 : row[next] + (blocks_.directed ? blocks_.edges(next, group) : 0);
  }
  // The node's own edges count as the last of each pair of groups, so most draws are clear of them.
  const bool clear = place + 2 * state_.network().ends(node) < ends;
  return clear || place < ends_between(lifted(node), group, other) ? other : no_group;
}

// The proposal follows the counts without the node, so it is the same before and after the move. It draws
// from the full counts and throws back the node's share, since most proposals name the node's own group and
// need no look at its edges.
GroupId Chain::propose(NodeId node) {
  const GroupId from = state_.groups()[node];
  const bool alone = blocks_.sizes[from] == 1;
  if (const NodeId neighbour = other_end(node); neighbour != node) {
    const GroupId near = state_.groups()[neighbour];
    const Count ends = blocks_.ends(near);
    const double all = ends + smoothing * (blocks_.count - (alone ? 1 : 0));
    for (double place = 0; (place = random_.uniform() * all) < ends;) {
      if (const GroupId far = far_end(node, near, static_cast<Count>(place)); far != no_group) return far;
    }
  }
  while (true) {
    const auto group = static_cast<GroupId>(random_.below(blocks_.capacity()));
    if (blocks_.sizes[group] > (group == from ? 1 : 0)) return group;
  }
}

double Chain::proposal_chance(const Move& move, GroupId to) const {
  if (blocks_.size_without(move, to) == 0) return new_group_chance;
  const GroupId count = blocks_.count_without(move);
  const Count ends = state_.network().ends(move.nodes[0]);
  if (ends == 0) return (1 - new_group_chance) / count;
  const auto by_way_of = [&](GroupId near) {
    return move.ends_to(near) * (ends_between(move, to, near) + smoothing) /
           (ends_without(move, near) + smoothing * count);
  };
  double sum = 2.0 * move.edges.inside / count + by_way_of(move.from);
  for (const GroupId near : move.linked) sum += by_way_of(near);
  return (1 - new_group_chance) * sum / ends;
}

bool Chain::move_node(NodeId node) {
  const GroupId from = state_.groups()[node];
  const bool alone = blocks_.sizes[from] == 1;
  const bool opens = random_.chance(new_group_chance);
  if ((alone && opens) || (fixed_count_ && (alone || opens)) || (alone && blocks_.count == 1)) return false;
  move_ = nullptr;
  const GroupId to = opens ? state_.spare(from) : propose(node);
  if (to == from || to == no_group || blocks_.types[to] != blocks_.types[from]) return false;
  // A new group opens under its node's old parent, so only a move to a sibling can be undone.
  if (alone && blocks_.parents[to] != blocks_.parents[from]) return false;
  const Move& move = lifted(node);
  const double change = state_.change(to);
  if (change > 50) return false;
  const double odds = math::exp(-change) * proposal_chance(move, from) / proposal_chance(move, to);
  if (!random_.chance(odds)) return false;
  state_.drop(to, change);
  return true;
}

[[gnu::noinline]] std::uint32_t Chain::move_nodes() {
  std::uint32_t moves = 0;
  for (NodeId node = 0; node < state_.network().node_count(); ++node) {
    if (node % 1024 == 0) context_.checkpoint();
    moves += move_node(node) ? 1 : 0;
  }
  return moves;
}

void Chain::arrange(const std::vector<bool>& sides) {
  std::vector<NodeId> moving;
  for (const bool side : {false, true}) {
    moving.clear();
    for (std::size_t at = 0; at < free_.size(); ++at) {
      if (sides[at] == side && state_.groups()[free_[at]] != pair_[side]) moving.push_back(free_[at]);
    }
    if (moving.empty()) continue;
    state_.lift(moving);
    state_.drop(pair_[side]);
  }
}

double Chain::sweep_pair(const std::vector<bool>* sides) {
  double log_chance = 0;
  for (std::size_t at = 0; at < free_.size(); ++at) {
    if (at % 1024 == 0) context_.checkpoint();
    const bool side = state_.lift(free_[at]).from == pair_[1];
    const double change = state_.change(pair_[!side]);
    const double lesser_odds = math::exp(-std::abs(change));
    const bool moves = sides != nullptr ? (*sides)[at] != side
                                        : random_.chance((change > 0 ? lesser_odds : 1) / (1 + lesser_odds));
    log_chance -= math::log1p(lesser_odds) + std::max(0.0, moves ? change : -change);
    if (moves) state_.drop(pair_[!side], change);
  }
  return log_chance;
}

void Chain::launch() {
  const double bias = random_.uniform();
  std::vector<bool> sides(free_.size());
  for (std::size_t at = 0; at < free_.size(); ++at) sides[at] = random_.chance(bias);
  arrange(sides);
  for (int sweep = 0; sweep < 4; ++sweep) sweep_pair();
}

void Chain::join_pair() {
  state_.lift_group(pair_[1]);
  state_.drop(pair_[0]);
}

void Chain::merge_or_split() {
  const Network& network = state_.network();
  const NodeId first = random_.below(network.node_count());
  NodeId second = first;
  const std::uint32_t hops = random_.below(3);
  if (hops == 0) second = random_.below(network.node_count());
  for (std::uint32_t hop = 0; hop < hops; ++hop) second = network.neighbour(second, random_.next() >> 32);
  pair_ = {state_.groups()[first], state_.groups()[second]};
  const bool together = pair_[0] == pair_[1];
  const bool redeal = fixed_count_ || random_.chance(0.2);
  if (first == second || network.type(first) != network.type(second) || (redeal && together)) return;
  if (!redeal && blocks_.parents[pair_[0]] != blocks_.parents[pair_[1]]) return;

  // The proposal is accepted if its length, corrected for the odds of proposing it, is below this.
  const double bar = state_.length() + random_.exponential();
  if (!redeal && !together) {
    state_.lift_group(pair_[1]);
    if (state_.length() + state_.change(pair_[0]) > bar) return;  // The correction could only make it worse.
  }
  free_.clear();
  for (std::size_t side = 0; side < (together ? 1 : 2); ++side) {
    for (const NodeId node : state_.members(pair_[side])) {
      if (node != first && node != second) free_.push_back(node);
    }
  }
  std::ranges::sort(free_);
  random_.shuffle(free_);

  if (together) {
    pair_[1] = state_.spare(pair_[0]);
    if (pair_[1] == no_group) return;
    state_.lift(second);
    state_.drop(pair_[1]);
    launch();
    const double forwards = sweep_pair();
    if (state_.length() + forwards > bar) join_pair();
    return;
  }
  std::vector<bool> sides(free_.size());
  for (std::size_t at = 0; at < free_.size(); ++at) sides[at] = state_.groups()[free_[at]] == pair_[1];
  launch();
  const double backwards = sweep_pair(&sides);
  if (redeal) {
    launch();
    const double forwards = sweep_pair();
    if (state_.length() + forwards - backwards > bar) arrange(sides);
    return;
  }
  state_.lift_group(pair_[1]);
  if (state_.length() + state_.change(pair_[0]) - backwards <= bar) join_pair();
}

namespace {

GroupId room_for(const Fit& fit) { return fit.groups() / 2 + 16; }

/// The levels above the first, each given the others.
void sweep_above(const Model& model, Fit& fit, Random& random, const Context& context) {
  if (fit.levels.size() < 3) return;
  const std::unique_ptr<Model> coarser = model.coarser(fit.levels[0]);
  Fit upper{{fit.levels.begin() + 1, fit.levels.end()}, fit.length};
  State state(*coarser, upper, room_for(upper));
  Chain chain(state, false, random, context);
  chain.move_nodes();
  chain.merge_or_split();
  upper = state.fit();
  sweep_above(*coarser, upper, random, context);
  std::ranges::move(upper.levels, fit.levels.begin() + 1);
  fit.length = upper.length;
}

}  // namespace

void run_chain(const Model& model, Fit fit, bool fixed_count, int sweeps, const Context& context,
               const std::function<void(int, const Fit&)>& visit) {
  Random random = context.random(2);
  const auto record = [&](const std::string& caption) {
    if (context.steps == nullptr) return;
    std::vector<Step>& steps = *context.steps;
    steps.push_back(
        {.caption = caption,
         .groups = aligned(fit.levels[0], steps.empty() ? canonical(fit.levels[0]) : steps.back().groups),
         .value = fit.length});
  };
  record(concat("The chain starts with ", counted(fit.groups(), "group"), '.'));
  std::unique_ptr<State> state;
  // These take about as long as the single moves. Their number must not follow the state, or it would bias
  // it.
  const GroupId attempts = 2 + fit.groups() / 8;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    context.progress(static_cast<double>(sweep) / sweeps, "Sampling");
    // A state is made afresh when the levels above it have changed, or when it runs short of room.
    if (!state || fit.levels.size() > 2 || state->blocks().capacity() < fit.groups() + 8) {
      state.reset();
      state = std::make_unique<State>(model, fit, room_for(fit));
    }
    Chain chain(*state, fixed_count, random, context);
    const std::uint32_t moves = chain.move_nodes();
    for (int attempt = 0; attempt < attempts; ++attempt) chain.merge_or_split();
    fit = state->fit();
    sweep_above(model, fit, random, context);
    record(concat("In sweep ", sweep + 1, ", ", counted(moves, "node"),
                  " moved singly; after tries at merging and ", "splitting, the network has ",
                  counted(fit.groups(), "group"), '.'));
    visit(sweep, fit);
  }
}

}  // namespace mesoscope::blockmodel
