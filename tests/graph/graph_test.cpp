#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>
#include <map>
#include <numeric>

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

TEST_CASE("a graph large enough to be built in bands has the rows that sorting gives", "[graph]") {
  const auto [nodes, directed] = GENERATE(std::pair(1U << 15, true), std::pair(1'000'003U, false));
  Random random(3);
  EdgeList edges;
  std::vector<std::pair<std::uint64_t, double>> entries;
  const auto add = [&](NodeId source, NodeId target, double weight) {
    edges.add(source, target, weight);
    entries.emplace_back(std::uint64_t{source} << 32 | target, weight);
    if (!directed && source != target) entries.emplace_back(std::uint64_t{target} << 32 | source, weight);
  };
  add(nodes - 1, nodes - 1, 1);
  for (int edge = 0; edge < 1 << 19; ++edge) {
    const NodeId source = edge % 8 == 0 ? 5 : random.below(nodes);
    const NodeId target = random.below(nodes);
    add(source, target, directed ? 1 + random.below(3) : 1);
  }
  std::ranges::sort(entries);
  Adjacency expected{.offsets = std::vector<std::uint32_t>(nodes + 1)};
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const auto [pair, weight] = entries[at];
    if (at == 0 || pair != entries[at - 1].first) {
      ++expected.offsets[(pair >> 32) + 1];
      expected.neighbours.push_back(static_cast<NodeId>(pair));
      expected.weights.push_back(0);
    }
    expected.weights.back() += weight;
  }
  std::partial_sum(expected.offsets.begin(), expected.offsets.end(), expected.offsets.begin());
  CHECK((make_graph(nodes, edges, directed).out.fields() == expected.fields()));
}

TEST_CASE("names of any length are numbered as a map numbers them, singly or in batches", "[graph]") {
  Random random(4);
  std::map<std::string, std::uint32_t> numbers;
  NameIndex index;
  for (int round = 0; round < 20; ++round) {
    Names batch;
    std::vector<std::uint32_t> expected;
    for (int count = 0; count < 600; ++count) {
      std::string name(random.below(40), 'a');
      if (!name.empty()) name[random.below(name.size())] = '\0';
      batch.push_back(name);
      expected.push_back(numbers.try_emplace(name, numbers.size()).first->second);
    }
    std::vector<std::uint32_t> found(batch.size());
    index.intern(batch, found);
    CHECK(found == expected);
  }
  CHECK(std::ranges::all_of(numbers,
                            [&](const auto& entry) { return index.find(entry.first) == entry.second; }));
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
