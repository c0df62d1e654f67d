#pragma once

#include <string>
#include <vector>

#include "figure/colouring.hpp"
#include "figure/figure.hpp"

namespace mesoscope {

/// Maps one axis from the data's units to pixels.
struct Ruler {
  double low = 0, high = 1;  ///< Logarithms, if `logarithmic`.
  bool logarithmic = false;
  float from = 0, to = 1;  ///< Where `low` and `high` fall.

  /// Values beyond the ends are held at them.
  [[nodiscard]] float place(double value) const;
  [[nodiscard]] double value_at(float pixel) const;
  [[nodiscard]] float length() const { return from < to ? to - from : from - to; }
};

/// A ruler whose range holds the panel's marks along x or along y.
[[nodiscard]] Ruler fit_ruler(const Panel& panel, bool along_x);

struct Tick {
  double value;
  std::string label;
};
/// Round values or category names, at most about `most` of them.
[[nodiscard]] std::vector<Tick> choose_ticks(const Axis& axis, const Ruler& ruler, int most,
                                             const Colouring& groups);

}  // namespace mesoscope
