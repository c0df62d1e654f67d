#pragma once

/// Elementary functions that give the same bits on every platform. Those of the C library differ in
/// the last place between glibc and WebAssembly, which is enough to send a search another way.
/// Anything that decides an answer uses these; `std::sqrt` is exact and so is safe as it is.
namespace mesoscope::math {

[[nodiscard]] double log(double x);
[[nodiscard]] double log1p(double x);
[[nodiscard]] double exp(double x);
/// For `base` >= 0.
[[nodiscard]] double pow(double base, double exponent);
/// ln Γ(x), for x > 0.
[[nodiscard]] double log_gamma(double x);
/// The derivative of ln Γ(x), for x > 0.
[[nodiscard]] double digamma(double x);

/// x ln x, and 0 at 0.
[[nodiscard]] inline double x_log_x(double x) { return x > 0 ? x * log(x) : 0; }
[[nodiscard]] inline double logistic(double x) { return 1 / (1 + exp(-x)); }

struct Direction {
  double x, y;
};
/// The cosine and sine of an angle given in whole turns.
[[nodiscard]] Direction direction(double turns);

}  // namespace mesoscope::math
