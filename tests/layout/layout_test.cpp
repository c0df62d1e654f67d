#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cmath>

#include "figure/camera.hpp"
#include "layout/layout.hpp"
#include "layout/packing.hpp"
#include "modularity/optimise.hpp"
#include "support/examples.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;

namespace {

/// The share of nodes whose nearest node in the picture is of their own group.
double neighbourliness(const Positions& positions, const Partition& groups) {
  double alike = 0;
  for (std::size_t node = 0; node < positions.size(); ++node) {
    std::size_t nearest = node == 0 ? 1 : 0;
    for (std::size_t other = 0; other < positions.size(); ++other) {
      if (other != node && squared_distance(positions[node], positions[other]) <
                               squared_distance(positions[node], positions[nearest]))
        nearest = other;
    }
    alike += groups[nearest] == groups[node] ? 1 : 0;
  }
  return alike / static_cast<double>(positions.size());
}

}  // namespace

TEST_CASE("the tree's repulsion is close to the sum over all pairs", "[layout]") {
  Random random(1);
  Positions places(1500);
  std::vector<float> masses(places.size());
  for (std::size_t body = 0; body < places.size(); ++body) {
    places[body].x = static_cast<float>(30 * random.normal());
    places[body].y = static_cast<float>(90 * random.exponential());
    masses[body] = static_cast<float>(1 + random.below(9));
  }
  Positions fields(places.size());
  Repulsion().compute(places, masses, fields, {.threads = 2});
  double error = 0;
  double size = 0;
  for (std::size_t body = 0; body < places.size(); body += 10) {
    Point exact;
    for (std::size_t other = 0; other < places.size(); ++other) {
      const float strength = masses[other] / (squared_distance(places[body], places[other]) + 1e-3F);
      exact = {exact.x + strength * (places[body].x - places[other].x),
               exact.y + strength * (places[body].y - places[other].y)};
    }
    error += squared_distance(exact, fields[body]);
    size += squared_distance(exact, {});
  }
  CHECK(std::sqrt(error / size) < 0.03);
}

TEST_CASE("a grid unfolds", "[layout]") {
  constexpr NodeId side = 25;
  EdgeList edges;
  for (NodeId node = 0; node < side * side; ++node) {
    if (node % side > 0) edges.add(node, node - 1);
    if (node >= side) edges.add(node, node - side);
  }
  const Positions at = force_layout(make_graph(side * side, edges));
  int clockwise = 0;
  for (NodeId node = side; node < side * side; ++node) {
    if (node % side == 0) continue;
    const Point a = {at[node - 1].x - at[node].x, at[node - 1].y - at[node].y};
    const Point b = {at[node - side].x - at[node].x, at[node - side].y - at[node].y};
    clockwise += a.x * b.y > a.y * b.x ? 1 : 0;
  }
  CHECK(std::min(clockwise, 24 * 24 - clockwise) <= 5);
}

TEST_CASE("groups stand apart, even when half the edges run between them", "[layout]") {
  const Dataset data = fixtures::planted(600, 12, 0.2, 0.018, 2);
  const Partition& groups = data.attribute("planted").codes;
  CHECK(neighbourliness(force_layout(data.graph, groups), groups) > 0.97);
  CHECK(neighbourliness(group_layout(data.graph, groups), groups) == 1);
}

TEST_CASE("packed discs never overlap", "[layout]") {
  Random random(3);
  std::vector<float> radii(200);
  for (float& radius : radii) radius = static_cast<float>(0.1 + random.gamma(0.5));
  const Positions centres = pack_discs(radii);
  int overlaps = 0;
  for (std::size_t a = 0; a < radii.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      overlaps +=
          std::sqrt(squared_distance(centres[a], centres[b])) < 0.999F * (radii[a] + radii[b]) ? 1 : 0;
  }
  CHECK(overlaps == 0);
}

TEST_CASE("every layout of awkward data is finite, and pins hold", "[layout]") {
  for (const Dataset& data : fixtures::awkward_data()) {
    INFO(data.name);
    const Partition groups(data.node_count(), 0);
    const Positions start = default_layout(data, groups);
    const std::vector<NodeId> pinned(std::min(1U, data.node_count()), 0);
    const Positions relaxed = relaxed_layout(data.graph, groups, start, pinned);
    for (const Positions& positions : {start, relaxed, group_layout(data.graph, groups)}) {
      CHECK(positions.size() == data.node_count());
      CHECK(std::ranges::all_of(positions, [](Point place) { return std::isfinite(place.x + place.y); }));
    }
    if (!pinned.empty()) CHECK(squared_distance(start[0], relaxed[0]) == 0);
  }
}

TEST_CASE("the layout is the same at any number of threads", "[layout][statistical]") {
  Random random(4);
  EdgeList edges;
  for (NodeId node = 1; node < 6000; ++node) edges.add(node, random.below(node));
  const Graph tree = make_graph(6000, edges);
  const Partition groups = leiden(tree);
  CHECK(std::ranges::equal(force_layout(tree, groups), force_layout(tree, groups, {.threads = 2}),
                           [](Point a, Point b) { return squared_distance(a, b) == 0; }));
}
