#pragma once

#include "base/math.hpp"

namespace mesoscope::latent {

/// The logarithm of a long product, with few calls of `log`.
class LogProduct {
 public:
  void times(double factor) {
    product_ *= factor;
    if (product_ > 1e-150 && product_ < 1e150) return;
    logarithm_ = value();
    product_ = 1;
  }
  double value() const { return logarithm_ + math::log(product_); }

 private:
  double product_ = 1, logarithm_ = 0;
};

}  // namespace mesoscope::latent
