#pragma once

#include <limits>

#include "base/context.hpp"
#include "linalg/dense.hpp"
#include "linalg/operator.hpp"

namespace mesoscope {

enum class EigenOrder { highest, magnitude };

/// Enough where more eigenvalues are of interest than are asked for. The vectors are then blends of those,
/// and serve as well as the first few would.
inline constexpr double subspace_tolerance = 3e-2;

struct EigenOptions {
  std::uint32_t count = 1;
  std::uint32_t rough = 0;  ///< Further pairs, to about two digits only: enough for a plot, and far cheaper.
  EigenOrder order = EigenOrder::highest;
  /// On |A v - λ v| / |λ|. A |λ| below a thousandth of the largest counts as that thousandth.
  double tolerance = 1e-8;
  /// If even the last pair ranks above this, `subspace_tolerance` holds instead.
  double plenty_above = std::numeric_limits<double>::infinity();
  std::uint64_t most_products = 30'000;
  const Matrix* guess = nullptr;  ///< Rows near the vectors wanted, such as those of a similar matrix.
};

/// The leading eigenpairs, best first, with each repeated value as often as it occurs; fewer if the matrix
/// is smaller. A vector's largest entry is positive. Memory is that of 2 count + 20 vectors, or up to 200 MB
/// where more of them save time. @throws DataError if that would be too much, Cancelled
[[nodiscard]] EigenPairs leading_eigenpairs(const Operator& matrix, const EigenOptions& options,
                                            const Context& context = {});

/// What an order sorts by, highest first. Of λ and -λ, the positive one leads.
[[nodiscard]] inline double eigen_rank(double value, EigenOrder order) {
  return order == EigenOrder::magnitude && value < 0 ? -value * (1 - 1e-9) : value;
}

}  // namespace mesoscope
