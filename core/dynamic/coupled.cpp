#include "dynamic/coupled.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "graph/operations.hpp"
#include "linalg/kernels.hpp"
#include "modularity/null_model.hpp"
#include "modularity/search.hpp"

namespace mesoscope::dynamic {
namespace {

/// Gives all the copies of one node their best groups at once, by Viterbi's recursion. Moving one copy at a
/// time breaks two couplings before it gains anything, and so cannot move a stretch of them.
class PathMover {
 public:
  PathMover(const Adjacency& rows, SliceModel model, Partition& groups, double coupling)
      : rows_(rows),
        model_(std::move(model)),
        groups_(groups),
        coupling_(coupling),
        tally_(groups.size() + 1),
        slots_(groups.size(), none) {
    model_.assign(groups);
  }

  [[gnu::noinline]] void move(std::span<const NodeId> copies) {
    if (copies.size() < 2) return;
    const auto lifted = static_cast<GroupId>(groups_.size());
    for (const NodeId copy : copies) {
      consider(groups_[copy]);
      model_.leave(copy, std::exchange(groups_[copy], lifted));
    }
    for (std::uint32_t step = 0; step < copies.size(); ++step) {
      GroupId best = candidates_[0];
      double best_gain = 0;
      tally_.add_row(rows_, copies[step], groups_.data());
      tally_.drain([&](GroupId group, double weight) {
        if (group == lifted) return;
        ties_.push_back({step, group, weight});
        if (weight <= best_gain) return;
        if (const double gain = weight - model_.expected(copies[step], group); gain > best_gain)
          best = group, best_gain = gain;
      });
      consider(best);
    }
    follow_best_path(copies);
    for (const GroupId group : candidates_) slots_[group] = none;
    candidates_.clear();
    ties_.clear();
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Tie {
    std::uint32_t step;
    GroupId group;
    double weight;
  };

  void consider(GroupId group) {
    if (slots_[group] != none) return;
    slots_[group] = candidates_.size();
    candidates_.push_back(group);
  }

  void follow_best_path(std::span<const NodeId> copies) {
    const std::size_t width = candidates_.size();
    totals_.assign(copies.size() * width, 0);
    const auto row = [&](std::size_t step) { return std::span(totals_).subspan(step * width, width); };
    for (const Tie& tie : ties_) {
      if (slots_[tie.group] != none) row(tie.step)[slots_[tie.group]] = tie.weight;
    }
    for (std::size_t step = 0; step < copies.size(); ++step) {
      const double switched = step == 0 ? 0 : std::ranges::max(row(step - 1));
      for (std::size_t slot = 0; slot < width; ++slot) {
        row(step)[slot] += (step == 0 ? 0 : std::max(switched, row(step - 1)[slot] + coupling_)) -
                           model_.expected(copies[step], candidates_[slot]);
      }
    }
    std::size_t slot = none;
    for (std::size_t step = copies.size(); step-- > 0;) {
      const auto best = std::ranges::max_element(row(step));
      if (slot == none || *best > row(step)[slot] + coupling_) slot = best - row(step).begin();
      groups_[copies[step]] = candidates_[slot];
      model_.join(copies[step], candidates_[slot]);
    }
  }

  const Adjacency& rows_;
  SliceModel model_;
  Partition& groups_;
  double coupling_;
  GroupTally tally_;
  std::vector<std::uint32_t> slots_;  ///< Of each group among the candidates.
  std::vector<GroupId> candidates_;   ///< The node's own groups, and the best of each snapshot.
  std::vector<Tie> ties_;
  std::vector<double> totals_;
};

}  // namespace

CoupledGraph::CoupledGraph(const Timeline& timeline, Strengths strengths)
    : timeline_(timeline), strengths_(strengths), model_(timeline.size(), timeline[0].graph.directed) {
  for (const Snapshot& snapshot : timeline.snapshots)
    owners_.insert(owners_.end(), snapshot.nodes.begin(), snapshot.nodes.end());
  copies_ = group_members(owners_);
  std::uint64_t couplings = 0;
  for (std::size_t node = 0; node < copies_.size(); ++node)
    couplings += copies_[node].size() * (timeline.ordered ? 2 : std::uint64_t{copies_[node].size()});
  if (couplings > 100'000'000)
    throw DataError("There are too many layers to couple each with every other. Give --ordered.");
  rows_.neighbours.reserve(2 * timeline.edge_count() + couplings);
  const bool weighted =
      strengths.coupling != 1 || std::ranges::any_of(timeline.snapshots, &Graph::weighted, &Snapshot::graph);
  if (weighted) rows_.weights.reserve(rows_.neighbours.capacity());
  std::vector<std::uint32_t> visits(timeline.node_count);
  for (std::size_t step = 0; step < timeline.size(); ++step) add_snapshot(step, weighted, visits);
}

void CoupledGraph::add_snapshot(std::size_t step, bool weighted, std::vector<std::uint32_t>& visits) {
  const Graph& graph = timeline_[step].graph;
  const double scale = std::sqrt(strengths_.resolution / ((graph.directed ? 1 : 2) * graph.total_weight));
  const std::vector<double> out = out_strengths(graph);
  const std::vector<double> in = graph.directed ? in_strengths(graph) : out;
  const auto link = [&](NodeId copy, double weight) {
    rows_.neighbours.push_back(copy);
    if (weighted) rows_.weights.push_back(weight);
  };
  std::vector<NodeId> copy_of(timeline_.node_count);
  for (const NodeId node : timeline_[step].nodes) copy_of[node] = copies_[node][visits[node]];
  for (const NodeId node : timeline_[step].nodes) {
    graph.for_each_neighbour(node, [&](NodeId neighbour, double weight) {
      if (neighbour != node) link(copy_of[neighbour], weight);
    });
    const std::size_t own = visits[node]++;
    const std::size_t reach = timeline_.ordered ? 1 : copies_[node].size();
    for (std::size_t other = own - std::min(own, reach);
         other < std::min(copies_[node].size(), own + reach + 1); ++other) {
      if (other != own && strengths_.coupling > 0) link(copies_[node][other], strengths_.coupling);
    }
    rows_.offsets.push_back(static_cast<std::uint32_t>(rows_.neighbours.size()));
    model_.add_node(step, scale * out[node], scale * in[node]);
  }
}

History CoupledGraph::summed_groups(const Context& context) const {
  const Adjacency rows = merge_level(rows_, owners_);  // The couplings become loops, which it drops.
  std::vector<double> degrees(copies_.size());
  double total = 0;
  for (const Snapshot& snapshot : timeline_.snapshots) {
    const Graph& graph = snapshot.graph;
    add_multiple(degrees.data(), 1, out_strengths(graph).data(), degrees.size());
    if (graph.directed) add_multiple(degrees.data(), 1, in_strengths(graph).data(), degrees.size());
    total += 2 * graph.total_weight;
  }
  ModularitySearch search(rows, ProductModel(std::move(degrees), strengths_.resolution / total), context);
  Partition groups = search.louvain(singletons(copies_.size()));
  groups.resize(timeline_.node_count);
  return held_constant(timeline_, groups);
}

Partition CoupledGraph::groups_of(const History& history) const {
  Partition groups;
  for (std::size_t step = 0; step < history.size(); ++step) {
    for (const NodeId node : timeline_[step].nodes) groups.push_back(history[step][node]);
  }
  close_gaps(groups);
  return groups;
}

CoupledGraph::Scored CoupledGraph::finish(Partition groups, const Context& context) const {
  if (timeline_.ordered && strengths_.coupling > 0) {
    PathMover mover(rows_, model_, groups, strengths_.coupling);
    for (std::size_t node = 0; node < copies_.size(); ++node) {
      if (node % 64 == 0) context.checkpoint();
      mover.move(copies_[node]);
    }
  }
  History history;
  auto next = groups.begin();
  for (const Snapshot& snapshot : timeline_.snapshots) {
    history.push_back(spread_over_all(snapshot, {next, next + std::ssize(snapshot.nodes)}));
    next += std::ssize(snapshot.nodes);
  }
  const double modularity = tally_history(timeline_, history).modularity(strengths_);
  return {std::move(history), modularity};
}

CoupledGraph::Scored CoupledGraph::follow_paths(const History& start, const Context& context) const {
  return finish(groups_of(start), context);
}

CoupledGraph::Scored CoupledGraph::improve(Scored start, double least_gain, const Context& context) const {
  constexpr int rounds = 6;
  ModularitySearch search(rows_, model_, context);
  for (int round = 0; round < rounds; ++round) {
    context.progress(static_cast<double>(round) / rounds, "Moving nodes");
    const double before = start.modularity;
    start = finish(search.leiden(groups_of(start.history)), context);
    if (start.modularity < before + least_gain) break;
  }
  return start;
}

}  // namespace mesoscope::dynamic
