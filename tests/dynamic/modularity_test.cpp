// Multislice modularity, `auto` in time, and DynaMo.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "dynamic/dynamo.hpp"
#include "dynamic/multislice.hpp"
#include "dynamic/support.hpp"
#include "generate/generator.hpp"
#include "graph/operations.hpp"
#include "modularity/optimise.hpp"
#include "score/modularity.hpp"

using namespace mesoscope;
using namespace mesoscope::dynamic;
using namespace mesoscope::fixtures;
using Catch::Matchers::WithinAbs;

namespace {

/// The paper's formula, term by term, for snapshots in which every node is present.
double by_the_formula(const std::vector<Graph>& graphs, const History& history, double coupling,
                      bool ordered) {
  double sum = 0;
  double total = 0;
  for (std::size_t step = 0; step < graphs.size(); ++step) {
    sum += graphs[step].total_weight * modularity(graphs[step], history[step]);
    total += graphs[step].total_weight;
    for (std::size_t other = ordered && step > 0 ? step - 1 : 0; other < step; ++other) {
      for (NodeId node = 0; node < graphs[0].node_count(); ++node)
        sum += history[step][node] == history[other][node] ? coupling : 0, total += coupling;
    }
  }
  return sum / total;
}

std::vector<std::string> big_events(const Result& result) {
  std::vector<std::string> events;
  const Table& table = table_of(result, "events");
  for (std::size_t row = 0; row < table.row_count(); ++row)
    events.push_back(table.columns[1].texts[row] + " at " + table.columns[0].texts[row]);
  return events;
}

}  // namespace

TEST_CASE("multislice reaches the best of all histories of small networks", "[dynamic]") {
  const bool directed = GENERATE(false, true);
  const bool layered = GENERATE(false, true);
  Random random(11);
  int reached = 0;
  for (int trial = 0; trial < 6; ++trial) {
    std::vector<Graph> graphs;
    for (int step = 0; step < 3; ++step) {
      EdgeList edges;
      for (NodeId node = 0; node < 3; ++node) {
        const NodeId other = random.below(3);
        edges.add(node, other, random.uniform(0.5, 2));
      }
      graphs.push_back(make_graph(3, edges, directed));
    }
    const double coupling = random.uniform(0.05, 0.5);
    double best = -1;
    for_each_partition(9, [&](const Partition& all) {
      const History history = {
          {all.begin(), all.begin() + 3}, {all.begin() + 3, all.begin() + 6}, {all.begin() + 6, all.end()}};
      if (group_count(all) <= 4) best = std::max(best, by_the_formula(graphs, history, coupling, !layered));
    });
    const Result result = multislice(stacked(graphs, layered), {.coupling = coupling});
    const double found = *result.score("multislice_modularity");
    CHECK_THAT(found, WithinAbs(by_the_formula(graphs, history_of(result), coupling, !layered), 1e-12));
    reached += found > best - 1e-12 ? 1 : 0;
  }
  CHECK(reached >= 5);
}

TEST_CASE("the coupling runs from independent snapshots to fixed groups", "[dynamic]") {
  const Dataset data = in_time("planted128");
  const Result apart = multislice(data, {.coupling = 0});
  const Table& snapshots = table_of(apart, "snapshots");
  double sum = 0;
  for (std::size_t step = 0; step < 10; ++step)
    sum += snapshots.columns[2].numbers[step] * snapshots.columns[4].numbers[step];
  CHECK_THAT(*apart.score("multislice_modularity"), WithinAbs(sum / data.graph.total_weight, 1e-12));
  CHECK(multislice(data, {.coupling = 1000}).score("switch_rate") == 0);
}

TEST_CASE("multislice and auto recover the planted groups in time", "[dynamic][statistical]") {
  for (const char* name : {"planted128", "dcsbm500"}) {
    const Dataset data = in_time(name);
    CHECK(mean_nmi(data, "multislice", {{"coupling", 2.0}}) >= 0.92);
    CHECK(mean_nmi(data, "auto") >= 0.93);
    CHECK(mean_nmi(data, "per-snapshot") < 0.7);
  }
  for (const char* model : {"dynamic-planted", "dynamic-dcsbm"}) {
    double sum = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed)
      sum += mean_nmi(generate(model, {}, {.seed = seed}), "auto");
    CHECK(sum / 4 >= 0.93);
  }
}

TEST_CASE("auto finds no groups in noise, whether the noise changes or lasts", "[dynamic][statistical]") {
  CHECK(run(generate("dynamic-planted", {{"mixing", 0.756}}), {.method = "auto"}).score("groups") == 1);
  const Graph noise = generate("erdos-renyi").graph;
  const Result result = run(stacked(std::vector(10, noise)), {.method = "auto"});
  CHECK(result.score("groups") == 1);
  CHECK(result.slices.size() == 10);
}

TEST_CASE("planted mergers and splits are found at their times", "[dynamic]") {
  const Dataset data = generate("edited");
  for (const char* method : {"auto", "dynamo", "per-snapshot", "pisces"}) {
    INFO(method);
    const Result result = run(data, {.method = method, .truth = "group"});
    CHECK(*result.score("nmi") > 0.97);
    CHECK(big_events(result) == std::vector<std::string>{"merge at 4", "split at 8"});
  }
}

TEST_CASE("DynaMo dissolves what each of the six kinds of change calls for", "[dynamic]") {
  // Two triangles with a bridge, and a node 6 that is not there yet.
  const auto changed = [](std::initializer_list<Edge> changes) {
    EdgeList edges = edges_of(two_triangles());
    for (const Edge& change : changes) edges.add(change.source, change.target, change.weight);
    EdgeList kept;
    make_graph(7, edges).for_each_edge([&](NodeId source, NodeId target, double weight) {
      if (weight > 0) kept.add(source, target, weight);
    });
    return make_graph(7, kept);
  };
  const Graph first = changed({});
  const auto dissolved = [&](std::initializer_list<Edge> changes, const Partition& expected) {
    Dynamo state(first, {.tolerance = 0}, {});
    const Graph next = changed(changes);
    const std::size_t count = state.update(next, {});
    CHECK(canonical(state.groups()) == expected);
    return count;
  };
  const Partition same = {0, 0, 0, 1, 1, 1, 2};
  CHECK(dissolved({}, same) == 0);
  CHECK(dissolved({{0, 1, 1}}, same) == 1);
  CHECK(dissolved({{2, 3, 5.01}}, {0, 0, 1, 1, 2, 2, 3}) == 2);  // Merging starts to pay at 5.
  CHECK(dissolved({{0, 1, -1}}, same) == 1);
  CHECK(dissolved({{1, 2, -0.5}}, same) == 2);  // Node 2 has a neighbour in the other triangle.
  CHECK(dissolved({{2, 3, -1}}, same) == 0);
  CHECK(dissolved({{6, 0, 2}, {6, 1, 1}}, {0, 0, 0, 1, 1, 1, 0}) == 1);
  CHECK(dissolved({{0, 1, -1}, {0, 2, -1}}, {2, 1, 1, 0, 0, 0, 3}) == 2);

  Dynamo state(first, {.tolerance = 0}, {});
  CHECK(state.update(changed({{2, 3, 4.99}}), {}) == 0);
}

TEST_CASE("DynaMo keeps up with a fresh search on a slowly edited network", "[dynamic][statistical]") {
  const Dataset data = generate("edited", {{"nodes", 2000.0},
                                           {"k", 20.0},
                                           {"steps", 60.0},
                                           {"renewal", 0.005},
                                           {"mixing", 0.4},
                                           {"merges", 3.0},
                                           {"splits", 3.0}});
  const Timeline timeline = make_timeline(data, {});
  // The paper's rules lose a little more, as the nodes of a dissolved community stray into intact ones.
  const bool paper = GENERATE(false, true);
  const Result result = dynamo(data, paper ? DynamoOptions{.tolerance = 0} : DynamoOptions());
  for (std::size_t step = 0; step < timeline.size(); step += 5)
    CHECK(table_of(result, "snapshots").columns[4].numbers[step] >
          modularity(timeline[step].graph, louvain(timeline[step].graph)) - (paper ? 0.02 : 0.01));
}
