#pragma once

#include <cstddef>

namespace mesoscope {

/// Of a product: `rows` by `depth`, times `depth` by `columns`.
struct ProductShape {
  std::size_t rows, depth, columns;
};
/// A matrix wherever it lies. With the two steps exchanged it is transposed.
struct LeftFactor {
  const double* values;
  std::size_t row_step;
  std::size_t column_step = 1;
};
struct RightFactor {
  const double* values;
  std::size_t row_step;
};

/// Writes a product over rows that begin `target_step` apart. Each entry is summed from first to last, so
/// unlike Eigen's products this one can use wide vectors and still round alike everywhere. It is fastest if
/// the columns are a multiple of four.
void multiply(ProductShape shape, LeftFactor left, RightFactor right, double* target,
              std::size_t target_step);

}  // namespace mesoscope
