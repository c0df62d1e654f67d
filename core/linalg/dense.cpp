#include "linalg/dense.hpp"

#include <Eigen/Eigenvalues>

#include <cmath>

#include "base/parallel.hpp"
#include "linalg/kernels.hpp"
#include "linalg/multiply.hpp"

namespace mesoscope {
namespace {

// Eigen stores by columns, so it sees a Matrix transposed. Keeping to its one type keeps the code small.
using Dense = Eigen::MatrixXd;

Eigen::Map<const Dense> transposed_view(const Matrix& matrix) {
  return {matrix.values.data(), Eigen::Index(matrix.columns), Eigen::Index(matrix.rows)};
}

Matrix columns_as_rows(const Dense& dense) {
  Matrix matrix(dense.cols(), dense.rows());
  std::copy_n(dense.data(), dense.size(), matrix.values.data());
  return matrix;
}

}  // namespace

EigenPairs symmetric_eigen(const Matrix& matrix) {
  if (matrix.empty()) return {};
  const Eigen::SelfAdjointEigenSolver<Dense> solver{Dense(transposed_view(matrix))};
  const auto& values = solver.eigenvalues();
  EigenPairs pairs{.values = {values.data(), values.data() + values.size()},
                   .vectors = columns_as_rows(solver.eigenvectors().rowwise().reverse()),
                   .converged = solver.info() == Eigen::Success};
  std::ranges::reverse(pairs.values);
  return pairs;
}

ThinSvd thin_svd(const Matrix& matrix) {
  if (matrix.rows < matrix.columns) {
    ThinSvd svd = thin_svd(transposed(matrix));
    std::swap(svd.left, svd.right);
    return svd;
  }
  const EigenPairs gram = symmetric_eigen(product(transposed(matrix), matrix));
  ThinSvd svd{.right = transposed(gram.vectors)};
  svd.left = product(matrix, svd.right);
  for (std::size_t column = 0; column < gram.values.size(); ++column) {
    const double value = gram.values[column] > 1e-14 * gram.values[0] ? std::sqrt(gram.values[column]) : 0;
    svd.values.push_back(value);
    for (std::size_t row = 0; row < matrix.rows; ++row) svd.left(row, column) *= value > 0 ? 1 / value : 0;
  }
  return svd;
}

std::optional<Matrix> cholesky(const Matrix& matrix) {
  // Mixtures factor thousands of tiny matrices, for which these few lines need no copy into Eigen's types.
  Matrix lower(matrix.rows, matrix.rows);
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      const double rest = matrix(row, column) - dot(&lower(row, 0), &lower(column, 0), column);
      if (column == row && !(rest > 0)) return std::nullopt;
      lower(row, column) = column == row ? std::sqrt(rest) : rest / lower(column, column);
    }
  }
  return lower;
}

Matrix solve_lower(const Matrix& lower, Matrix right) {
  for (std::size_t row = 0; row < lower.rows; ++row) {
    for (std::size_t above = 0; above < row; ++above)
      add_multiple(right.row(row).data(), -lower(row, above), right.row(above).data(), right.columns);
    multiply_by(right.row(row).data(), 1 / lower(row, row), right.columns);
  }
  return right;
}

Matrix cholesky_solve(const Matrix& lower, Matrix right) {
  right = solve_lower(lower, std::move(right));
  for (std::size_t row = lower.rows; row-- > 0;) {
    for (std::size_t below = row + 1; below < lower.rows; ++below)
      add_multiple(right.row(row).data(), -lower(below, row), right.row(below).data(), right.columns);
    multiply_by(right.row(row).data(), 1 / lower(row, row), right.columns);
  }
  return right;
}

Matrix product(const Matrix& left, const Matrix& right) {
  Matrix result(left.rows, right.columns);
  if (!result.empty() && !left.empty())
    mix_rows(left, right.values.data(), right.columns, result.values.data(), {});
  return result;
}

Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.columns, matrix.rows);
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    for (std::size_t column = 0; column < matrix.columns; ++column) result(column, row) = matrix(row, column);
  }
  return result;
}

Matrix identity_matrix(std::size_t size) {
  Matrix matrix(size, size);
  for (std::size_t index = 0; index < size; ++index) matrix(index, index) = 1;
  return matrix;
}

Matrix select_rows(const Matrix& matrix, std::span<const std::uint32_t> rows) {
  Matrix result(rows.size(), matrix.columns);
  for (std::size_t row = 0; row < rows.size(); ++row)
    std::ranges::copy(matrix.row(rows[row]), result.row(row).begin());
  return result;
}

void normalise_rows(Matrix& matrix) {
  for (std::size_t index = 0; index < matrix.rows; ++index) {
    double* row = matrix.row(index).data();
    if (const double squares = dot(row, row, matrix.columns); squares > 0)
      multiply_by(row, 1 / std::sqrt(squares), matrix.columns);
  }
}

std::vector<double> centre_columns(Matrix& matrix) {
  std::vector<double> means(matrix.columns);
  for (std::size_t row = 0; row < matrix.rows; ++row)
    add_multiple(means.data(), 1, matrix.row(row).data(), means.size());
  for (double& mean : means) mean /= matrix.rows;
  for (std::size_t row = 0; row < matrix.rows; ++row)
    add_multiple(matrix.row(row).data(), -1, means.data(), means.size());
  return means;
}

void mix_rows(const Matrix& mixture, const double* rows, std::size_t length, double* target,
              const Context& context) {
  // A copy lies close together, and with this odd width its rows do not compete for one place in the cache.
  constexpr std::size_t block = 264;
  parallel_blocks(context, length, 8 * block, [&](std::size_t first, std::size_t last) {
    std::vector<double> copy(mixture.columns * std::min(block, last - first));
    for (std::size_t begin = first; begin < last; begin += block) {
      context.checkpoint();
      const std::size_t width = std::min(block, last - begin);
      for (std::size_t row = 0; row < mixture.columns; ++row)
        std::copy_n(rows + row * length + begin, width, &copy[row * width]);
      multiply({mixture.rows, mixture.columns, width}, {mixture.values.data(), mixture.columns},
               {copy.data(), width}, target + begin, length);
    }
  });
}

TridiagonalForm tridiagonal_form(const Matrix& matrix) {
  const Eigen::Tridiagonalization<Dense> solver{Dense(transposed_view(matrix))};
  TridiagonalForm form{.basis = columns_as_rows(solver.matrixQ())};
  for (Eigen::Index index = 0; index < solver.diagonal().size(); ++index) {
    form.diagonal.push_back(solver.diagonal()[index]);
    if (index > 0) form.beside.push_back(solver.subDiagonal()[index - 1]);
  }
  return form;
}

}  // namespace mesoscope
