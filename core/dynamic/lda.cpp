#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "dynamic/subspaces.hpp"
#include "dynamic/topics.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::dynamic {
namespace {

double repeats(double weight) { return std::max(1.0, std::round(weight)); }

double word_count(const Graph& graph) {
  double count = 0;
  for (std::size_t entry = 0; entry < graph.out.neighbours.size(); ++entry)
    count += repeats(graph.out.weight(entry));
  return count;
}

/// The topic of each word, and the counts of those with their priors added.
class TopicSampler {
 public:
  TopicSampler(const Snapshot& snapshot, int k, const LdaOptions& options, Random random)
      : random_(random),
        of_nodes_(snapshot.graph.node_count(), k, options.node_prior),
        of_words_(snapshot.graph.node_count(), k, options.topic_prior),
        totals_(k, options.topic_prior * static_cast<double>(snapshot.nodes.size())),
        inverses_(k, 1 / totals_[0]) {
    for (const NodeId node : snapshot.nodes) {
      snapshot.graph.out.for_each(node, [&](NodeId neighbour, double weight) {
        for (auto left = static_cast<std::uint32_t>(repeats(weight)); left > 0; --left)
          count(words_.emplace_back(Word{node, neighbour, random_.below(k)}), 1);
      });
    }
  }

  [[gnu::noinline]] void sweep(const Context& context) {
    const std::size_t k = totals_.size();
    std::vector<double> bounds(k);  // Where each topic's interval among the draws ends.
    Random random = random_;
    for (std::size_t index = 0; index < words_.size(); ++index) {
      if (index % 65536 == 0) context.checkpoint();
      Word word = words_[index];
      const double draw = random.uniform();
      count(word, -1);
      const double* const of_node = &of_nodes_(word.node, 0);
      const double* const of_word = &of_words_(word.neighbour, 0);
      double sum = 0;
      for (std::size_t topic = 0; topic < k; ++topic)
        bounds[topic] = sum += of_node[topic] * of_word[topic] * inverses_[topic];
      // Counted and not searched for, since where a search would stop cannot be predicted.
      word.topic = 0;
      for (std::size_t topic = 0; topic + 1 < k; ++topic) word.topic += bounds[topic] <= draw * sum ? 1 : 0;
      count(word, 1);
      words_[index].topic = word.topic;
    }
    random_ = random;
  }

  /// A node that sends no ties is an empty document, so it goes by the topics in which it is a word.
  std::span<const double> amounts(const Graph& graph, NodeId node) const {
    return (graph.out.degree(node) > 0 ? of_nodes_ : of_words_).row(node);
  }

 private:
  struct Word {
    NodeId node, neighbour;
    std::uint32_t topic;
  };
  void count(const Word& word, double sign) {
    of_nodes_(word.node, word.topic) += sign;
    of_words_(word.neighbour, word.topic) += sign;
    inverses_[word.topic] = 1 / (totals_[word.topic] += sign);
  }

  Random random_;
  std::vector<Word> words_;
  Matrix of_nodes_, of_words_;
  std::vector<double> totals_, inverses_;
};

}  // namespace

Result lda_groups(const Dataset& data, const LdaOptions& options, const Context& context) {
  const Timeline timeline =
      make_timeline(data, options.time.windows,
                    {.directions = true,
                     .usual_weighting = data.multigraph ? Weighting::sum : Weighting::logarithm,
                     .order = false},
                    context);
  double words = 0;
  for (const Snapshot& snapshot : timeline.snapshots) words += word_count(snapshot.graph);
  if (words > 1e8)
    throw DataError(
        "A weight counts as that many ties here, and these come to over 100 million. Give --weighting "
        "logarithm.");
  const int k = usual_group_count(timeline, options.k, context.part(0, 0.05));
  check_basis_size(timeline, k);
  check_cost(options.sweeps * words * (20 + 3 * k),
             "Ask for fewer sweeps or groups, or give --weighting logarithm.");

  std::vector<Matrix> amounts(timeline.size(), Matrix(timeline.node_count, k));
  for_each_step(timeline, context.part(0.05, 1), [&](std::size_t step, const Context& own) {
    TopicSampler sampler(timeline[step], k, options, own.random());
    for (int sweep = 0; sweep < options.sweeps; ++sweep) {
      own.progress(static_cast<double>(sweep) / options.sweeps, "Sampling");
      sampler.sweep(own);
      if (4 * (sweep + 1) <= 3 * options.sweeps) continue;  // The last quarter is averaged.
      for (const NodeId node : timeline[step].nodes)
        add_multiple(&amounts[step](node, 0), 1, sampler.amounts(timeline[step].graph, node).data(), k);
    }
  });
  Result result = report_topics(data, timeline, amounts, false, options.time);
  note_group_counts(result, {&k, 1}, options.k);
  return result;
}

}  // namespace mesoscope::dynamic
