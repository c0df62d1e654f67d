#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/fields.hpp"

namespace mesoscope {

/// A dense matrix, row after row. It keeps Eigen out of the headers: sources map it where they need to.
struct Matrix {
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::vector<double> values;
  MESOSCOPE_FIELDS(rows, columns, values)

  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count, double fill = 0)
      : rows(row_count), columns(column_count), values(checked_size(row_count, column_count), fill) {}

  double& operator()(std::size_t row, std::size_t column) { return values[row * columns + column]; }
  double operator()(std::size_t row, std::size_t column) const { return values[row * columns + column]; }
  std::span<double> row(std::size_t index) { return {values.data() + index * columns, columns}; }
  std::span<const double> row(std::size_t index) const { return {values.data() + index * columns, columns}; }
  bool empty() const { return values.empty(); }

 private:
  // In WebAssembly the product can wrap; a size that no vector can have makes it fail cleanly.
  static std::size_t checked_size(std::uint64_t row_count, std::uint64_t column_count) {
    return row_count * column_count > SIZE_MAX ? SIZE_MAX : row_count * column_count;
  }
};

}  // namespace mesoscope
