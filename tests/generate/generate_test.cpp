#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "generate/generator.hpp"
#include "graph/operations.hpp"

using namespace mesoscope;
using namespace std::string_literals;

namespace {

/// Compares the edges between each two groups with the sum of `chance` over their pairs.
void check_block_counts(const Dataset& data, const auto& chance) {
  const Partition& groups = data.attribute("group").codes;
  Matrix seen(group_count(groups), group_count(groups));
  Matrix expected = seen;
  data.graph.for_each_edge([&](NodeId from, NodeId to, double) { ++seen(groups[from], groups[to]); });
  for (NodeId from = 0; from < data.node_count(); ++from) {
    for (NodeId to = data.graph.directed ? 0 : from; to < data.node_count(); ++to)
      expected(groups[from], groups[to]) += from == to ? 0 : chance(from, to, groups[from], groups[to]);
  }
  CHECK(!data.graph.weighted());
  for (std::size_t cell = 0; cell < seen.values.size(); ++cell)
    CHECK(std::abs(seen.values[cell] - expected.values[cell]) <= 4 * std::sqrt(expected.values[cell]));
}

}  // namespace

TEST_CASE("every generator is declared, seeded and records its groups", "[generate]") {
  for (const Generator& generator : generators()) {
    INFO(generator.id);
    CHECK(generator.summary.ends_with('.'));
    for (const Parameter& parameter : generator.parameters) CHECK(parameter.help.ends_with('.'));
    const auto content = [&](std::uint64_t seed) {
      const Dataset data = generate(generator.id, {}, {.seed = seed});
      CHECK(data.attribute("group").codes.size() == data.node_count());
      return std::tuple(data.graph.out.neighbours, data.graph.out.weights, data.points.values);
    };
    CHECK(content(3) == content(3));
    CHECK(content(3) != content(4));
  }
}

TEST_CASE("block models have the edges that their chances promise", "[generate]") {
  check_block_counts(generate("erdos-renyi", {{"nodes", 500.0}}), [](auto...) { return 8.0 / 499; });
  CHECK(generate("erdos-renyi", {{"nodes", 30.0}, {"probability", 1.0}}).graph.edge_count == 435);
  check_block_counts(generate("sbm", {{"nodes", 400.0}, {"k", 5.0}, {"shuffle", true}}),
                     [](NodeId, NodeId, GroupId a, GroupId b) { return a == b ? 0.3 : 0.05; });
  const Dataset arcs =
      generate("sbm", {{"sizes", "150, 100"s}, {"matrix", "0.1,0.4;0,0.2"s}, {"directed", true}});
  CHECK(group_sizes(arcs.attribute("group").codes) == std::vector<std::uint32_t>{150, 100});
  check_block_counts(
      arcs, [](NodeId, NodeId, GroupId a, GroupId b) { return std::array{0.1, 0.4, 0.0, 0.2}[2 * a + b]; });
}

TEST_CASE("degree-corrected and dot product graphs follow their nodes' own chances", "[generate]") {
  const Dataset corrected = generate("dcsbm", {{"sizes", "201,201"s}, {"propensities", "0,2;1,3"s}});
  const auto theta = [](NodeId node) { return (node > 200 ? 1 : 0) + node % 201 / 100.0; };
  check_block_counts(corrected, [&](NodeId from, NodeId to, GroupId a, GroupId b) {
    return std::min(1.0, theta(from) * theta(to) * (a == b ? 0.3 : 0.05));
  });
  CHECK(corrected.graph.degree(0) == 0);
  CHECK(std::ranges::max(out_strengths(generate("dcsbm", {{"nodes", 600.0}}).graph)) > 200);

  const Dataset dots = generate("rdpg", {{"nodes", 200.0}, {"centres", "0.7,0.1;0.2,0.9"s}});
  check_block_counts(dots, [&](NodeId from, NodeId to, GroupId, GroupId) {
    const auto term = [&](const Attribute& axis) { return *axis.number(from) * *axis.number(to); };
    return 0.5 * (term(dots.attribute("x1")) + term(dots.attribute("x2")));
  });
}

TEST_CASE("LFR graphs have the degree, mixing, sizes and overlap asked for", "[generate]") {
  for (const double mixing : {0.0, 0.1, 0.4, 0.7}) {
    const Dataset data = generate("lfr", {{"mixing", mixing}, {"min_size", 20.0}, {"max_size", 100.0}});
    const Partition& groups = data.attribute("group").codes;
    double outside = 0;
    data.graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
      REQUIRE((from != to && weight == 1));
      outside += groups[from] != groups[to];
    });
    CHECK(std::abs(outside / data.graph.edge_count - mixing) < 0.01);
    CHECK(std::abs(data.graph.edge_count / 500.0 - 20) < 1.2);
    CHECK(std::ranges::max(out_strengths(data.graph)) <= 50);
    CHECK(std::ranges::min(group_sizes(groups)) >= 20);
  }
  const Dataset data = generate("lfr", {{"overlapping_nodes", 150.0}, {"memberships", 3.0}});
  int separators = 0;
  for (NodeId node = 0; node < 1000; ++node)
    separators += std::ranges::count(data.attribute("groups").text(node), ';');
  CHECK(separators == 300);
}

TEST_CASE("points lie on their shapes", "[generate]") {
  const Dataset circles = generate("circles", {{"noise", 0.0}, {"ratio", 0.25}});
  const Dataset moons = generate("moons", {{"noise", 0.0}});
  for (NodeId node = 0; node < 500; node += 7) {
    const double second = node >= 250;
    CHECK(std::abs(std::hypot(circles.points(node, 0), circles.points(node, 1)) - 1 + 0.75 * second) < 1e-12);
    CHECK(std::abs(std::hypot(moons.points(node, 0) - second, moons.points(node, 1) - second / 2) - 1) <
          1e-12);
  }
  const Matrix centres = generate("blobs", {{"points", 20.0}, {"k", 20.0}, {"spread", 0.0}}).points;
  for (NodeId node = 1; node < 20; ++node)
    CHECK(std::hypot(centres(node, 0) - centres(0, 0), centres(node, 1) - centres(0, 1)) >= 6);
}

TEST_CASE("generators refuse what cannot be made, and name the cause", "[generate]") {
  const auto refuses = [](const char* id, const Settings& settings, const char* cause) {
    CHECK_THROWS_WITH(generate(id, settings), Catch::Matchers::ContainsSubstring(cause));
  };
  refuses("maze", {}, "The models are");
  refuses("sbm", {{"nodes", 1e6}}, "the most that can be generated");
  refuses("sbm", {{"sizes", "1e300"s}}, "the most that can be generated");
  refuses("sbm", {{"sizes", "3,x"s}}, "not \"x\"");
  refuses("sbm", {{"sizes", "3,2.5"s}}, "whole numbers");
  refuses("sbm", {{"matrix", "0.5,0.1;0.1"s}}, "Row 2");
  refuses("sbm", {{"matrix", "0.5,0.1;0.2,0.5"s}}, "symmetric");
  refuses("sbm", {{"sizes", "5,5,5"s}, {"matrix", "1,0;0,1"s}}, "a row for each");
  refuses("lfr", {{"nodes", 52.0}, {"mean_degree", 50.0}, {"mixing", 0.0}}, "no room");
  refuses("blobs", {{"points", 1e7}, {"dimensions", 100.0}}, "coordinates");
}
