#include "dynamic/hsbm.hpp"

#include <algorithm>
#include <numeric>

#include "base/math.hpp"
#include "base/text.hpp"
#include "dynamic/block_counts.hpp"
#include "dynamic/subspaces.hpp"
#include "linalg/kernels.hpp"
#include "modularity/level.hpp"

namespace mesoscope::dynamic {
namespace {

constexpr double prior_edges = 1;
constexpr double prior_holes = 5;

double open_unit(double value) { return std::clamp(value, 1e-11, 1 - 1e-11); }

/// The logarithms of a Dirichlet process's weights, drawn by breaking a stick, given how often each was
/// taken.
std::vector<double> draw_log_weights(std::span<const double> counts, double concentration, Random& random) {
  double above = std::accumulate(counts.begin(), counts.end(), 0.0);
  double rest = 0;
  std::vector<double> weights;
  for (const double count : counts.first(counts.size() - 1)) {
    above -= count;
    const double piece = open_unit(random.beta(1 + count, concentration + above));
    weights.push_back(rest + math::log(piece));
    rest += math::log1p(-piece);
  }
  weights.push_back(rest);
  return weights;
}

class Sampler {
 public:
  Sampler(const Timeline& timeline, const HsbmOptions& options, const Context& context)
      : timeline_(timeline),
        options_(options),
        k_(options.max_k),
        random_(context.random()),
        logits_(k_, k_),
        log_holes_(k_, k_),
        scores_(k_) {
    for (const Snapshot& snapshot : timeline.snapshots) {
      Partition& groups = local_.emplace_back(timeline.node_count, no_group);
      for (const NodeId node : snapshot.nodes) groups[node] = static_cast<GroupId>(random_.below(k_));
      communities_.push_back(singletons(k_));
    }
    history_ = local_;
  }

  const History& history() const { return history_; }

  void sweep(const Context& context) {
    draw_blocks();
    std::vector<double> taken(k_);
    for (const Partition& communities : communities_) {
      for (const GroupId community : communities) ++taken[community];
    }
    const std::vector<double> pool = draw_log_weights(taken, options_.concentration, random_);
    for (std::size_t layer = 0; layer < timeline_.size(); ++layer) {
      context.checkpoint();
      draw_local_groups(layer);
      draw_communities(layer, pool);
    }
  }

 private:
  void draw_blocks() {
    BlockCounts counts(k_, false);
    for (std::size_t layer = 0; layer < timeline_.size(); ++layer)
      counts.add(timeline_[layer], history_[layer]);
    counts.for_each_block([&](std::uint32_t row, std::uint32_t column) {
      const double edges = counts.edges(row, column);
      const double chance =
          open_unit(random_.beta(prior_edges + edges, prior_holes + counts.pairs(row, column) - edges));
      log_holes_(row, column) = log_holes_(column, row) = math::log1p(-chance);
      logits_(row, column) = logits_(column, row) = math::log(chance) - log_holes_(row, column);
    });
  }

  void draw_local_groups(std::size_t layer) {
    const std::vector<double> weights =
        draw_log_weights(present_sizes(local_[layer], k_), options_.layer_concentration, random_);
    Partition& labels = history_[layer];
    std::vector<double> sizes = present_sizes(labels, k_);
    for (const NodeId node : timeline_[layer].nodes) {
      ties_.count(timeline_[layer].graph, node, labels, k_);
      --sizes[labels[node]];
      for (std::size_t group = 0; group < k_; ++group) {
        const GroupId community = communities_[layer][group];
        scores_[group] = weights[group] + dot(&logits_(community, 0), ties_.out.data(), k_) +
                         dot(&log_holes_(community, 0), sizes.data(), k_);
      }
      local_[layer][node] = draw_by_score(scores_, 1, random_);
      labels[node] = communities_[layer][local_[layer][node]];
      ++sizes[labels[node]];
    }
  }

  void draw_communities(std::size_t layer, std::span<const double> pool) {
    BlockCounts counts(k_, false);
    counts.add(timeline_[layer], local_[layer]);
    Partition& communities = communities_[layer];
    for (std::size_t group = 0; group < k_; ++group) {
      for (std::size_t community = 0; community < k_; ++community) {
        scores_[community] = pool[community];
        for (std::size_t other = 0; other < k_; ++other) {
          const std::size_t partner = other == group ? community : communities[other];
          scores_[community] += counts.edges(group, other) * logits_(community, partner) +
                                counts.pairs(group, other) * log_holes_(community, partner);
        }
      }
      communities[group] = draw_by_score(scores_, 1, random_);
    }
    for (const NodeId node : timeline_[layer].nodes) history_[layer][node] = communities[local_[layer][node]];
  }

  const Timeline& timeline_;
  const HsbmOptions& options_;
  std::size_t k_;
  Random random_;
  History local_, history_;
  std::vector<Partition> communities_;  ///< Of each local group in each layer.
  Matrix logits_, log_holes_;
  NodeTies ties_;
  std::vector<double> scores_;
};

}  // namespace

Result hsbm(const Dataset& data, const HsbmOptions& options, const Context& context) {
  const Timeline timeline =
      make_timeline(data, options.time.windows, {.weights = false, .order = false}, context);
  const double k = options.max_k;
  check_basis_size(timeline, options.max_k);
  check_cost(options.sweeps * (static_cast<double>(timeline.appearances()) * k * (k + 30) +
                               2 * k * k * k * static_cast<double>(timeline.size())),
             "Ask for fewer sweeps or groups, or use multislice.");
  Sampler sampler(timeline, options, context);
  std::vector<Matrix> visits(timeline.size(), Matrix(timeline.node_count, options.max_k));
  for (int sweep = 0; sweep < options.sweeps; ++sweep) {
    context.progress(static_cast<double>(sweep) / options.sweeps, "Sampling");
    sampler.sweep(context);
    for (std::size_t layer = 0; sweep >= options.sweeps / 2 && layer < timeline.size(); ++layer) {
      for (const NodeId node : timeline[layer].nodes) ++visits[layer](node, sampler.history()[layer][node]);
    }
  }
  History history = likeliest_groups(timeline, visits);
  number_by_size(history);
  const BlockCounts counts = count_blocks(timeline, history);
  Matrix chances = counts.edges;
  for (std::size_t cell = 0; cell < chances.values.size(); ++cell)
    chances.values[cell] =
        (chances.values[cell] + prior_edges) / (counts.pairs.values[cell] + prior_edges + prior_holes);

  Result result = report(data, timeline, std::move(history), options.time);
  add_flat_scores(counts, result);
  result.objective = -counts.log_evidence();
  if (std::cmp_equal(counts.size(), options.max_k))
    result.notes.push_back(concat("All ", options.max_k,
                                  " groups that were allowed are in use. Raise --max-k to look for more."));
  result.notes.emplace_back(
      "A group here is a pattern of ties, which different nodes may show in different snapshots.");
  add_group_matrix({.id = "block-probabilities",
                    .title = "Block probabilities",
                    .caption = "The chance of an edge between two nodes of these groups, in any one layer."},
                   std::move(chances), result);
  return result;
}

}  // namespace mesoscope::dynamic
