#pragma once

#include <initializer_list>

#include "linalg/eigensolver.hpp"

/// The inside of the eigensolver.
namespace mesoscope {

/// One Krylov sequence at right angles to the rows of `found`. It sees a repeated value only once. With a
/// `floor`, it returns the best pair and those others that rank above the floor.
[[nodiscard]] EigenPairs lanczos(const Operator& matrix, const EigenOptions& options, const Matrix& found,
                                 std::optional<double> floor, Random& random, const Context& context);

/// Takes the parts along `count` orthonormal rows out of each target. Returns the largest of those parts.
double project_out(const double* rows, std::size_t count, std::size_t length,
                   std::initializer_list<double*> targets, const Context& context);

/// The parts of a product along the vector that was multiplied, and along the next one.
struct LanczosStep {
  double along, onward;
};
/// The three-term recurrence: leaves in `next` the direction of what is new in the product of `current`.
LanczosStep lanczos_step(const Operator& matrix, const double* previous, double coupling,
                         const double* current, double* next);

/// Scales a vector to length 1, unless it is 0, and returns the length that it had.
double normalise(double* vector, std::size_t length);

/// The indices of `values`, best first.
[[nodiscard]] std::vector<std::uint32_t> ranking(std::span<const double> values, EigenOrder order);

}  // namespace mesoscope
