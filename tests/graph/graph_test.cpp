#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "graph/builder.hpp"
#include "graph/operations.hpp"
#include "score/modularity.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using Catch::Matchers::WithinAbs;

TEST_CASE("repeats add up, and a loop counts once in the total and twice in the degree", "[graph]") {
  const Graph graph = fixtures::graph_of(3, {{0, 1}, {1, 0, 2}, {1, 1, 4}, {2, 1}});
  CHECK(graph.edge_count == 3);
  CHECK(graph.total_weight == 8);
  CHECK(out_strengths(graph) == std::vector<double>{3, 12, 1});
  const Graph directed = fixtures::graph_of(3, {{0, 1}, {1, 0, 2}, {1, 1, 4}, {2, 1}}, true);
  CHECK(directed.edge_count == 4);
  CHECK(in_strengths(directed) == std::vector<double>{2, 6, 0});
  CHECK(undirected(directed).out.weights == graph.out.weights);
}

TEST_CASE("the order of the edges changes no bit of the graph", "[graph]") {
  Random random(1);
  EdgeList edges;
  EdgeList shuffled;
  for (NodeId edge = 0; edge < 300; ++edge) edges.add(edge % 5, edge % 7, random.exponential());
  for (const std::uint32_t edge : random.permutation(300))
    shuffled.add(edges.targets[edge], edges.sources[edge], edges.weights[edge]);
  CHECK(make_graph(7, edges).out.fields() == make_graph(7, shuffled).out.fields());
}

TEST_CASE("nodes stand in the natural order of their ids", "[graph]") {
  DatasetBuilder builder;
  for (const char* id : {"n10", "n2", "7", "007", "10", "a", "n2b", "12345678901", "999999999"})
    builder.node(id);
  const Dataset data = std::move(builder).finish();
  std::string order;
  for (NodeId node = 0; node < data.node_count(); ++node) order += std::string(data.node_ids[node]) + ' ';
  CHECK(order == "007 7 10 999999999 12345678901 a n2 n2b n10 ");
}

TEST_CASE("groups and components are numbered largest first", "[graph]") {
  CHECK(canonical({5, 2, 2, no_group, 7}) == Partition{1, 0, 0, no_group, 2});
  CHECK(components(fixtures::graph_of(6, {{1, 0}, {4, 3}, {4, 5}}, true)) == Partition{1, 1, 2, 0, 0, 0});
}

TEST_CASE("the graph of the groups keeps their modularity", "[graph]") {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const Graph graph = fixtures::random_graph(random, 20, trial % 2 == 0, trial % 3 == 0);
    const Partition groups = fixtures::random_partition(random, graph.node_count(), 4);
    Partition each(group_count(groups));
    for (GroupId group = 0; group < std::ssize(each); ++group) each[group] = group;
    CHECK_THAT(modularity(quotient(graph, groups), each), WithinAbs(modularity(graph, groups), 1e-12));
  }
}
