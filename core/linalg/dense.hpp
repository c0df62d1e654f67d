#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"

/// Small dense linear algebra. Eigen does the factoring, in dense.cpp alone.
namespace mesoscope {

struct EigenPairs {
  std::vector<double> values;
  Matrix vectors;              ///< One row for each value, of length 1.
  bool converged = true;       ///< If not, the pairs are only rough, and the user must be told.
  std::uint64_t products = 0;  ///< How often an operator was applied.
};
/// All pairs of a symmetric matrix, highest value first.
[[nodiscard]] EigenPairs symmetric_eigen(const Matrix& matrix);

/// `matrix` = left · diag(values) · rightᵀ, highest value first. It goes through the smaller of the two Gram
/// matrices, so values below 1e-7 of the highest count as 0, and their columns on the longer side are 0.
struct ThinSvd {
  Matrix left;
  std::vector<double> values;
  Matrix right;
};
[[nodiscard]] ThinSvd thin_svd(const Matrix& matrix);

/// The lower triangle L with L Lᵀ = `matrix`, if that is positive definite.
[[nodiscard]] std::optional<Matrix> cholesky(const Matrix& matrix);
/// X with L X = `right`, for a lower triangle L.
[[nodiscard]] Matrix solve_lower(const Matrix& lower, Matrix right);
/// X with L Lᵀ X = `right`, for the L that `cholesky` gives.
[[nodiscard]] Matrix cholesky_solve(const Matrix& lower, Matrix right);

[[nodiscard]] Matrix product(const Matrix& left, const Matrix& right);
[[nodiscard]] Matrix transposed(const Matrix& matrix);
[[nodiscard]] Matrix identity_matrix(std::size_t size);
[[nodiscard]] Matrix select_rows(const Matrix& matrix, std::span<const std::uint32_t> rows);
/// Scales each row to length 1. Rows of zeros stay.
void normalise_rows(Matrix& matrix);
/// Subtracts the mean of each column, and returns the means.
std::vector<double> centre_columns(Matrix& matrix);

/// `mixture` times the `mixture.columns` rows of `length` numbers at `rows`, written to `target`, which may
/// be `rows` itself.
void mix_rows(const Matrix& mixture, const double* rows, std::size_t length, double* target,
              const Context& context);

/// A symmetric matrix as basisᵀ · T · basis, with T tridiagonal and the first axis left where it is.
struct TridiagonalForm {
  std::vector<double> diagonal;
  std::vector<double> beside;
  Matrix basis;
};
[[nodiscard]] TridiagonalForm tridiagonal_form(const Matrix& matrix);

}  // namespace mesoscope
