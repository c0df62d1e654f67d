#pragma once

#include <cstddef>

namespace mesoscope {

/// Replaces each value by its exponential, several at a time: to eleven digits, with the same bits
/// everywhere, and about ten times as fast as `math::exp`. A value beyond ±300 counts as that.
void exponentiate(double* values, std::size_t count);

}  // namespace mesoscope
