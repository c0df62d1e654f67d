#include "support/blockmodel.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>

#include "support/fixtures.hpp"

namespace mesoscope::blockmodel {

using Catch::Matchers::WithinAbs;

Dataset tangle(Random& random, bool directed, bool multigraph) {
  const NodeId nodes = 3 + random.below(14);
  EdgeList edges;
  for (std::uint32_t edge = 2 + random.below(40); edge > 0; --edge) {
    const NodeId source = random.below(nodes);
    const NodeId target = random.below(nodes);
    edges.add(source, target, 1 + random.below(3));
  }
  Dataset data = make_dataset(make_graph(nodes, edges, directed));
  data.multigraph = multigraph;
  return data;
}

Levels random_levels(Random& random, const Network& network, std::uint32_t depth) {
  Levels levels = {
      intersection(fixtures::random_partition(random, network.node_count(), 7), network.coarsest())};
  while (levels.size() < depth) {
    Partition parents = canonical(fixtures::random_partition(random, group_count(levels.back()), 4));
    levels.push_back(std::move(parents));
  }
  return levels;
}

void check_moves(const Model& model, const Levels& levels, Random& random) {
  State state(model, {levels, model.length(levels)}, 3);
  for (int step = 0; step < 25; ++step) {
    const NodeId node = random.below(model.network().node_count());
    const GroupId from = state.groups()[node];
    std::vector<GroupId> targets = {from};
    for (GroupId group = 0; group < state.blocks().capacity(); ++group) {
      if (group != from && state.blocks().sizes[group] > 0 &&
          state.blocks().types[group] == state.blocks().types[from])
        targets.push_back(group);
    }
    if (const GroupId spare = state.spare(from); spare != no_group) targets.push_back(spare);
    if (targets.size() == 1) continue;
    std::vector<NodeId> part(state.members(from).begin(), state.members(from).end());
    part.resize(1 + random.below(part.size()));
    if (step % 3 == 0) state.lift(node);
    if (step % 3 == 1) state.lift(part);
    if (step % 3 == 2) state.lift_group(from);
    const std::size_t chosen = 1 + random.below(targets.size() - 1);
    state.drop(targets[chosen], state.changes(targets)[chosen]);
    REQUIRE_THAT(state.length(), WithinAbs(model.length(state.fit().levels), 1e-7));
  }
}

const TableColumn& column_of(const Result& result, std::string_view table, std::string_view column) {
  const auto found = std::ranges::find(result.tables, table, &Table::name);
  REQUIRE(found != result.tables.end());
  const auto place = std::ranges::find(found->columns, column, &TableColumn::name);
  REQUIRE(place != found->columns.end());
  return *place;
}

}  // namespace mesoscope::blockmodel
