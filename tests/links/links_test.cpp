#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>
#include <set>

#include "catalogue/catalogue.hpp"
#include "generate/generator.hpp"
#include "graph/operations.hpp"
#include "linalg/kernels.hpp"
#include "links/hierarchy.hpp"
#include "score/overlap.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace std::string_literals;
using Catch::Matchers::WithinAbs;

namespace {

void check_cut(const Dataset& data, Settings settings, double density, double threshold, double communities,
               std::size_t larger) {
  const Result result = run(data, {"link-communities", settings});
  fixtures::check_result(data, result);
  CHECK_THAT(*result.score("partition_density"), WithinAbs(density, 1e-6));
  settings.push_back({"threshold", threshold});
  CHECK(run(data, {"link-communities", settings}).edge_groups == result.edge_groups);
  CHECK((result.score("groups") == communities && result.tables[0].row_count() == larger));
}

/// The paper's definitions, on every pair of edges.
Partition cut_by_all_pairs(const Graph& graph, double threshold) {
  const NodeId size = graph.node_count();
  Matrix rows(size, size);
  for (NodeId node = 0; node < size; ++node) {
    graph.out.for_each(node, [&](NodeId other, double weight) {
      rows(node, node) += (rows(node, other) = weight) / graph.degree(node);
    });
  }
  const auto times = [&](NodeId a, NodeId b) { return dot(&rows(a, 0), &rows(b, 0), size); };
  const EdgeList edges = edges_of(graph);
  EdgeList joined;
  for (NodeId first = 0; first < edges.size(); ++first) {
    for (NodeId second = 0; second < first; ++second) {
      std::vector<NodeId> far;
      std::ranges::set_symmetric_difference(std::array{edges.sources[first], edges.targets[first]},
                                            std::array{edges.sources[second], edges.targets[second]},
                                            std::back_inserter(far));
      const double shared = times(far[0], far[1]);
      if (far.size() == 2 &&
          shared / (times(far[0], far[0]) + times(far[1], far[1]) - shared) > threshold - 1e-10)
        joined.add(first, second);
    }
  }
  return components(make_graph(edges.size(), joined));
}

double partition_density(const Graph& graph, const Partition& groups) {
  const EdgeList edges = edges_of(graph);
  const NodeLists members = group_members(groups);
  double sum = 0;
  for (std::size_t group = 0; group < members.size(); ++group) {
    std::set<NodeId> nodes;
    for (const NodeId edge : members[group]) nodes.insert({edges.sources[edge], edges.targets[edge]});
    const auto m = static_cast<double>(members[group].size()), n = static_cast<double>(nodes.size());
    if (n > 2) sum += m * (m - n + 1) / ((n - 2) * (n - 1));
  }
  return 2 * sum / graph.edge_count;
}

}  // namespace

TEST_CASE("link communities have the known densities", "[links]") {
  check_cut(fixtures::sample("karate"), {}, 0.284758, 5.0 / 14, 22, 11);
  check_cut(fixtures::sample("lesmis"), {{"similarity", "jaccard"s}}, 0.576546, 8.0 / 23, 52, 19);
  check_cut(fixtures::sample("lesmis"), {}, 0.505974, 0.316434, 46, 21);
}

TEST_CASE("two triangles share their common node, until the cut is moved", "[links]") {
  const Dataset data =
      make_dataset(fixtures::graph_of(6, {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {2, 4}, {4, 4}}));
  check_cut(data, {}, 1, 0.6, 2, 2);
  check_cut(data, {{"threshold", 0.2}}, 1.0 / 3, 0.2, 1, 1);
  const Result result = run(data, {"link-communities"});
  CHECK(result.edge_groups == Partition{0, 0, 0, 1, 1, 1, no_group});
  CHECK(result.groups == Partition{0, 0, 0, 1, 1, 2});
  CHECK(std::ranges::equal(result.memberships.shares_of(2), std::array{0.5, 0.5}));
  CHECK(result.figures[0].control == "threshold");
}

TEST_CASE("every level of the tree is that of comparing all pairs of edges", "[links]") {
  Random random(1);
  for (int draw = 0; draw < 16; ++draw) {
    EdgeList edges;
    for (NodeId a = 0; a < 13; ++a) {
      for (NodeId b = 0; b < a; ++b) {
        if (random.chance(b == 0 ? 0.7 : 0.05 + 0.03 * draw))
          edges.add(a, b, draw % 2 == 0 ? 1 : 1 + random.below(4));
      }
    }
    const Graph graph = make_graph(13, edges);
    const EdgeHierarchy tree = edge_hierarchy(graph);
    REQUIRE(tree.cut(tree.merges.size()) == cut_by_all_pairs(graph, 0));
    for (const EdgeHierarchy::Level& level : tree.levels) {
      const Partition expected = cut_by_all_pairs(graph, level.similarity);
      REQUIRE(tree.cut(level.merge_count) == expected);
      REQUIRE_THAT(level.density, WithinAbs(partition_density(graph, expected), 1e-12));
    }
  }
}

TEST_CASE("overlapping NMI is McDaid's, and scores planted overlap", "[links]") {
  const auto cover = [](std::initializer_list<const char*> values) {
    NameIndex names;
    Partition codes;
    for (const char* value : values) codes.push_back(static_cast<GroupId>(names.intern(value)));
    return cover_of(make_attribute("groups", names.names(), codes));
  };
  const Memberships first = cover({"a", "a", "a", "a", "a; b", "b", "b", "b", "b", "b"});
  const Memberships second = cover({"0", "0", "0", "0;1", "1", "1", "1;2", "2", "2", "2"});
  CHECK_THAT(overlapping_nmi(first, second).nmi, WithinAbs(0.361563, 1e-6));
  CHECK_THAT(overlapping_nmi(second, first).lfk_nmi, WithinAbs(0.445398, 1e-6));
  CHECK_THAT(overlapping_nmi(second, second).nmi, WithinAbs(1, 1e-12));

  const Dataset data = generate("lfr", {{"nodes", 300.0},
                                        {"mixing", 0.0},
                                        {"overlapping_nodes", 40.0},
                                        {"mean_degree", 12.0},
                                        {"max_degree", 14.0},
                                        {"min_size", 15.0},
                                        {"max_size", 18.0}});
  // The densest cut leaves the edges of a shared node as stars of their own; a lower one joins them.
  const Result lower = run(data, {"link-communities", {{"threshold", 0.25}}, 1, "groups"});
  CHECK(*lower.score("overlapping_nmi") > 0.85);
}
