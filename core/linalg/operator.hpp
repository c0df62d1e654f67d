#pragma once

#include <functional>
#include <span>

#include "base/context.hpp"
#include "graph/graph.hpp"

namespace mesoscope {

/// A symmetric matrix that is known only by its products.
struct Operator {
  std::uint32_t size = 0;
  /// Writes the matrix times `x` over `y`. Calls come one at a time.
  std::function<void(std::span<const double> x, std::span<double> y)> apply;
};

/// diag(scale) · rows · diag(scale) + diag(diagonal), or a block of it that no entry leaves.
struct SparseSymmetric {
  const Adjacency& rows;
  std::span<const double> scale;     ///< For each of all the rows. Empty means 1.
  std::span<const double> diagonal;  ///< Likewise. Empty means 0.
  NodeId begin = 0;
  NodeId end = static_cast<NodeId>(rows.offsets.size() - 1);
};
/// Its products use the context's threads. It keeps a copy of what it needs.
[[nodiscard]] Operator sparse_operator(const SparseSymmetric& matrix, const Context& context = {});

}  // namespace mesoscope
