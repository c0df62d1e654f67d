#include "dynamic/hsbm.hpp"

#include <algorithm>
#include <numeric>

#include "base/math.hpp"
#include "base/parallel.hpp"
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

/// What all layers share, as logarithms.
struct Pool {
  Matrix logits, holes;  ///< Of an edge and of none, between two communities.
  std::vector<double> weights;
};

/// A layer's local groups and their communities. Given the pool, it is independent of the other layers.
class Layer {
 public:
  Layer(const Snapshot& snapshot, std::size_t k, Random random)
      : snapshot_(snapshot),
        k_(k),
        random_(random),
        groups_(snapshot.graph.node_count(), no_group),
        communities_(singletons(k)),
        counts_(k, false),
        scores_(k) {
    for (const NodeId node : snapshot.nodes) groups_[node] = static_cast<GroupId>(random_.below(k));
    counts_.add(snapshot, groups_);
  }

  GroupId community_of(NodeId node) const { return communities_[groups_[node]]; }

  /// Adds its edges and pairs by community, and how many of its groups take each.
  void add_to(BlockCounts& all, std::span<double> taken) const {
    for (const GroupId community : communities_) ++taken[community];
    counts_.for_each_block([&](std::uint32_t row, std::uint32_t column) {
      const auto [low, high] = std::minmax(communities_[row], communities_[column]);
      all.edges(low, high) += counts_.edges(row, column);
      all.pairs(low, high) += counts_.pairs(row, column);
    });
  }

  [[gnu::noinline]] void draw_groups(const Pool& pool, double concentration) {
    Matrix logits(k_, k_);
    Matrix holes(k_, k_);
    for (std::size_t row = 0; row < k_; ++row) {
      for (std::size_t column = 0; column < k_; ++column) {
        logits(row, column) = pool.logits(communities_[row], communities_[column]);
        holes(row, column) = pool.holes(communities_[row], communities_[column]);
      }
    }
    const std::vector<double> sizes = present_sizes(groups_, k_);
    // The score of each group for a further node with no edges.
    std::vector<double> bare = draw_log_weights(sizes, concentration, random_);
    for (std::size_t group = 0; group < k_; ++group) bare[group] += dot(&holes(group, 0), sizes.data(), k_);
    for (const NodeId node : snapshot_.nodes) {
      const GroupId own = groups_[node];
      ties_.count(snapshot_.graph, node, groups_, k_);
      for (std::size_t group = 0; group < k_; ++group)
        scores_[group] = bare[group] - holes(own, group) + dot(&logits(group, 0), ties_.out.data(), k_);
      const GroupId drawn = groups_[node] = draw_by_score(scores_, random_);
      for (std::size_t group = 0; group < k_; ++group) bare[group] += holes(drawn, group) - holes(own, group);
    }
    counts_ = BlockCounts(k_, false);
    counts_.add(snapshot_, groups_);
  }

  void draw_communities(const Pool& pool) {
    for (std::size_t group = 0; group < k_; ++group) {
      for (std::size_t community = 0; community < k_; ++community) {
        scores_[community] = pool.weights[community];
        for (std::size_t other = 0; other < k_; ++other) {
          const std::size_t partner = other == group ? community : communities_[other];
          scores_[community] += counts_.edges(group, other) * pool.logits(community, partner) +
                                counts_.pairs(group, other) * pool.holes(community, partner);
        }
      }
      communities_[group] = draw_by_score(scores_, random_);
    }
  }

 private:
  const Snapshot& snapshot_;
  std::size_t k_;
  Random random_;
  Partition groups_;
  Partition communities_;  ///< Of each local group.
  BlockCounts counts_;     ///< By local group.
  NodeTies ties_;
  std::vector<double> scores_;
};

Pool draw_pool(std::span<const Layer> layers, const HsbmOptions& options, Random& random) {
  const std::size_t k = options.max_k;
  BlockCounts counts(k, false);
  std::vector<double> taken(k);
  for (const Layer& layer : layers) layer.add_to(counts, taken);
  Pool pool{Matrix(k, k), Matrix(k, k), draw_log_weights(taken, options.concentration, random)};
  counts.for_each_block([&](std::uint32_t row, std::uint32_t column) {
    const double edges = counts.edges(row, column);
    const double chance =
        open_unit(random.beta(prior_edges + edges, prior_holes + counts.pairs(row, column) - edges));
    pool.holes(row, column) = pool.holes(column, row) = math::log1p(-chance);
    pool.logits(row, column) = pool.logits(column, row) = math::log(chance) - pool.holes(row, column);
  });
  return pool;
}

}  // namespace

Result hsbm(const Dataset& data, const HsbmOptions& options, const Context& context) {
  const Timeline timeline =
      make_timeline(data, options.time.windows, {.weights = false, .order = false}, context);
  const double k = options.max_k;
  check_basis_size(timeline, options.max_k);
  check_cost(options.sweeps * (static_cast<double>(timeline.appearances()) * k * (k + 30) +
                               2 * k * k * k * static_cast<double>(timeline.size())),
             "Ask for fewer sweeps or groups, or use multislice.");
  Random random = context.random();
  std::vector<Layer> layers;
  for (const Snapshot& snapshot : timeline.snapshots)
    layers.emplace_back(snapshot, options.max_k, context.random(layers.size() + 1));
  std::vector<Matrix> visits(timeline.size(), Matrix(timeline.node_count, options.max_k));
  for (int sweep = 0; sweep < options.sweeps; ++sweep) {
    context.progress(static_cast<double>(sweep) / options.sweeps, "Sampling");
    const Pool pool = draw_pool(layers, options, random);
    parallel_for(context, layers.size(), [&](std::size_t index) {
      context.checkpoint();
      Layer& layer = layers[index];
      layer.draw_groups(pool, options.layer_concentration);
      layer.draw_communities(pool);
      if (sweep < options.sweeps / 2) return;
      for (const NodeId node : timeline[index].nodes) ++visits[index](node, layer.community_of(node));
    });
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
