#pragma once

#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "layout/repulsion.hpp"

namespace mesoscope {

/// Bodies that repel each other and are tied by springs: the energy of ForceAtlas2 (Jacomy and others,
/// doi:10.1371/journal.pone.0098679), with a gravity that grows with distance.
struct SpringSystem {
  Adjacency springs;  ///< Symmetric, without loops, and with every weight written out.
  std::vector<float> masses;
  Partition groups;    ///< Of each body.
  float gravity = 0;   ///< Towards the origin.
  float cohesion = 0;  ///< Towards the centre of each body's group.

  /// How far a body stands from its neighbours, roughly, when all is at rest.
  [[nodiscard]] float reach(NodeId body) const;
  /// The factor by which `places` must grow for the pull and the push to balance overall.
  [[nodiscard]] float balancing_scale(std::span<const Point> places) const;
};

/// Moves the bodies downhill for some iterations, each of O(edges + n log n). `pinned` ones stay.
void settle(const SpringSystem& system, std::span<Point> places, int iterations, const Context& context,
            std::span<const NodeId> pinned = {});

}  // namespace mesoscope
