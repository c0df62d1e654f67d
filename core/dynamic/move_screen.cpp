#include "dynamic/move_screen.hpp"

#include "base/math.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::dynamic {

// The rows are padded to an even length, so that the groups can be taken two at a time.
MoveScreen::MoveScreen(std::size_t k)
    : chances_(k, k + k % 2),
      log_edges_(chances_),
      log_holes_(chances_),
      precisions_(chances_),
      fits_(chances_.columns),
      slacks_(chances_.columns) {}

void MoveScreen::set(GroupId group, GroupId other, double chance, double trials) {
  chances_(other, group) = chance;
  log_edges_(other, group) = math::log(chance);
  log_holes_(other, group) = math::log1p(-chance);
  precisions_(other, group) = 1 / (trials * chance * (1 - chance));
}

void MoveScreen::add_gains(GroupId own, std::span<const double> edges, std::span<const double> holes,
                           std::span<double> gains) {
  for (std::size_t group = 0; group < gains.size(); group += 2) {
    Lanes fit{};
    Lanes slack{};
    for (std::size_t other = 0; other < gains.size(); ++other) {
      const auto lanes = [&](const Matrix& matrix) { return load_lanes(&matrix.row(other)[group]); };
      const Lanes surprise = edges[other] - (edges[other] + holes[other]) * lanes(chances_);
      fit += edges[other] * lanes(log_edges_) + holes[other] * lanes(log_holes_);
      slack += surprise * surprise * lanes(precisions_);
    }
    store_lanes(&fits_[group], fit);
    store_lanes(&slacks_[group], slack);
  }
  const double staying = fits_[own] - slacks_[own];
  for (std::size_t group = 0; group < gains.size(); ++group)
    gains[group] += fits_[group] + slacks_[group] - staying;
}

}  // namespace mesoscope::dynamic
