// The prices of moves against a recount, and the sampler against enumeration.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include "blockmodel/chain.hpp"
#include "blockmodel/edge_costs.hpp"
#include "blockmodel/posterior.hpp"
#include "graph/operations.hpp"
#include "support/blockmodel.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace mesoscope::blockmodel;
using Catch::Matchers::WithinAbs;

namespace {

/// The total variation distance between the chain's visits and the exact posterior over `all`.
double sampling_error(const Model& model, const std::vector<Levels>& all,
                      const std::function<void(const std::function<void(const Levels&)>&)>& sample) {
  std::map<std::vector<Partition>, double> visits;
  double visit_count = 0, evidence = 0, error = 0;
  sample([&](const Levels& levels) {
    ++visits[levels_of_nodes(levels)];
    ++visit_count;
  });
  for (const Levels& levels : all) evidence += std::exp(-model.length(levels));
  for (const Levels& levels : all)
    error +=
        std::abs(visits[levels_of_nodes(levels)] / visit_count - std::exp(-model.length(levels)) / evidence) /
        2;
  CHECK(visits.size() == all.size());
  return error;
}

double chain_error(const Model& model, const std::vector<Levels>& all, bool fixed_count) {
  return sampling_error(model, all, [&](const auto& visit) {
    run_chain(model, {all[0], model.length(all[0])}, fixed_count, 30'000, {},
              [&](int, const Fit& fit) { visit(fit.levels); });
  });
}

/// The same for one kind of move on its own.
double move_error(const Model& model, const std::vector<Levels>& all, bool singly, int steps) {
  return sampling_error(model, all, [&](const auto& visit) {
    State state(model, {all[0]}, 6);
    Random random(3);
    const Context context;
    Chain chain(state, false, random, context);
    for (int step = 0; step < steps; ++step) {
      for (int again = 0; again < (singly ? 20 : 6); ++again)
        singly ? void(chain.move_nodes()) : chain.merge_or_split();
      visit(state.fit().levels);
    }
  });
}

Dataset six_nodes(bool directed, bool multigraph) {
  Dataset data = make_dataset(
      fixtures::graph_of(6, {{0, 1, 3}, {1, 2, 2}, {2, 0, 2}, {2, 3}, {3, 4, 4}, {4, 3}, {4, 4}}, directed));
  data.multigraph = multigraph;
  return data;
}

std::vector<Levels> all_partitions(NodeId nodes) {
  std::vector<Levels> all;
  fixtures::for_each_partition(nodes, [&](const Partition& groups) { all.push_back({groups}); });
  return all;
}

}  // namespace

TEST_CASE("the price of a move equals a recount", "[blockmodel]") {
  Random random(1);
  for (int trial = 0; trial < 400; ++trial) {
    INFO("trial " << trial);
    Dataset data = tangle(random, trial % 2 == 0, trial % 5 < 2);
    for (NodeId node = 0; trial % 7 == 0 && node < data.node_count(); ++node) data.sides.push_back(node % 2);
    const auto mixing = Mixing(std::max(0, int(random.below(6)) - 3));
    const BlockModel model(data, {random.chance(0.7), mixing, WeightKind(1 + trial % 6)});
    const Levels levels =
        random_levels(random, model.network(), mixing == Mixing::general ? 1 + random.below(4) : 1);
    check_moves(model, levels, random);
    if (levels.size() > 1) check_moves(*model.coarser(levels[0]), {levels.begin() + 1, levels.end()}, random);
  }
}

TEST_CASE("the price of adding or removing an edge equals a recount", "[blockmodel]") {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Network network(tangle(random, trial % 2 == 0, true).graph);
    const Form form{.degree_corrected = trial % 3 > 0};
    const Levels levels = random_levels(random, network, 1 + random.below(3));
    const EdgeCosts costs(network, levels, form.degree_corrected);
    std::vector<NodePair> absent;
    for (NodeId source = 0; source < network.node_count(); ++source) {
      for (NodeId target = network.directed() ? 0 : source; target < network.node_count(); ++target) {
        const Count present = multiplicity(network.graph, {source, target});
        if (source == target) continue;
        if (present == 0) absent.push_back({source, target});
        if (!random.chance(present > 0 ? 0.5 : 0.1)) continue;
        const Count sign = present > 0 && random.chance(0.7) ? -1 : 1;
        EdgeList edges = edges_of(network.graph);
        edges.add(source, target, sign);
        const Network changed(make_graph(network.node_count(), edges, network.directed()));
        REQUIRE_THAT(costs.change({source, target}, sign, present),
                     WithinAbs(description_length(changed, levels, form).total() -
                                   description_length(network, levels, form).total(),
                               1e-8));
      }
    }
    std::vector<NodePair> listed = costs.cheapest_absent(1000);
    std::ranges::sort(listed);
    CHECK(listed == absent);
  }
}

TEST_CASE("the sampler matches exact enumeration on six nodes", "[blockmodel][statistical]") {
  for (const bool directed : {false, true}) {
    const Dataset data = six_nodes(directed, directed);
    const BlockModel model(data, {});
    std::vector<Levels> all = all_partitions(6);
    REQUIRE(all.size() == 203);
    CHECK(chain_error(model, all, false) < 0.04);
    CHECK(move_error(model, all, false, 30'000) < 0.04);
    CHECK(move_error(model, all, true, 30'000) < 0.04);
    std::erase_if(all, [](const Levels& levels) { return group_count(levels[0]) != 3; });
    CHECK(chain_error(model, all, true) < 0.04);
  }
}

TEST_CASE("single moves match exact enumeration where a node holds few of its group's edges",
          "[blockmodel][statistical]") {
  for (const bool directed : {false, true}) {
    Dataset data = make_dataset(
        fixtures::graph_of(5, {{0, 1, 6}, {1, 2, 5}, {2, 0, 4}, {3, 0}, {1, 4}, {2, 2, 2}}, directed));
    data.multigraph = true;
    const BlockModel model(data, {});
    CHECK(move_error(model, all_partitions(5), true, 100'000) < 0.02);
  }
}

TEST_CASE("the sampler matches exact enumeration of hierarchies and of two modes",
          "[blockmodel][statistical]") {
  Dataset data = make_dataset(fixtures::graph_of(4, {{0, 1, 4}, {1, 2}, {2, 3, 3}}));
  data.multigraph = true;
  std::vector<Levels> all;
  for (const Levels& bottom : all_partitions(4)) {
    for (const Levels& middle : all_partitions(group_count(bottom[0])))
      all.push_back({bottom[0], middle[0], Partition(group_count(middle[0]), 0)});
  }
  CHECK(chain_error(BlockModel(data, {}), all, false) < 0.04);

  data.sides = {0, 1, 0, 1};
  all = all_partitions(4);
  std::erase_if(all, [&](const Levels& levels) { return mixes_sides(data, levels[0]); });
  CHECK(chain_error(BlockModel(data, {}), all, false) < 0.02);
}

TEST_CASE("samples are aligned before they are counted", "[blockmodel]") {
  const std::vector<Fit> samples = {
      {{{1, 1, 1, 0, 0, 0}}}, {{{0, 0, 1, 1, 1, 1}}}, {{{2, 2, 2, 0, 0, 1}}}, {{{0, 0, 0, 1, 1, 1}}}};
  const Memberships shares = marginals(samples, {0, 0, 0, 1, 1, 1}, {});
  CHECK(shares.groups == std::vector{0, 0, 0, 1, 1, 1, 1, 2});
  CHECK(shares.shares == std::vector<double>{1, 1, 0.75, 0.25, 1, 1, 0.75, 0.25});
}
