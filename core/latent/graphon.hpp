#pragma once

#include <optional>
#include <string>

#include "graph/dataset.hpp"
#include "method/result.hpp"

namespace mesoscope::latent {

struct GraphonOptions {
  std::optional<int> k;
  std::string against;
  int degree = 8;
  int sweeps = 60;
};

/// Places each node on [0, 1] and fits a smooth surface of tie rates (Newman and Peixoto,
/// doi:10.1103/PhysRevLett.115.088701). The embedding holds the mean positions. @throws DataError
[[nodiscard]] Result infer_graphon(const Dataset& data, const GraphonOptions& options,
                                   const Context& context);

struct Quadrature {
  std::vector<double> points, weights;
};
/// Gauss and Legendre's rule on [0, 1], which is exact for polynomials of degree below twice the count.
[[nodiscard]] Quadrature legendre_rule(int count);

}  // namespace mesoscope::latent
