#pragma once

#include "dynamic/block_counts.hpp"
#include "dynamic/move_screen.hpp"

namespace mesoscope::dynamic {

/// The variance of a block's logit from one step to the next, and its covariance with blocks that share a
/// group.
struct Drift {
  double variance = 0.01;
  double covariance = 0.0025;
};

/// The extended Kalman filter of Xu and Hero (doi:10.1109/JSTSP.2014.2310294) on the logits of the blocks'
/// probabilities, in the order of `BlockCounts::for_each_block`. It is written with precisions, so that a
/// block with no pairs simply tells nothing.
class BlockFilter {
 public:
  /// It starts at the densities of `first`, with next to no confidence in them.
  /// @throws UsageError if the drift is no covariance.
  BlockFilter(const BlockCounts& first, Drift drift);

  /// The log-posterior of the state that `update` would reach. It costs the cube of the number of blocks.
  [[nodiscard]] double score(const BlockCounts& counts) const;

  /// How that score changes with the counts of each block.
  [[nodiscard]] std::vector<MoveScreen::Block> slopes(const BlockCounts& counts) const;

  struct Estimate {
    double probability, low, high;  ///< With a 95% band.
  };
  /// Takes in a snapshot's counts, and then predicts the next step.
  std::vector<Estimate> update(const BlockCounts& counts);

 private:
  struct Correction {
    Matrix factor;  ///< Cholesky's, of the precision after the update.
    Matrix shift;
  };
  /// How far a block's density would move its logit if nothing held it back, and the derivative of that.
  struct Pull {
    double size, derivative;
  };
  [[nodiscard]] Pull pull(std::size_t block, double observed) const;
  [[nodiscard]] Correction correct(const BlockCounts& counts) const;
  void predict(Matrix covariance);

  std::vector<std::size_t> cells_;  ///< Of each block in the matrices of counts.
  Matrix drift_;
  std::vector<double> logits_;  ///< As predicted for the coming step, like the next two.
  std::vector<double> probabilities_;
  Matrix precision_;
};

}  // namespace mesoscope::dynamic
