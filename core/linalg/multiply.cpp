// A few rows and columns of the product are held in registers while the depth is run through (Goto and van de
// Geijn, doi:10.1145/1356052.1356053).
#include "linalg/multiply.hpp"

#include <cstring>

#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

/// `abreast` times `lanes` columns of `height` rows.
template <std::size_t height, std::size_t abreast, std::size_t lanes>
[[gnu::always_inline]] inline void multiply_patch(std::size_t depth, const LeftFactor& left,
                                                  const double* factors, RightFactor right, double* target,
                                                  std::size_t target_step) {
  using Vector [[gnu::vector_size(lanes * sizeof(double))]] = double;
  Vector sums[height][abreast] = {};
  for (std::size_t at = 0; at < depth; ++at, factors += left.column_step, right.values += right.row_step) {
    for (std::size_t part = 0; part < abreast; ++part) {
      Vector entries;
      std::memcpy(&entries, right.values + part * lanes, sizeof entries);
      for (std::size_t row = 0; row < height; ++row)
        sums[row][part] += factors[row * left.row_step] * entries;
    }
  }
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t part = 0; part < abreast; ++part)
      std::memcpy(target + row * target_step + part * lanes, &sums[row][part], sizeof(Vector));
  }
}

/// Takes strips of this width from `column` on for as long as they fit, and returns the column after them.
template <std::size_t abreast, std::size_t lanes>
[[gnu::always_inline]] inline std::size_t multiply_strips(std::size_t column, const ProductShape& shape,
                                                          const LeftFactor& left, const RightFactor& right,
                                                          double* target, std::size_t target_step) {
  for (; column + abreast * lanes <= shape.columns; column += abreast * lanes) {
    const RightFactor strip{right.values + column, right.row_step};
    std::size_t row = 0;
    for (; row + 4 <= shape.rows; row += 4)
      multiply_patch<4, abreast, lanes>(shape.depth, left, left.values + row * left.row_step, strip,
                                        target + row * target_step + column, target_step);
    for (; row < shape.rows; ++row)
      multiply_patch<1, abreast, lanes>(shape.depth, left, left.values + row * left.row_step, strip,
                                        target + row * target_step + column, target_step);
  }
  return column;
}

MESOSCOPE_WIDE void multiply_wide(ProductShape shape, LeftFactor left, RightFactor right, double* target,
                                  std::size_t target_step) {
  std::size_t column = multiply_strips<vectors_abreast, 4>(0, shape, left, right, target, target_step);
  column = multiply_strips<1, 4>(column, shape, left, right, target, target_step);
  column = multiply_strips<1, 2>(column, shape, left, right, target, target_step);
  multiply_strips<1, 1>(column, shape, left, right, target, target_step);
}

}  // namespace

void multiply(ProductShape shape, LeftFactor left, RightFactor right, double* target,
              std::size_t target_step) {
  multiply_wide(shape, left, right, target, target_step);
}

}  // namespace mesoscope
