#include "dynamic/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "graph/operations.hpp"
#include "method/slices.hpp"

namespace mesoscope::dynamic {
namespace {

constexpr std::uint64_t most_snapshot_edges = 100'000'000;

/// Without the edges of weight 0 or less, which it counts.
Graph attracting(Graph graph, std::int64_t& dropped) {
  if (std::ranges::all_of(graph.out.weights, [](double weight) { return weight > 0; })) return graph;
  EdgeList edges;
  graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    weight > 0 ? edges.add(source, target, weight) : void(++dropped);
  });
  return make_graph(graph.node_count(), edges, graph.directed);
}

Graph weighed(Graph graph, Weighting weighting) {
  if (!graph.weighted() || weighting == Weighting::sum) return graph;
  EdgeList edges = edges_of(graph);
  if (weighting == Weighting::presence) edges.weights.clear();
  for (double& weight : edges.weights) weight = math::log1p(weight) / std::numbers::ln2;
  return make_graph(graph.node_count(), edges, graph.directed);
}

}  // namespace

std::uint64_t Timeline::appearances() const {
  std::uint64_t count = 0;
  for (const Snapshot& snapshot : snapshots) count += snapshot.nodes.size();
  return count;
}

std::uint64_t Timeline::edge_count() const {
  std::uint64_t count = 0;
  for (const Snapshot& snapshot : snapshots) count += snapshot.graph.edge_count;
  return count;
}

Snapshot make_snapshot(Graph graph) {
  Snapshot snapshot{.graph = std::move(graph)};
  for (NodeId node = 0; node < snapshot.graph.node_count(); ++node) {
    if (snapshot.graph.degree(node) > 0) snapshot.nodes.push_back(node);
  }
  return snapshot;
}

Timeline make_timeline(const Dataset& data, const WindowOptions& options, Uses uses, const Context& context) {
  Windows windows = cut_windows(data, options);
  Timeline timeline{.node_count = data.node_count(), .notes = std::move(windows.notes)};
  std::int64_t dropped = 0;
  std::uint64_t edges = 0;
  bool weighted = false;
  const Weighting weighting =
      uses.weights ? options.weighting.value_or(uses.usual_weighting) : Weighting::presence;
  for (Slice& slice : windows.slices) {
    context.progress(0, "Cutting into snapshots");
    Graph graph = attracting(slice_graph(data, slice), dropped);
    if (graph.directed && !uses.directions) graph = undirected(graph);
    weighted |= graph.weighted();
    if (graph.edge_count == 0) continue;
    if (edges += graph.edge_count; edges > most_snapshot_edges)
      throw DataError(
          "The snapshots would have over 100 million edges in all. Ask for fewer or wider windows.");
    timeline.snapshots.push_back(make_snapshot(weighed(std::move(graph), weighting)));
    timeline.slices.push_back(std::move(slice));
  }
  if (timeline.snapshots.empty())
    throw DataError("No tie has a positive weight, so there is nothing to group by.");

  const bool layered = timeline.slices[0].layer != no_group;
  timeline.ordered = !layered || uses.order;
  const auto note = [&](bool applies, std::string sentence) {
    if (applies) timeline.notes.push_back(std::move(sentence));
  };
  note(layered && uses.order, "The layers were taken as following one another, in the order of their names.");
  note(data.graph.directed && !uses.directions, "The directions of the ties were ignored.");
  note(weighted && !uses.weights, "The weights were ignored: a pair is either tied in a snapshot or not.");
  note(weighted && weighting == Weighting::logarithm,
       "Each weight w was damped to log2(1 + w). --weighting sum keeps them as they are.");
  note(dropped > 0, concat("Left out ", counted(dropped, "tie"), " with a weight of 0 or less."));
  return timeline;
}

Context step_context(const Context& context, std::size_t step, std::size_t count) {
  const double share = 1 / static_cast<double>(count);
  return context.fork(step).part(share * static_cast<double>(step), share * static_cast<double>(step + 1));
}

void for_each_step(const Timeline& timeline, const Context& context,
                   const std::function<void(std::size_t, const Context&)>& task) {
  parallel_for(context, timeline.size(),
               [&](std::size_t step) { task(step, step_context(context, step, timeline.size())); });
}

Graph summed_graph(const Timeline& timeline, std::size_t begin, std::size_t end) {
  EdgeList edges;
  for (std::size_t step = begin; step < std::min(end, timeline.size()); ++step)
    timeline[step].graph.for_each_edge(
        [&](NodeId source, NodeId target, double weight) { edges.add(source, target, weight); });
  return make_graph(timeline.node_count, edges);
}

Partition among_present(const Snapshot& snapshot, const Partition& groups) {
  Partition present(groups.size(), no_group);
  for (const NodeId node : snapshot.nodes) present[node] = groups[node];
  return present;
}

History held_constant(const Timeline& timeline, const Partition& groups) {
  History history;
  for (const Snapshot& snapshot : timeline.snapshots) history.push_back(among_present(snapshot, groups));
  return history;
}

Partition spread_over_all(const Snapshot& snapshot, const Partition& of_present) {
  Partition groups(snapshot.graph.node_count(), no_group);
  for (std::size_t index = 0; index < snapshot.nodes.size(); ++index)
    groups[snapshot.nodes[index]] = of_present[index];
  return groups;
}

History likeliest_groups(const Timeline& timeline, std::span<const Matrix> amounts) {
  History history(timeline.size(), Partition(timeline.node_count, no_group));
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    for (const NodeId node : timeline[step].nodes) {
      const std::span<const double> row = amounts[step].row(node);
      history[step][node] = static_cast<GroupId>(std::ranges::max_element(row) - row.begin());
    }
  }
  return history;
}

GroupId total_group_count(const History& history) {
  GroupId count = 0;
  for (const Partition& groups : history) count = std::max(count, group_count(groups));
  return count;
}

void check_cost(double steps, std::string_view remedy) {
  constexpr double steps_a_minute = 6e10;
  if (steps <= 10 * steps_a_minute) return;
  throw DataError(concat("On this data the method would need about ",
                         grouped_number(std::llround(std::min(steps / steps_a_minute, 1e15))),
                         " minutes, so it was not started. ", remedy));
}

}  // namespace mesoscope::dynamic
