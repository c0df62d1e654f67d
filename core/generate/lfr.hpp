#pragma once

#include <optional>

#include "base/context.hpp"
#include "graph/dataset.hpp"

namespace mesoscope {

struct LfrOptions {
  int nodes = 1000;
  double mixing = 0.3;
  double mean_degree = 20;
  int max_degree = 50;
  std::optional<int> min_size;
  std::optional<int> max_size;
  int overlapping_nodes = 0;
  int memberships = 2;
  double degree_exponent = 2;
  double size_exponent = 1;
};

/// The benchmark of Lancichinetti, Fortunato and Radicchi, doi:10.1103/PhysRevE.78.046110, with the
/// overlap of doi:10.1103/PhysRevE.80.016118. With overlap, the attribute "groups" lists all of a node's
/// groups, as "0;3". A note gives the degree and mixing that came out. @throws UsageError
[[nodiscard]] Dataset lfr_graph(const LfrOptions& options, const Context& context = {});

}  // namespace mesoscope
