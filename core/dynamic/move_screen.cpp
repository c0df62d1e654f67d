#include "dynamic/move_screen.hpp"

#include "linalg/kernels.hpp"

namespace mesoscope::dynamic {

// The rows are padded to an even length, so that the groups can be taken two at a time.
MoveScreen::MoveScreen(std::size_t k)
    : chances_(k, k + k % 2),
      per_edge_(chances_),
      per_hole_(chances_),
      precisions_(chances_),
      fits_(chances_.columns),
      slacks_(chances_.columns) {}

void MoveScreen::set(GroupId group, GroupId other, const Block& block) {
  chances_(other, group) = block.chance;
  per_edge_(other, group) = block.per_edge;
  per_hole_(other, group) = block.per_hole;
  precisions_(other, group) = 1 / (block.trials * block.chance * (1 - block.chance));
}

void MoveScreen::add_gains(GroupId own, std::span<const double> edges, std::span<const double> holes,
                           std::span<double> gains) {
  for (std::size_t group = 0; group < gains.size(); group += 2) {
    Lanes fit{};
    Lanes slack{};
    for (std::size_t other = 0; other < gains.size(); ++other) {
      const auto lanes = [&](const Matrix& matrix) { return load_lanes(&matrix.row(other)[group]); };
      const Lanes surprise = edges[other] - (edges[other] + holes[other]) * lanes(chances_);
      fit += edges[other] * lanes(per_edge_) + holes[other] * lanes(per_hole_);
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
