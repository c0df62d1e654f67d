#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/dataset.hpp"

namespace mesoscope {

/// What there is to say about a set of nodes, such as one group.
struct Profile {
  std::uint32_t edges_inside = 0;
  std::optional<double> density;  ///< The share of its pairs that are tied.
  std::optional<double>
      conductance;              ///< The weight that leaves it, over the lesser of its own and the rest's.
  std::vector<NodeId> central;  ///< Those with the most weight inside it, most first.
  /// Attributes in which it differs from the other nodes by more than chance would give, strongest first.
  struct Trait {
    std::string attribute;
    std::string contrast;  ///< Such as "Big Ten: 100% here, 0% elsewhere".
    double strength;       ///< In standard errors.
  };
  std::vector<Trait> traits;
};

[[nodiscard]] Profile profile_nodes(const Dataset& data, const Graph& graph, std::span<const NodeId> nodes);

}  // namespace mesoscope
