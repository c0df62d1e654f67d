#include "dynamic/persistence.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/math.hpp"
#include "graph/operations.hpp"

namespace mesoscope::dynamic {
namespace {

double weight_inside(const Graph& graph, const Partition& groups) {
  if (graph.weighted()) {
    double inside = 0;
    graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
      inside += weight * static_cast<double>(groups[source] == groups[target]);
    });
    return inside;
  }
  std::uint32_t apart = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    for (const NodeId other : graph.out.row(node)) apart += groups[other] != groups[node] ? 1 : 0;
  }
  return graph.edge_count - (graph.directed ? apart : apart / 2);
}

void tally_edges(const Snapshot& snapshot, const Partition& groups, std::vector<double>& out_sums,
                 Tally& tally) {
  const Graph& graph = snapshot.graph;
  tally.inside += weight_inside(graph, groups);
  const std::vector<double> out = out_strengths(graph);
  const std::vector<double> in = graph.directed ? in_strengths(graph) : out;
  double products = 0;
  for (const NodeId node : snapshot.nodes) out_sums[groups[node]] += out[node];
  for (const NodeId node : snapshot.nodes) products += in[node] * out_sums[groups[node]];
  for (const NodeId node : snapshot.nodes) out_sums[groups[node]] = 0;
  tally.expected += products / ((graph.directed ? 1 : 4) * graph.total_weight);
  tally.weight += graph.total_weight;
}

/// Calls `visit(group before, group)` for each appearance of each node; there is none before the first.
void for_each_appearance(const Timeline& timeline, const History& history, const auto& visit) {
  Partition latest(timeline.node_count, no_group);
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    for (const NodeId node : timeline[step].nodes)
      visit(std::exchange(latest[node], history[step][node]), history[step][node]);
  }
}

/// The weight that a tie has in the other snapshots beyond what the model expects there, from a sample of
/// ties.
double lasting_weight(const Timeline& timeline, const History& history, const PersistenceFit& fit) {
  struct Tie {
    std::size_t step;
    NodeId target;
    double weight;
  };
  std::vector<Tie> ties;
  Partition sources;
  const std::uint64_t stride = timeline.edge_count() / 5000 + 1;
  std::uint64_t until_next = 1;
  double weight_sum = 0;
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    timeline[step].graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
      if (--until_next != 0) return;
      until_next = stride;
      ties.push_back({step, target, weight});
      sources.push_back(static_cast<GroupId>(source));
      weight_sum += weight;
    });
  }
  double excess = 0;
  // The ties are taken by source, so that its row is spread out once and each is then a single look-up.
  const NodeLists by_source = group_members(sources);
  std::vector<double> row(timeline.node_count);
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    const Graph& graph = timeline[step].graph;
    const std::vector<double> out = out_strengths(graph);
    const std::vector<double> in = graph.directed ? in_strengths(graph) : out;
    const std::array rates = {fit.between_rate, fit.inside_rate};
    const Partition& groups = history[step];
    for (NodeId source = 0; source < by_source.size(); ++source) {
      if (by_source[source].empty()) continue;
      graph.out.for_each(source, [&](NodeId target, double weight) { row[target] = weight; });
      const double share = out[source] / ((graph.directed ? 1 : 2) * graph.total_weight);
      for (const std::uint32_t index : by_source[source]) {
        const Tie& tie = ties[index];
        const double expected = rates[groups[source] == groups[tie.target] ? 1 : 0] * share * in[tie.target];
        if (tie.step != step) excess += tie.weight * (row[tie.target] - expected);
      }
      for (const NodeId target : graph.out.row(source)) row[target] = 0;
    }
  }
  return std::max(0.0, excess / weight_sum);
}

}  // namespace

Tally tally_history(const Timeline& timeline, const History& history) {
  Tally tally;
  std::vector<double> sums(total_group_count(history));
  for (std::size_t step = 0; step < timeline.size(); ++step)
    tally_edges(timeline[step], history[step], sums, tally);
  const auto link = [&](GroupId before, GroupId group) {
    tally.links += before != no_group ? 1 : 0;
    tally.kept += before == group ? 1 : 0;
  };
  if (timeline.ordered) for_each_appearance(timeline, history, link);
  for (std::size_t step = 0; !timeline.ordered && step < timeline.size(); ++step) {
    for (std::size_t other = 0; other < step; ++other) {
      for (const NodeId node : timeline[step].nodes) link(history[other][node], history[step][node]);
    }
  }
  return tally;
}

double weight_unit(const Timeline& timeline) {
  double sum = 0;
  double squares = 0;
  for (const Snapshot& snapshot : timeline.snapshots) {
    sum += snapshot.graph.total_weight;
    if (snapshot.graph.weighted()) {
      snapshot.graph.for_each_edge([&](NodeId, NodeId, double weight) { squares += weight * weight; });
    } else {
      squares += snapshot.graph.edge_count;
    }
  }
  return std::clamp(squares / sum, 1e-150, 1e150);
}

PersistenceFit fit_persistence(const Timeline& timeline, const History& history, double unit) {
  const Tally tally = tally_history(timeline, history);
  // Half an event either way keeps the rates finite where groups are perfectly apart.
  const double between = tally.weight - tally.inside;
  PersistenceFit fit{.inside_rate = (tally.inside + unit / 2) / (tally.expected + unit / 2),
                     .between_rate = (between + unit / 2) / (tally.weight - tally.expected + unit / 2)};
  fit.edge_saving = tally.inside * math::log(fit.inside_rate) + between * math::log(fit.between_rate);

  // A node keeps its group with probability `persistence`, and otherwise draws one by these shares.
  std::vector<double> shares(total_group_count(history));
  const auto appearances = static_cast<double>(timeline.appearances());
  for_each_appearance(timeline, history, [&](GroupId, GroupId group) { shares[group] += 1 / appearances; });
  const double chance =
      std::min(std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0), 0.999);
  const double persistence = std::max(0.0, ((tally.kept + 0.5) / (tally.links + 1) - chance) / (1 - chance));
  for_each_appearance(timeline, history, [&](GroupId before, GroupId group) {
    fit.label_cost -= math::log(before == no_group ? shares[group]
                                                   : (1 - persistence) * shares[group] +
                                                         (before == group ? persistence : 0));
  });
  const auto parameters = static_cast<double>(std::ssize(shares) - std::ranges::count(shares, 0.0) + 2);
  fit.label_cost += parameters / 2 * math::log(appearances + 1);

  const double contrast = math::log(fit.inside_rate / fit.between_rate);
  if (!(contrast > 1e-6)) return fit;
  // All pairs of L layers are L / 2 times as many links as a chain through them.
  const double links_a_step = timeline.ordered ? 1 : std::max(1.0, static_cast<double>(timeline.size()) / 2);
  fit.strengths = {
      .resolution = (fit.inside_rate - fit.between_rate) / contrast,
      .coupling = unit * math::log1p(persistence / (chance * (1 - persistence))) / contrast / links_a_step};
  return fit;
}

double evidence_for(const Timeline& timeline, const History& history) {
  const double unit = weight_unit(timeline);
  const PersistenceFit fit = fit_persistence(timeline, history, unit);
  return fit.saving(unit + lasting_weight(timeline, history, fit));
}

}  // namespace mesoscope::dynamic
