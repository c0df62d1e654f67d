#include "spectral/node2vec.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "spectral/skip_gram.hpp"

namespace mesoscope {
namespace {

/// A batch of walks, with all else that is random in learning from them.
struct Walks {
  std::vector<NodeId> nodes;
  std::vector<std::uint32_t> spans;  ///< How far the window reaches at each place.
  std::vector<NodeId> negatives;     ///< One draw serves a whole window.
  double done = 0;                   ///< The share of all walks that came before.
};

class WalkSource {
 public:
  WalkSource(const Graph& graph, const Node2VecOptions& options, int rounds, Random random)
      : graph_(graph),
        options_(options),
        walker_(graph, options.p, options.q),
        random_(random),
        total_(std::uint64_t{graph.node_count()} * rounds) {
    // Negatives are drawn by degree to the power 3/4 (Mikolov and others, NIPS 2013).
    for (NodeId node = 0; node < graph.node_count(); ++node)
      pool_.insert(pool_.end(), std::lround(math::pow(graph.degree(node), 0.75)), node);
  }

  /// Empty at the end.
  [[gnu::noinline]] Walks next() {
    const std::size_t length = options_.walk_length;
    Walks walks{.done = static_cast<double>(drawn_) / static_cast<double>(total_)};
    // The rate of learning falls from one batch to the next, so there must be many.
    const std::uint64_t most =
        std::max<std::uint64_t>(1, std::min<std::uint64_t>(total_ / 200, 8192 / length));
    for (; drawn_ < total_ && walks.nodes.size() < most * length; ++drawn_) {
      if (drawn_ % graph_.node_count() == 0) starts_ = random_.permutation(graph_.node_count());
      const NodeId start = starts_[drawn_ % graph_.node_count()];
      if (graph_.degree(start) > 0) walks.nodes.insert(walks.nodes.end(), length, start);
    }
    // The walks take each step together, so that none waits for memory alone.
    for (std::size_t step = 1; step < length; ++step) {
      for (std::size_t at = step; at < walks.nodes.size(); at += length)
        walks.nodes[at] =
            walker_.step(walks.nodes[at - std::min<std::size_t>(step, 2)], walks.nodes[at - 1], random_);
    }
    walks.spans.resize(walks.nodes.size());
    for (std::uint32_t& span : walks.spans) span = 1 + random_.below(options_.window);
    walks.negatives.resize(walks.nodes.size() * options_.negatives);
    for (NodeId& negative : walks.negatives) negative = pool_[random_.below(pool_.size())];
    return walks;
  }

 private:
  const Graph& graph_;
  const Node2VecOptions& options_;
  const BiasedWalker walker_;
  Random random_;
  std::uint64_t total_, drawn_ = 0;
  std::vector<NodeId> pool_, starts_;
};

/// Each window builds on the last, and sharing them among threads would make the answer depend on timing.
void learn(const Walks& walks, const Node2VecOptions& options, SkipGram& model, const Context& context) {
  const auto rate = static_cast<float>(0.025 * std::max(1e-3, 1 - walks.done));
  const std::size_t length = options.walk_length, count = options.negatives;
  std::vector<NodeId> around;
  for (std::size_t first = 0; first < walks.nodes.size(); first += length) {
    context.progress(walks.done, "Learning from walks");
    for (std::size_t at = first; at < first + length; ++at) {
      if (at + 1 < walks.nodes.size())
        model.expect(walks.nodes[std::min(at + options.window + 1, walks.nodes.size() - 1)],
                     std::span(walks.negatives).subspan((at + 1) * count, count));
      const std::size_t span = walks.spans[at];
      around.clear();
      for (std::size_t other = at - std::min(at - first, span);
           other < std::min(first + length, at + span + 1); ++other) {
        if (other != at) around.push_back(walks.nodes[other]);
      }
      model.learn(walks.nodes[at], around, std::span(walks.negatives).subspan(at * count, count), rate);
    }
  }
}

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
  SkipGram model(count, options.dimensions, context.random());
  WalkSource source(graph, options, rounds, context.random(1));
  for (Walks walks = source.next(), coming; !walks.nodes.empty(); std::swap(walks, coming)) {
    parallel_for(context, 2, [&](std::size_t task) {
      if (task == 0) return learn(walks, options, model, context);
      coming = source.next();
    });
  }
  return model.positions();
}

}  // namespace mesoscope
