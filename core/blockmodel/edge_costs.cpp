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
  sides_.push_back({&network.out_degrees, &blocks_[0].out_degrees});
  if (network.directed()) sides_.push_back({&network.in_degrees, &blocks_[0].in_degrees});
  const NodeLists members = group_members(groups_);
  std::vector<Count> sorted;
  for (Side& direction : sides_) {
    const std::vector<Count>& degrees = *direction.degrees;
    direction.alike.resize(groups_.size());
    for (std::size_t group = 0; group < members.size(); ++group) {
      sorted.clear();
      for (const NodeId node : members[group]) sorted.push_back(degrees[node]);
      std::ranges::sort(sorted);
      for (const NodeId node : members[group]) {
        for (const Count step : {-1, 0, 1})
          direction.alike[node][step + 1] =
              static_cast<Count>(std::ranges::equal_range(sorted, degrees[node] + step).size());
      }
    }
  }
}

double EdgeCosts::end_change(const Side& side, NodeId node, Count sign, NodeId earlier) const {
  const GroupId group = groups_[node];
  const Count size = blocks_[0].sizes[group];
  if (!degree_corrected_) return sign * log(size);
  const Count degree = (*side.degrees)[node];
  Count sum = (*side.sums)[group];
  Count leaving = side.alike[node][1];
  Count joining = side.alike[node][1 + sign];
  if (earlier != node && groups_[earlier] == group) {
    const Count other = (*side.degrees)[earlier];
    sum += sign;
    leaving += (other + sign == degree) - (other == degree);
    joining += (other == degree) - (other == degree + sign);
  }
  return sign * (log(std::max(sum, sum + sign)) - log(std::max(degree, degree + sign))) +
         log_partitions_(sum + sign, size) - log_partitions_(sum, size) + log(leaving) - log(joining + 1);
}

double EdgeCosts::change(NodePair pair, Count sign, Count present) const {
  const bool directed = network_.directed();
  // A removal undoes an addition to counts that are one lower.
  const Count added = sign > 0 ? 1 : 0;
  GroupId row = groups_[pair.source];
  GroupId column = groups_[pair.target];
  double addition = log(present + added) - log(blocks_[0].edges(row, column) + added);
  if (!directed && row == column) addition -= std::numbers::ln2;
  const auto fill = [&](std::int64_t slots, Count edges) {
    return log(slots + edges + added - 1) - log(edges + added);
  };
  for (std::size_t level = 1; level < blocks_.size(); ++level) {
    row = blocks_[level - 1].parents[row];
    column = blocks_[level - 1].parents[column];
    const std::vector<Count>& sizes = blocks_[level].sizes;
    addition +=
        fill(row == column ? pair_count(sizes[row], directed) : std::int64_t{sizes[row]} * sizes[column],
             blocks_[level].edges(row, column));
  }
  addition += fill(pair_count(blocks_.back().count, directed), network_.edges());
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
