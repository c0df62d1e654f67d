#include "layout/forces.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "figure/camera.hpp"

namespace mesoscope {
namespace {

double stiffness(const SpringSystem& system, NodeId body) {
  double sum = (system.gravity + system.cohesion) * system.masses[body] + 1e-9;
  system.springs.for_each(body, [&](NodeId, double weight) { sum += weight; });
  return sum;
}

std::vector<Point> group_centres(const SpringSystem& system, std::span<const Point> places) {
  std::vector<Point> centres(group_count(system.groups));
  std::vector<float> masses(centres.size());
  for (NodeId body = 0; body < places.size(); ++body) {
    Point& centre = centres[system.groups[body]];
    const float share = system.masses[body] / (masses[system.groups[body]] += system.masses[body]);
    centre = {centre.x + share * (places[body].x - centre.x), centre.y + share * (places[body].y - centre.y)};
  }
  return centres;
}

struct Motion {
  Point velocity;
  float mobility;  ///< Dividing by a body's stiffness makes one step size right for hubs and leaves alike.
  float reach;
};

[[gnu::noinline]] void accelerate(const SpringSystem& system, const float* weights,
                                  std::span<const Point> places, NodeId body, Point field, Point centre,
                                  float heat, Motion& motion) {
  const Point own = places[body];
  const float mass = system.masses[body];
  Point force = {mass * (field.x - system.gravity * own.x + system.cohesion * (centre.x - own.x)),
                 mass * (field.y - system.gravity * own.y + system.cohesion * (centre.y - own.y))};
  const NodeId* neighbours = system.springs.neighbours.data();
  for (std::uint32_t entry = system.springs.offsets[body], end = system.springs.offsets[body + 1];
       entry < end; ++entry) {
    force.x += weights[entry] * (places[neighbours[entry]].x - own.x);
    force.y += weights[entry] * (places[neighbours[entry]].y - own.y);
  }
  constexpr float momentum = 0.7F;
  const Point step = {momentum * motion.velocity.x + 0.7F * motion.mobility * force.x,
                      momentum * motion.velocity.y + 0.7F * motion.mobility * force.y};
  const float brake =
      std::min(1.0F, heat * motion.reach / std::sqrt(step.x * step.x + step.y * step.y + 1e-12F));
  motion.velocity = {brake * step.x, brake * step.y};
}

}  // namespace

float SpringSystem::reach(NodeId body) const {
  return static_cast<float>(masses[body] / std::sqrt(std::max(stiffness(*this, body), 0.01 * masses[body])));
}

float SpringSystem::balancing_scale(std::span<const Point> places) const {
  // Under a change of scale s the energy is s² pull / 2 - push ln s.
  double pull = 0;
  double push = 0;
  double mass_so_far = 0;
  const std::vector<Point> centres = group_centres(*this, places);
  for (NodeId body = 0; body < places.size(); ++body) {
    pull += masses[body] * (gravity * squared_distance(places[body], {}) +
                            cohesion * squared_distance(places[body], centres[groups[body]]));
    springs.for_each(body, [&](NodeId other, double weight) {
      pull += weight * squared_distance(places[body], places[other]) / 2;
    });
    push += mass_so_far * masses[body];
    mass_so_far += masses[body];
  }
  return pull > 0 && push > 0 ? static_cast<float>(std::sqrt(push / pull)) : 1;
}

void settle(const SpringSystem& system, std::span<Point> places, int iterations, const Context& context,
            std::span<const NodeId> pinned) {
  const std::vector<float> weights(system.springs.weights.begin(), system.springs.weights.end());
  std::vector<Motion> motions(places.size());
  for (NodeId body = 0; body < places.size(); ++body) {
    motions[body] = {.mobility = static_cast<float>(1 / stiffness(system, body)),
                     .reach = system.reach(body)};
  }
  for (const NodeId body : pinned) motions[body].reach = 0;
  std::vector<Point> fields(places.size());
  Repulsion repulsion;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const float left = 1 - static_cast<float>(iteration) / static_cast<float>(iterations);
    if (places.size() > 500) context.progress(1 - left, "Laying out");
    repulsion.compute(places, system.masses, fields, context);
    const std::vector<Point> centres = group_centres(system, places);
    parallel_blocks(context, places.size(), 4096, [&](std::size_t begin, std::size_t end) {
      for (NodeId body = begin; body < end; ++body)
        accelerate(system, weights.data(), places, body, fields[body], centres[system.groups[body]],
                   4 * left * left + 0.05F, motions[body]);
    });
    for (NodeId body = 0; body < places.size(); ++body) {
      places[body] = {places[body].x + motions[body].velocity.x, places[body].y + motions[body].velocity.y};
    }
  }
}

}  // namespace mesoscope
