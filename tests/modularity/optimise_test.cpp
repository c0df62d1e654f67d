#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "catalogue/catalogue.hpp"
#include "graph/operations.hpp"
#include "modularity/optimise.hpp"
#include "score/modularity.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using Catch::Matchers::WithinAbs;

TEST_CASE("restarts reach the proven maxima of modularity", "[modularity]") {
  // Aloise and others, doi:10.1103/PhysRevE.82.046112.
  for (const auto& [name, maximum] :
       {std::pair("karate", 0.4198), {"football", 0.6046}, {"polbooks", 0.5272}}) {
    for (const char* method : {"louvain", "leiden"}) {
      const Result result = run(fixtures::sample(name), {.method = method, .settings = {{"restarts", 20.0}}});
      CHECK_THAT(*result.score("modularity"), WithinAbs(maximum, 1e-4));
    }
  }
}

TEST_CASE("on tiny graphs the search nearly always finds the best partition", "[modularity]") {
  Random random(1);
  int missed = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const Graph graph = fixtures::random_graph(random, 7, trial % 2 == 0, trial % 3 == 0);
    const ModularityOptions options{.resolution = random.uniform(0.3, 1.5),
                                    .quality = trial % 5 == 0 ? Quality::cpm : Quality::modularity};
    double best = -1e9;
    fixtures::for_each_partition(graph.node_count(), [&](const Partition& groups) {
      best = std::max(best, partition_quality(graph, groups, options));
    });
    for (const auto search : {louvain, leiden}) {
      double found = -1e9;
      for (std::uint64_t seed = 0; seed < 8; ++seed)
        found = std::max(found, partition_quality(graph, search(graph, options, {.seed = seed}), options));
      missed += found < best - 1e-9 ? 1 : 0;
    }
  }
  CHECK(missed <= 4);
}

TEST_CASE("Leiden's groups are connected", "[modularity]") {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Graph graph = fixtures::random_graph(random, 200, trial % 2 == 0, trial % 3 == 0);
    const NodeLists members =
        group_members(leiden(graph, {.resolution = random.uniform(0.2, 2), .iterations = 1 + trial % 2}));
    for (std::size_t group = 0; group < members.size(); ++group)
      CHECK(group_count(components(subgraph(graph, members[group]))) == 1);
  }
}

TEST_CASE("CPM keeps the cliques that modularity's resolution limit merges", "[modularity]") {
  EdgeList edges;
  for (NodeId first = 0; first < 150; first += 5) {
    for (NodeId a = 0; a < 5; ++a) {
      for (NodeId b = 0; b < a; ++b) edges.add(first + a, first + b);
    }
    edges.add(first, (first + 6) % 150);
  }
  const Graph ring = make_graph(150, edges);
  CHECK(group_count(leiden(ring)) < 30);
  CHECK(group_count(leiden(ring, {.resolution = 0.5, .quality = Quality::cpm})) == 30);
}

TEST_CASE("each recorded step improves on the last, and the last is the answer", "[modularity]") {
  const Graph karate = fixtures::sample("karate").graph;
  std::vector<Step> steps;
  const Partition groups = louvain(karate, {}, {.steps = &steps});
  CHECK(groups == louvain(karate));
  REQUIRE(steps.size() > 20);
  for (std::size_t step = 1; step < steps.size(); ++step)
    CHECK(steps[step].value >= steps[step - 1].value - 1e-12);
  CHECK(canonical(steps.back().groups) == groups);
}
