#include "blockmodel/edge_costs.hpp"

#include <algorithm>
#include <numbers>
#include <queue>
#include <tuple>

#include "base/math.hpp"

namespace mesoscope::blockmodel {

Count multiplicity(const Graph& graph, NodePair pair) {
  const std::span<const NodeId> row = graph.out.row(pair.source);
  const auto place = std::ranges::lower_bound(row, pair.target);
  if (place == row.end() || *place != pair.target) return 0;
  return static_cast<Count>(graph.out.weight(graph.out.offsets[pair.source] + (place - row.begin())));
}

EdgeCosts::EdgeCosts(const Network& network, const Levels& levels, bool degree_corrected)
    : network_(network), groups_(levels[0]), degree_corrected_(degree_corrected) {
  blocks_.emplace_back(network, groups_, group_count(groups_));
  for (std::size_t level = 1; level < levels.size(); ++level) {
    blocks_.back().parents = levels[level];
    blocks_.push_back(blocks_.back().coarser());
  }
  for (const Count added : {0, 1})
    top_fills_[added] =
        fill(pair_count(blocks_.back().count, network.directed()), std::max(1, network.edges() + added));
  sides_.push_back({&network.out_degrees, &blocks_[0].out_degrees});
  if (network.directed()) sides_.push_back({&network.in_degrees, &blocks_[0].in_degrees});
  const NodeLists members = group_members(groups_);
  const QuickLogPartitions log_partitions;
  for (Side& direction : sides_) {
    const std::vector<Count>& degrees = *direction.degrees;
    direction.alike.resize(groups_.size());
    std::vector<Count> histogram(std::ranges::max(degrees) + 3, 0);  // From a degree of -1.
    for (std::size_t group = 0; group < members.size(); ++group) {
      for (const NodeId node : members[group]) ++histogram[degrees[node] + 1];
      for (const NodeId node : members[group])
        std::copy_n(histogram.begin() + degrees[node], 3, direction.alike[node].begin());
      for (const NodeId node : members[group]) histogram[degrees[node] + 1] = 0;
      std::array<double, 4>& steps = direction.steps.emplace_back();
      const Count size = blocks_[0].sizes[group];
      for (Count step = 0; step < 4; ++step) {
        const Count sum = (*direction.sums)[group] + step - 2;
        if (sum >= 0) steps[step] = log(sum + 1) + log_partitions(sum + 1, size) - log_partitions(sum, size);
      }
    }
  }
}

double EdgeCosts::end_change(const Side& side, NodeId node, Count sign, NodeId earlier) const {
  const GroupId group = groups_[node];
  if (!degree_corrected_) return sign * log(blocks_[0].sizes[group]);
  const Count degree = (*side.degrees)[node];
  Count step = sign > 0 ? 2 : 1;
  Count leaving = side.alike[node][1];
  Count joining = side.alike[node][1 + sign];
  if (earlier != node && groups_[earlier] == group) {
    const Count other = (*side.degrees)[earlier];
    step += sign;
    leaving += (other + sign == degree) - (other == degree);
    joining += (other == degree) - (other == degree + sign);
  }
  return sign * (side.steps[group][step] - log(std::max(degree, degree + sign))) + log(leaving) -
         log(joining + 1);
}

double EdgeCosts::change(NodePair pair, Count sign, Count present) const {
  const bool directed = network_.directed();
  // A removal undoes an addition to counts that are one lower.
  const Count added = sign > 0 ? 1 : 0;
  GroupId row = groups_[pair.source];
  GroupId column = groups_[pair.target];
  double addition = log(present + added) - log(blocks_[0].edges(row, column) + added);
  if (!directed && row == column) addition -= std::numbers::ln2;
  for (std::size_t level = 1; level < blocks_.size(); ++level) {
    row = blocks_[level - 1].parents[row];
    column = blocks_[level - 1].parents[column];
    const std::vector<Count>& sizes = blocks_[level].sizes;
    addition +=
        fill(row == column ? pair_count(sizes[row], directed) : std::int64_t{sizes[row]} * sizes[column],
             blocks_[level].edges(row, column) + added);
  }
  addition += top_fills_[added];
  return sign * addition + end_change(side(false), pair.source, sign, pair.source) +
         end_change(side(true), pair.target, sign, directed ? pair.target : pair.source);
}

std::vector<NodePair> EdgeCosts::cheapest_absent(std::size_t count) const {
  const bool directed = network_.directed();
  std::array<NodeLists, 2> ranked;  // The nodes of each group, cheapest first, as sources and as targets.
  std::vector<double> costs(groups_.size());
  for (const bool incoming : {false, true}) {
    for (NodeId node = 0; node < groups_.size(); ++node)
      costs[node] = end_change(side(incoming), node, 1, node);
    NodeLists& lists = ranked[incoming] = group_members(groups_);
    for (std::size_t group = 0; group < lists.size(); ++group) {
      std::ranges::stable_sort(lists.nodes.begin() + lists.offsets[group],
                               lists.nodes.begin() + lists.offsets[group + 1], {},
                               [&](NodeId node) { return costs[node]; });
    }
  }
  using Entry = std::tuple<double, GroupId, GroupId, std::uint32_t, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto reach = [&](GroupId row, GroupId column, std::uint32_t down, std::uint32_t across) {
    if (down == ranked[0][row].size() || across == ranked[1][column].size()) return;
    frontier.emplace(change({ranked[0][row][down], ranked[1][column][across]}, 1), row, column, down, across);
  };
  const Blocks& blocks = blocks_[0];
  for (GroupId row = 0; row < blocks.count; ++row) {
    for (GroupId column = directed ? 0 : row; column < blocks.count; ++column) {
      // Among very many groups, a pair of them with no edge yet has no chance of a place on the list.
      if (blocks.edges(row, column) == 0 && blocks.count > 500) continue;
      if (network_.types.empty() || blocks.types[row] != blocks.types[column]) reach(row, column, 0, 0);
    }
  }
  std::vector<NodePair> pairs;
  while (pairs.size() < count && !frontier.empty()) {
    const auto [cost, row, column, down, across] = frontier.top();
    frontier.pop();
    reach(row, column, down, across + 1);
    if (across == 0) reach(row, column, down + 1, 0);
    NodePair pair = {ranked[0][row][down], ranked[1][column][across]};
    if (pair.source == pair.target || (!directed && row == column && down > across)) continue;
    if (!directed && pair.source > pair.target) std::swap(pair.source, pair.target);
    if (multiplicity(network_.graph, pair) == 0) pairs.push_back(pair);
  }
  return pairs;
}

}  // namespace mesoscope::blockmodel
