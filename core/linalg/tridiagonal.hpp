#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"

namespace mesoscope {

/// The eigenpairs of a symmetric tridiagonal matrix, by implicit QL steps. Their rotations are kept, so that
/// only the vectors that are wanted need be made.
class TridiagonalEigen {
 public:
  /// The last of `beside` is passed over. `norm` is about the largest size of an eigenvalue.
  TridiagonalEigen(std::vector<double> diagonal, std::vector<double> beside, double norm,
                   const Context& context);

  /// In no order.
  [[nodiscard]] const std::vector<double>& values() const { return values_; }
  /// The last entry of each value's vector.
  [[nodiscard]] const std::vector<double>& last_entries() const { return last_entries_; }
  /// A row for each of these places among the values.
  [[nodiscard]] Matrix vectors(std::span<const std::uint32_t> places, const Context& context) const;

 private:
  std::vector<double> values_, last_entries_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> sweeps_;  ///< The lowest and highest row of each.
  std::vector<double> rotations_;                                ///< A sine and a cosine for each.
};

}  // namespace mesoscope
