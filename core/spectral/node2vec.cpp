#include "spectral/node2vec.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"

namespace mesoscope {
namespace {

using Floats = float __attribute__((vector_size(16), aligned(4)));

/// Each update builds on the last, and sharing them among threads would make the answer depend on timing.
class SkipGram {
 public:
  SkipGram(const Graph& graph, const Node2VecOptions& options, Random& random)
      : options_(options),
        random_(random),
        width_((options.dimensions + 3) / 4),
        inputs_(4 * width_ * graph.node_count()),
        outputs_(inputs_.size()),
        change_(4 * width_),
        negatives_(options.negatives) {
    for (std::size_t at = 0; at < inputs_.size(); ++at) {
      if (std::cmp_less(at % (4 * width_), options.dimensions))
        inputs_[at] = static_cast<float>(random.uniform(-0.5, 0.5) / options.dimensions);
    }
    for (std::size_t bin = 0; bin < logistic_.size(); ++bin)
      logistic_[bin] =
          static_cast<float>(1 / (1 + math::exp(reach - (static_cast<double>(bin) + 0.5) / bins_per_unit)));
    // Negatives are drawn by degree to the power 3/4 (Mikolov and others, NIPS 2013).
    for (NodeId node = 0; node < graph.node_count(); ++node)
      pool_.insert(pool_.end(), std::lround(math::pow(graph.degree(node), 0.75)), node);
  }

  [[gnu::noinline]] void learn(std::span<const NodeId> walk, float rate) {
    for (std::size_t at = 0; at < walk.size(); ++at) {
      // One draw of negatives serves a whole window, which keeps them in the cache.
      for (NodeId& negative : negatives_) negative = pool_[random_.below(pool_.size())];
      const std::size_t span = 1 + random_.below(options_.window);
      for (std::size_t other = at - std::min(at, span); other < std::min(walk.size(), at + span + 1);
           ++other) {
        if (other == at) continue;
        Floats* input = row(inputs_, walk[other]);
        std::ranges::fill(change_, 0);
        pull(input, walk[at], 1, rate);
        for (const NodeId negative : negatives_) {
          if (negative != walk[at]) pull(input, negative, 0, rate);
        }
        for (std::size_t lane = 0; lane < width_; ++lane) input[lane] += row(change_, 0)[lane];
      }
    }
  }

  Matrix positions() const {
    Matrix matrix(inputs_.size() / (4 * width_), options_.dimensions);
    for (std::size_t node = 0; node < matrix.rows; ++node)
      std::copy_n(&inputs_[4 * width_ * node], matrix.columns, &matrix(node, 0));
    return matrix;
  }

 private:
  static constexpr float reach = 8;
  static constexpr float bins_per_unit = 64;

  Floats* row(std::vector<float>& values, NodeId node) const {
    return reinterpret_cast<Floats*>(&values[4 * width_ * node]);
  }

  void pull(const Floats* input, NodeId target, float label, float rate) {
    Floats* output = row(outputs_, target);
    Floats* change = row(change_, 0);
    Floats sum{}, second{};
    for (std::size_t lane = 0; lane + 1 < width_; lane += 2) {
      sum += input[lane] * output[lane];
      second += input[lane + 1] * output[lane + 1];
    }
    if (width_ % 2 == 1) sum += input[width_ - 1] * output[width_ - 1];
    sum += second;
    const float bin = ((sum[0] + sum[1]) + (sum[2] + sum[3]) + reach) * bins_per_unit;
    const float step = rate * (label - (bin >= 2 * reach * bins_per_unit ? 1
                                        : bin > 0                        ? logistic_[static_cast<int>(bin)]
                                                                         : 0));
    for (std::size_t lane = 0, width = width_; lane < width; ++lane) {
      change[lane] += step * output[lane];
      output[lane] += step * input[lane];
    }
  }

  const Node2VecOptions& options_;
  Random& random_;
  std::size_t width_;
  std::vector<float> inputs_, outputs_, change_;
  std::vector<NodeId> pool_, negatives_;
  std::array<float, static_cast<std::size_t>(2 * reach * bins_per_unit)> logistic_{};
};

}  // namespace

BiasedWalker::BiasedWalker(const Graph& graph, double p, double q)
    : rows_(graph.out), back_(1 / p), away_(1 / q), sums_(graph.out.weights) {
  for (NodeId node = 0; graph.weighted() && node < graph.node_count(); ++node) {
    const auto begin = sums_.begin() + rows_.offsets[node];
    std::partial_sum(begin, begin + rows_.degree(node), begin);
  }
}

NodeId BiasedWalker::step(NodeId previous, NodeId node, Random& random) const {
  const std::span<const NodeId> row = rows_.row(node);
  const double most = std::max({1.0, back_, away_});
  while (row.size() > 1) {
    std::size_t place = 0;
    if (sums_.empty()) {
      place = random.below(row.size());
    } else {
      const double* sums = &sums_[rows_.offsets[node]];
      place = std::upper_bound(sums, sums + row.size() - 1, random.uniform() * sums[row.size() - 1]) - sums;
    }
    const NodeId next = row[place];
    if (previous == node || (back_ == 1 && away_ == 1)) return next;
    const double bias = next == previous                                        ? back_
                        : std::ranges::binary_search(rows_.row(previous), next) ? 1
                                                                                : away_;
    if (random.uniform() * most < bias) return next;
  }
  return row[0];
}

Matrix node2vec(const Graph& graph, const Node2VecOptions& options, const Context& context) {
  const NodeId count = graph.node_count();
  if (static_cast<double>(count) * options.dimensions > 7e7)
    throw DataError("So many dimensions for so many nodes would take too much memory. Lower --dimensions.");
  const int rounds = options.walks.value_or(
      static_cast<int>(std::max(std::clamp(2e5 / count, 2.0, 10.0), std::min(40.0, 1000.0 / count))));
  Random random = context.random();
  const BiasedWalker walker(graph, options.p, options.q);
  SkipGram model(graph, options, random);
  std::vector<NodeId> walk(options.walk_length);
  double done = 0;
  for (int round = 0; round < rounds; ++round) {
    for (const NodeId start : random.permutation(count)) {
      const double share = done++ / rounds / count;
      context.progress(share, "Learning from walks");
      if (graph.degree(start) == 0) continue;
      walk[0] = start;
      for (std::size_t at = 1; at < walk.size(); ++at)
        walk[at] = walker.step(walk[at > 1 ? at - 2 : 0], walk[at - 1], random);
      model.learn(walk, static_cast<float>(0.025 * std::max(1e-3, 1 - share)));
    }
  }
  return model.positions();
}

}  // namespace mesoscope
