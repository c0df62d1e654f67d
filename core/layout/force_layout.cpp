#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "figure/camera.hpp"
#include "graph/operations.hpp"
#include "layout/layout.hpp"
#include "layout/packing.hpp"
#include "modularity/level.hpp"

namespace mesoscope {
namespace {

/// Each body that is still alone joins the neighbouring cluster to which it is tied most tightly for
/// that cluster's mass, which at least halves the bodies that have such a neighbour.
Partition cluster_bodies(const SpringSystem& system, bool across_groups, Random& random) {
  Partition clusters = singletons(system.masses.size());
  std::vector<float> masses = system.masses;
  GroupTally tally(masses.size());
  for (const NodeId body : visiting_order(static_cast<NodeId>(masses.size()), random)) {
    if (masses[body] != system.masses[body]) continue;
    double tightest = 0;
    tally.add_row(system.springs, body, clusters.data());
    tally.drain([&](GroupId cluster, double weight) {
      if (!across_groups && system.groups[cluster] != system.groups[body]) return;
      const double tightness = weight / (static_cast<double>(masses[cluster]) * masses[cluster]);
      if (tightness > tightest) std::tie(tightest, clusters[body]) = std::pair(tightness, cluster);
    });
    masses[clusters[body]] += system.masses[body];
  }
  close_gaps(clusters);
  return clusters;
}

/// Lays out a coarser system first, and starts from that (Walshaw, doi:10.7155/jgaa.00070). Adding up
/// masses and springs keeps the energy the same, so the coarse places need no rescaling.
Positions lay_out(const SpringSystem& system, Random& random, const Context& context) {
  const auto count = static_cast<NodeId>(system.masses.size());
  Positions places(count);
  // Groups are merged whole before they are merged with each other, or they would be laid out in pieces.
  Partition clusters = count > 6 ? cluster_bodies(system, false, random) : singletons(count);
  if (count > 6 && group_count(clusters) > 0.95 * count) clusters = cluster_bodies(system, true, random);
  SpringSystem coarse{.masses = std::vector<float>(group_count(clusters)),
                      .groups = Partition(group_count(clusters)),
                      .gravity = system.gravity,
                      .cohesion = system.cohesion};
  Positions centres(coarse.masses.size());

  for (NodeId body = 0; body < count; ++body) {
    if (system.masses[body] > coarse.masses[clusters[body]])
      coarse.groups[clusters[body]] = system.groups[body];
    coarse.masses[clusters[body]] += system.masses[body];
  }
  if (coarse.masses.size() < count) {
    coarse.springs = merge_level(system.springs, clusters);
    centres = lay_out(coarse, random, context.part(0, 0.55));
  }
  for (NodeId body = 0; body < count; ++body) {
    const auto [x, y] = math::direction(random.uniform());
    const double distance = std::sqrt(coarse.masses[clusters[body]] * random.uniform(0.1, 1));
    const Point centre = centres[clusters[body]];
    places[body] = {centre.x + static_cast<float>(x * distance), centre.y + static_cast<float>(y * distance)};
  }
  const double work = count + static_cast<double>(system.springs.neighbours.size()) / 16;
  // Three times as many iterations would lower the energy as much as edges 0.2% shorter, which no eye sees.
  const int iterations =
      count < 4 ? 20
                : static_cast<int>(std::clamp(4500 / std::sqrt(work), 30.0, std::min(80.0, 10.0 * count)));
  if (count > 1) settle(system, places, iterations, context.part(0.55, 1));
  return places;
}

/// Turns centred points so that their long axis lies across the screen.
void turn_level(std::span<Point> places) {
  double difference = 0;
  double product = 0;
  for (const Point place : places) {
    difference += place.x * place.x - place.y * place.y;
    product += 2 * place.x * place.y;
  }
  const double x = difference + std::sqrt(difference * difference + product * product);
  const double length = std::sqrt(x * x + product * product);
  if (length == 0) return;
  const auto cosine = static_cast<float>(x / length);
  const auto sine = static_cast<float>(product / length);
  for (Point& place : places) place = {cosine * place.x + sine * place.y, cosine * place.y - sine * place.x};
}

SpringSystem part_of(const SpringSystem& whole, std::span<const NodeId> bodies,
                     std::vector<NodeId>& numbers) {
  SpringSystem part{.gravity = whole.gravity, .cohesion = whole.cohesion};
  for (NodeId index = 0; index < bodies.size(); ++index) numbers[bodies[index]] = index;
  for (const NodeId body : bodies) {
    part.masses.push_back(whole.masses[body]);
    part.groups.push_back(whole.groups[body]);
    whole.springs.for_each(body, [&](NodeId other, double weight) {
      part.springs.neighbours.push_back(numbers[other]);
      part.springs.weights.push_back(weight);
    });
    part.springs.offsets.push_back(static_cast<std::uint32_t>(part.springs.neighbours.size()));
  }
  close_gaps(part.groups);
  return part;
}

/// Slackens the springs between groups, and lets gravity and cohesion make up for them.
void pull_groups_apart(SpringSystem& system, std::span<const GroupId> groups) {
  double between = 0;
  double all = 0;
  for (NodeId body = 0; body < groups.size(); ++body) {
    system.springs.for_each(body, [&](NodeId other, double weight) {
      all += weight;
      between += groups[body] == groups[other] ? 0 : weight;
    });
  }
  if (between == 0) return;
  // The more groups, the smaller each is beside the whole, and the less its nodes may be tugged away.
  double concentration = 0;
  for (const double size : group_sizes(groups)) concentration += size * size;
  const double allowed = 0.16 * std::sqrt(concentration) / static_cast<double>(groups.size());
  const double slack = std::clamp(allowed * (all - between) / between, 0.005, 0.5);
  system.cohesion = static_cast<float>(std::min(0.25, (1 - slack) * between / all));
  system.gravity += 0.4F * system.cohesion;
  for (NodeId body = 0; body < groups.size(); ++body) {
    for (std::uint32_t entry = system.springs.offsets[body]; entry < system.springs.offsets[body + 1];
         ++entry) {
      if (groups[body] != groups[system.springs.neighbours[entry]]) system.springs.weights[entry] *= slack;
    }
  }
}

}  // namespace

SpringSystem spring_system(const Graph& graph, std::span<const GroupId> groups) {
  Adjacency storage;
  SpringSystem system{.springs = base_level(graph, storage), .gravity = 0.002F};
  // Weights can span many orders of magnitude, and a negative tie is still a tie to be drawn.
  std::vector<double>& weights = system.springs.weights;
  weights.resize(system.springs.neighbours.size(), 1);
  double mean = 0;
  for (double& weight : weights) {
    weight = std::sqrt(std::max(weight, 0.0));
    mean += weight / static_cast<double>(weights.size());
  }
  for (double& weight : weights) weight = mean > 0 ? std::clamp(weight / mean, 0.1, 4.0) : 1;
  for (NodeId node = 0; node < graph.node_count(); ++node)
    system.masses.push_back(static_cast<float>(system.springs.degree(node) + 1));
  system.groups.assign(groups.begin(), groups.end());
  system.groups.resize(graph.node_count());
  pull_groups_apart(system, groups);
  return system;
}

Positions force_layout(const Graph& graph, std::span<const GroupId> groups, const Context& context) {
  const SpringSystem whole = spring_system(graph, groups);
  const NodeLists parts = group_members(components(graph));
  Random random = context.random();
  Positions positions(graph.node_count());
  std::vector<NodeId> numbers(graph.node_count());
  std::vector<float> radii(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto share = [&](std::size_t index) {
      return static_cast<double>(parts.offsets[index]) / graph.node_count();
    };

    Positions places =
        lay_out(part_of(whole, parts[part], numbers), random, context.part(share(part), share(part + 1)));
    normalise(places);
    turn_level(places);
    if (places.size() <= 5000) separate(places, places.size() <= 300 ? 0.5F : 0.36F);
    const Point middle = bounds_of(places).centre();
    for (std::size_t index = 0; index < places.size(); ++index) {
      positions[parts[part][index]] = {places[index].x - middle.x, places[index].y - middle.y};
      radii[part] = std::max(radii[part], std::sqrt(squared_distance(places[index], middle)) + 0.45F);
    }
  }
  const std::vector<Point> centres = pack_discs(radii);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const NodeId node : parts[part])
      positions[node] = {positions[node].x + centres[part].x, positions[node].y + centres[part].y};
  }
  return positions;
}

Positions relaxed_layout(const Graph& graph, std::span<const GroupId> groups, Positions positions,
                         std::span<const NodeId> pinned, const Context& context) {
  if (positions.empty()) return positions;
  SpringSystem system = spring_system(graph, groups);
  system.gravity = std::max(system.gravity, 0.05F);  // Nothing else holds the components together.
  const float scale = system.balancing_scale(positions);
  Positions places = positions;
  for (Point& place : places) place = {place.x * scale, place.y * scale};
  settle(system, places, positions.size() > 20'000 ? 50 : 200, context, pinned);
  for (Point& place : places) place = {place.x / scale, place.y / scale};
  for (const NodeId node : pinned) places[node] = positions[node];
  return places;
}

}  // namespace mesoscope
