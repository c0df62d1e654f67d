#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "base/random.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

/// Skip-gram with negative sampling (Mikolov and others, NIPS 2013). The pairs of a window share their
/// negatives and are learnt in one step, as a few small products of matrices (Ji, Satish, Li and Dubey,
/// arXiv:1604.04661).
class SkipGram {
 public:
  SkipGram(NodeId node_count, std::size_t dimensions, Random random);
  SkipGram(const SkipGram&) = delete;

  /// Draws the nodes `around` towards the centre, and away from the negatives.
  void learn(NodeId centre, std::span<const NodeId> around, std::span<const NodeId> negatives, float rate);
  /// Sends for what a coming window will need from memory.
  void expect(NodeId node, std::span<const NodeId> negatives) const;
  [[nodiscard]] Matrix positions() const;

 private:
  [[nodiscard]] float* input(NodeId node) const { return rows_ + 2 * width_ * node; }
  [[nodiscard]] float* output(NodeId node) const { return input(node) + width_; }

  NodeId node_count_;
  std::size_t dimensions_, width_;
  std::vector<float> storage_;
  float* rows_;  ///< Within `storage_`, at the start of a line of the cache.
  std::vector<float*> outputs_;
  std::vector<float> steps_, changes_, logistic_;
};

}  // namespace mesoscope
