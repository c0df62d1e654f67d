#include "dynamic/dynamo.hpp"

#include <cmath>

#include "base/text.hpp"
#include "dynamic/tracking.hpp"
#include "graph/operations.hpp"
#include "modularity/null_model.hpp"
#include "modularity/optimise.hpp"
#include "modularity/search.hpp"

namespace mesoscope::dynamic {
namespace {

bool same_row(const Adjacency& before, const Adjacency& after, NodeId node) {
  if (!std::ranges::equal(before.row(node), after.row(node))) return false;
  if (before.weights.empty() && after.weights.empty()) return true;
  for (std::uint32_t at = 0; at < after.degree(node); ++at) {
    if (before.weight(before.offsets[node] + at) != after.weight(after.offsets[node] + at)) return false;
  }
  return true;
}

/// Calls `visit(neighbour, change of weight)` for each entry in which a node's two rows differ.
void for_each_change(const Adjacency& before, const Adjacency& after, NodeId node, const auto& visit) {
  std::uint32_t old = before.offsets[node];
  std::uint32_t now = after.offsets[node];
  while (true) {
    const NodeId gone = old < before.offsets[node + 1] ? before.neighbours[old] : UINT32_MAX;
    const NodeId come = now < after.offsets[node + 1] ? after.neighbours[now] : UINT32_MAX;
    const NodeId neighbour = std::min(gone, come);
    if (neighbour == UINT32_MAX) return;
    const double change =
        (come == neighbour ? after.weight(now++) : 0) - (gone == neighbour ? before.weight(old++) : 0);
    if (change != 0) visit(neighbour, change);
  }
}

/// `no_group` if two are equally heavy.
GroupId heaviest_neighbour(const Graph& graph, NodeId node) {
  GroupId best = no_group;
  double heaviest = 0;
  graph.out.for_each(node, [&](NodeId neighbour, double weight) {
    if (neighbour == node || weight < heaviest) return;
    best = weight > heaviest ? static_cast<GroupId>(neighbour) : no_group;
    heaviest = weight;
  });
  return best;
}

}  // namespace

struct Dynamo::Plan {
  std::vector<double> totals;  ///< The strength of each community before the changes.
  std::vector<double> wear;    ///< Of each community.
  std::vector<std::pair<NodeId, NodeId>> ties;
};

Dynamo::Dynamo(const Graph& first, const DynamoOptions& options, const Context& context)
    : options_(options),
      graph_(&first),
      groups_(louvain(first, {.resolution = options.resolution}, context)),
      strengths_(out_strengths(first)),
      wear_(first.node_count()) {
  Adjacency storage;
  between_ = merge_level(base_level(first, storage), groups_);
}

bool Dynamo::merging_pays(GroupId first, GroupId second, double added, const Plan& plan) const {
  double between = added;
  if (std::cmp_less(first + 1, between_.offsets.size()))
    between_.for_each(
        first, [&](NodeId other, double weight) { between += std::cmp_equal(other, second) ? weight : 0; });
  return 2 * between * (graph_->total_weight + added) >
         options_.resolution * (plan.totals[first] + added) * (plan.totals[second] + added);
}

/// One end's share of the paper's six kinds of change. The other end gets a call of its own.
void Dynamo::weigh_change(NodeId first, NodeId second, double change, const Graph& next, Plan& plan) {
  const GroupId own = groups_[first];
  const GroupId other = groups_[second];
  const auto wear = [&](NodeId node, double amount) {
    wear_[node] += amount, plan.wear[groups_[node]] += amount;
  };
  const bool added = graph_->degree(first) == 0 || graph_->degree(second) == 0;
  const bool removed = next.degree(first) == 0;
  if (added) {  // A node added: its old neighbours' communities.
    wear(first, change);
  } else if (removed || (change < 0 && own == other)) {  // A node removed, or an edge lighter inside.
    wear(first, -change);
    if (options_.tolerance == 0)
      graph_->out.for_each(first, [&](NodeId neighbour, double weight) { wear(neighbour, weight); });
  } else if (change > 0 && own == other) {  // An edge heavier inside.
    wear(first, change);
    plan.ties.emplace_back(first, second);
  } else if (change > 0 && merging_pays(own, other, change, plan)) {  // An edge heavy enough between.
    plan.wear[own] = INFINITY;
    plan.ties.emplace_back(first, second);
  }  // An edge lighter between only confirms the split.
}

std::size_t Dynamo::update(const Graph& next, const Context& context) {
  const NodeId count = next.node_count();
  const GroupId communities = group_count(groups_);
  Plan plan{sum_by_group(strengths_, groups_, communities), sum_by_group(wear_, groups_, communities)};
  std::vector<std::uint8_t> changed(count);
  for (NodeId node = 0; node < count; ++node) {
    if (same_row(graph_->out, next.out, node)) continue;
    changed[node] = 1;
    for_each_change(graph_->out, next.out, node, [&](NodeId neighbour, double change) {
      weigh_change(node, neighbour, change, next, plan);
    });
    if (const GroupId best = graph_->degree(node) == 0 ? heaviest_neighbour(next, node) : no_group;
        best != no_group)
      plan.ties.emplace_back(node, best);
  }
  graph_ = &next;
  if (std::ranges::count(changed, 1) == 0) return 0;

  const auto worn = [&](GroupId group) { return plan.wear[group] > options_.tolerance * plan.totals[group]; };
  const auto dissolves = [&](GroupId group) {
    return worn(group) && (options_.tolerance == 0 || std::isinf(plan.wear[group]));
  };
  std::size_t reworked = 0;
  for (GroupId group = 0; group < communities; ++group)
    reworked += worn(group) && plan.totals[group] > 0 ? 1 : 0;
  std::vector<NodeId> unsettled, doubtful;
  std::vector<std::uint8_t> loose(count);
  bool dissolved = false;
  for (NodeId node = 0; node < count; ++node) {
    const GroupId group = groups_[node];
    const bool present = next.degree(node) > 0;
    if (worn(group)) wear_[node] = 0;
    if (present && (worn(group) || changed[node] != 0)) unsettled.push_back(node);
    if (present && plan.totals[group] > 0 && !dissolves(group)) {
      if (worn(group)) doubtful.push_back(node);
      continue;
    }
    dissolved |= present && plan.totals[group] > 0;
    loose[node] = 1;
    groups_[node] = communities + static_cast<GroupId>(node);
  }
  // A tie makes a pair, or adds a free node to the pair that its partner is in.
  for (auto [first, second] : plan.ties) {
    if (loose[first] != 1) std::swap(first, second);
    if (loose[first] != 1 || loose[second] == 0) continue;
    groups_[first] = groups_[second];
    loose[first] = loose[second] = 2;
  }
  strengths_ = out_strengths(next);
  if (!doubtful.empty()) try_splitting(doubtful, context.fork(2).part(0, 0));
  close_gaps(groups_);
  settle(unsettled, dissolved, context);
  return reworked;
}

/// Runs Louvain inside each of these nodes' communities, and keeps the pieces where they beat the whole. Left
/// to roam, the nodes of one dissolved community would be swallowed by its intact neighbours.
void Dynamo::try_splitting(std::span<const NodeId> nodes, const Context& context) {
  std::vector<NodeId> numbers(groups_.size());
  for (NodeId index = 0; index < nodes.size(); ++index) numbers[nodes[index]] = index;
  Adjacency inner;
  std::vector<double> masses;
  for (const NodeId node : nodes) {
    graph_->out.for_each(node, [&](NodeId neighbour, double weight) {
      if (neighbour == node || groups_[neighbour] != groups_[node]) return;
      inner.neighbours.push_back(numbers[neighbour]);
      if (graph_->weighted()) inner.weights.push_back(weight);
    });
    inner.offsets.push_back(static_cast<std::uint32_t>(inner.neighbours.size()));
    masses.push_back(strengths_[node]);
  }
  const Partition pieces =
      ModularitySearch(inner, ProductModel(masses, null_scale()), context).louvain(singletons(nodes.size()));

  const GroupId fresh = group_count(groups_);
  const std::vector<double> piece_masses = sum_by_group(masses, pieces, nodes.size());
  const std::vector<double> whole_masses = sum_by_group(strengths_, groups_, fresh);
  std::vector<double> gains(fresh);
  for (NodeId index = 0; index < nodes.size(); ++index) {
    const GroupId group = groups_[nodes[index]];
    gains[group] += null_scale() * masses[index] * (whole_masses[group] - piece_masses[pieces[index]]);
    inner.for_each(index, [&](NodeId other, double weight) {
      gains[group] -= pieces[other] != pieces[index] ? weight : 0;
    });
  }
  for (NodeId index = 0; index < nodes.size(); ++index) {
    if (GroupId& group = groups_[nodes[index]]; gains[group] > 0) group = fresh + pieces[index];
  }
}

/// Louvain from the present groups. Unless some were dissolved, only the unsettled nodes are visited on the
/// lowest level, both before and after the merging.
void Dynamo::settle(std::span<const NodeId> unsettled, bool dissolved, const Context& context) {
  Adjacency storage;
  const Adjacency& rows = base_level(*graph_, storage);
  ProductModel model(strengths_, null_scale());
  ModularitySearch search(rows, model, context);
  if (dissolved) groups_ = search.louvain(std::move(groups_), unsettled);
  search.move_nodes(rows, model, groups_, unsettled);

  const GroupId count = close_gaps(groups_);
  const Adjacency merged = merge_level(rows, groups_);
  Partition above =
      ModularitySearch(merged, model.merged(groups_, count), context.fork(1)).louvain(singletons(count));
  const bool joined = close_gaps(above) < count;
  between_ = merge_level(merged, above);
  for (GroupId& group : groups_) group = above[group];
  if (joined) search.move_nodes(rows, model, groups_, unsettled);
}

Result dynamo(const Dataset& data, const DynamoOptions& options, const Context& context) {
  const Timeline timeline = make_timeline(data, options.time.windows, {}, context);
  const auto part = [&](std::size_t step) { return step_context(context, step, timeline.size()); };
  Dynamo state(timeline[0].graph, options, part(0));
  History history;
  TableColumn reworked{"reworked"};
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    reworked.numbers.push_back(
        step == 0 ? 0 : static_cast<double>(state.update(timeline[step].graph, part(step))));
    history.push_back(among_present(timeline[step], state.groups()));
  }
  match_labels(history);
  Result result = report(data, timeline, std::move(history), options.time);
  result.objective = -*result.score("mean_modularity");
  result.tables[0].columns.push_back(std::move(reworked));
  return result;
}

}  // namespace mesoscope::dynamic
