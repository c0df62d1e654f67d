#include <algorithm>
#include <cmath>
#include <utility>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "dynamic/subspaces.hpp"
#include "dynamic/topics.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope::dynamic {
namespace {

/// Each matrix has a row for a node, as a document or as a word, and a column for a topic.
class TopicModel {
 public:
  TopicModel(const Timeline& timeline, std::size_t k, const TopicOptions& options, const Context& context)
      : timeline_(timeline),
        options_(options),
        k_(k),
        counts_(timeline.size(), Matrix(timeline.node_count, k)),
        amounts_(counts_),
        chances_(counts_) {
    const Graph whole = summed_graph(timeline);
    const Partition groups = starting_groups(whole, static_cast<int>(k), context);
    Matrix start(timeline.node_count, k, 1);
    for (NodeId word = 0; word < timeline.node_count; ++word)
      whole.out.for_each(word, [&](NodeId node, double weight) { start(word, groups[node]) += weight; });
    for (double& value : start.values) value = math::log(value);
    logits_.assign(timeline.size(), start);
  }

  const std::vector<Matrix>& amounts() const { return amounts_; }

  void fit_documents(const Context& context) {
    for_each_step(timeline_, context, [&](std::size_t step, const Context& own) {
      own.progress(0, "Fitting topics");
      take_softmax(step);
      std::ranges::fill(counts_[step].values, 0);
      for (const NodeId node : timeline_[step].nodes) {
        if (node % 256 == 0) own.checkpoint();
        fit_document(step, node);
      }
    });
  }

  /// One Newton step for the path of each word's logit in each topic.
  void fit_topics(const Context& context) {
    for_each_step(timeline_, context, [&](std::size_t step, const Context&) {
      take_softmax(step);
      std::vector<double> totals(k_);
      for (const NodeId word : timeline_[step].nodes)
        add_multiple(totals.data(), 1, &counts_[step](word, 0), k_);
      for (std::size_t cell = 0; cell < chances_[step].values.size(); ++cell)
        chances_[step].values[cell] *= totals[cell % k_];
    });
    parallel_blocks(context, logits_[0].values.size(), 4096, [&](std::size_t begin, std::size_t end) {
      context.checkpoint();
      std::vector<double> pivots(timeline_.size()), shifts(timeline_.size());
      for (std::size_t cell = begin; cell < end; ++cell) step_path(cell, pivots, shifts);
    });
  }

 private:
  /// Over the nodes that are present, so that absence says nothing about a word.
  void take_softmax(std::size_t step) {
    std::vector<double> sums(k_);
    for (const NodeId word : timeline_[step].nodes) {
      for (std::size_t topic = 0; topic < k_; ++topic)
        sums[topic] += chances_[step](word, topic) = math::exp(logits_[step](word, topic));
    }
    for (const NodeId word : timeline_[step].nodes) {
      for (std::size_t topic = 0; topic < k_; ++topic) chances_[step](word, topic) /= sums[topic];
    }
  }

  /// The variational step of Blei, Ng and Jordan. It adds the document's words to the topics' counts.
  [[gnu::noinline]] void fit_document(std::size_t step, NodeId node) {
    constexpr int most_passes = 25;
    const std::span<double> amounts = amounts_[step].row(node);
    std::vector<double> leanings(k_, 1), pulls(k_);
    const auto for_each_word = [&](const auto& visit) {
      timeline_[step].graph.out.for_each(node, [&](NodeId word, double weight) {
        const double* chances = &chances_[step](word, 0);
        visit(word, weight / (dot(leanings.data(), chances, k_) + 1e-200), chances);
      });
    };
    for (int pass = 0; pass < most_passes; ++pass) {
      std::ranges::fill(pulls, 0);
      for_each_word([&](NodeId, double factor, const double* chances) {
        add_multiple(pulls.data(), factor, chances, k_);
      });
      double change = 0;
      for (std::size_t topic = 0; topic < k_; ++topic) {
        const double amount = options_.node_prior + leanings[topic] * pulls[topic];
        change += std::abs(amount - std::exchange(amounts[topic], amount)) / amount;
        leanings[topic] = math::exp(math::digamma(amount));
      }
      if (change < 0.01 * static_cast<double>(k_) && pass > 0) break;
    }
    for_each_word([&](NodeId word, double factor, const double* chances) {
      for (std::size_t topic = 0; topic < k_; ++topic)
        counts_[step](word, topic) += factor * leanings[topic] * chances[topic];
    });
  }

  /// The Hessian along time is tridiagonal, so this is Thomas's algorithm. `chances_` holds expected counts
  /// here.
  void step_path(std::size_t cell, std::span<double> pivots, std::span<double> shifts) {
    const double stiffness = 1 / options_.drift;
    const auto logit = [&](std::size_t step) -> double& { return logits_[step].values[cell]; };
    for (std::size_t step = 0; step < pivots.size(); ++step) {
      const double expected = chances_[step].values[cell];
      const double back = step > 0 ? stiffness : stiffness / 1001;  // The first logit is loosely tied to 0.
      const double ahead = step + 1 < pivots.size() ? stiffness : 0;
      pivots[step] = expected + back + ahead;
      shifts[step] =
          counts_[step].values[cell] - expected - back * (logit(step) - (step > 0 ? logit(step - 1) : 0));
      if (ahead > 0) shifts[step] -= ahead * (logit(step) - logit(step + 1));
      if (step == 0) continue;
      pivots[step] -= stiffness * stiffness / pivots[step - 1];
      shifts[step] += stiffness * shifts[step - 1] / pivots[step - 1];
    }
    double shift = 0;
    for (std::size_t step = pivots.size(); step-- > 0;) {
      shift = (shifts[step] + stiffness * shift) / pivots[step];
      logit(step) = std::clamp(logit(step) + std::clamp(shift, -1.0, 1.0), -200.0, 200.0);
    }
  }

  const Timeline& timeline_;
  const TopicOptions& options_;
  std::size_t k_;
  std::vector<Matrix> counts_, amounts_, chances_, logits_;
};

}  // namespace

Result dynamic_topics(const Dataset& data, const TopicOptions& options, const Context& context) {
  const Timeline timeline = make_timeline(data, options.time.windows, damped_weights, context);
  const int k = usual_group_count(timeline, options.k, context.part(0, 0.05));
  check_basis_size(timeline, 4 * k);
  check_cost(
      options.rounds * 25.0 * k *
          (2 * static_cast<double>(timeline.edge_count()) + 40 * static_cast<double>(timeline.appearances())),
      "Ask for fewer rounds or groups, or use multislice.");
  TopicModel model(timeline, k, options, context.part(0.05, 0.1));
  for (int round = 0; round <= options.rounds; ++round) {
    const Context own = step_context(context.part(0.1, 1), round, options.rounds + 1);
    model.fit_documents(own);
    for (int step = 0; step < 2 && round < options.rounds; ++step) model.fit_topics(own);
  }
  Result result = report_topics(data, timeline, model.amounts(), true, options.time);
  note_group_counts(result, {&k, 1}, options.k);
  return result;
}

}  // namespace mesoscope::dynamic
