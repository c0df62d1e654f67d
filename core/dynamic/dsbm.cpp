#include "dynamic/dsbm.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "dynamic/subspaces.hpp"
#include "graph/operations.hpp"

namespace mesoscope::dynamic {
namespace {

// The authors' priors, as counts.
double prior_edges(std::size_t row, std::size_t column) { return row == column ? 5 : 1; }
constexpr double prior_holes = 2;
constexpr double prior_stays = 3;

constexpr std::array sweeps_by_temperature = {20, 20, 10, 10, 10, 10, 10, 5, 5, 5, 5};
constexpr double all_sweeps = 110;
/// A score this far below the best has a chance under one in a thousand million.
constexpr double negligible_score = -21;

void check_whole_weights(const Timeline& timeline) {
  for (const Snapshot& snapshot : timeline.snapshots) {
    if (std::ranges::any_of(snapshot.graph.out.weights,
                            [](double weight) { return weight != std::trunc(weight) || weight > 1e9; }))
      throw DataError("The geometric model needs whole-number weights of up to a thousand million.");
  }
}

/// The Gibbs step for a draw that is uniform on [0, 1). It spoils the scores. Unlike `draw_by_score`
/// it takes one draw, made beforehand, since that draw decides whether the scores are needed at all.
GroupId group_for_draw(std::span<double> scores, double temperature, double draw) {
  const auto best = static_cast<GroupId>(std::ranges::max_element(scores) - scores.begin());
  if (temperature == 0) return best;
  const double highest = scores[best];
  double sum = 0;
  for (double& score : scores) score = sum += math::exp((score - highest) / temperature);
  return static_cast<GroupId>(std::ranges::upper_bound(scores.first(scores.size() - 1), draw * sum) -
                              scores.begin());
}

/// Each snapshot starts from the one before, whose groups then stay as they are.
History fit_online(const Timeline& timeline, int k, EdgeModel model, const Context& context) {
  History history = {starting_groups(timeline[0].graph, k, context.part(0, 0))};
  Random random = context.random();
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    if (step > 0) history.push_back(among_present(timeline[step], history.back()));
    for (const NodeId node : timeline[step].nodes) {
      if (history[step][node] == no_group) history[step][node] = static_cast<GroupId>(random.below(k));
    }
    DynamicBlocks(timeline, history, step, step + 1, k, model)
        .anneal(step_context(context, step, timeline.size()));
  }
  return history;
}

/// How well the groups explain each snapshot once the degrees are allowed for, up to a constant (Karrer and
/// Newman, doi:10.1103/PhysRevE.83.016107).
double corrected_likelihood(const Timeline& timeline, const History& history) {
  double sum = 0;
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    const Graph blocks = quotient(timeline[step].graph, history[step]);
    blocks.for_each_edge([&](NodeId row, NodeId column, double edges) {
      sum += row == column ? math::x_log_x(2 * edges) / 2 : math::x_log_x(edges);
    });
    for (const double ends : out_strengths(blocks)) sum -= math::x_log_x(ends);
  }
  return sum;
}

/// The sum of the snapshots shows faint groups that last. Where most nodes move in the long run it shows
/// nothing, and only a fit that follows them step by step is a start. The model's own posterior would be a
/// poor judge between the two outcomes, since it favours groups of like degree.
History fit_offline(const Timeline& timeline, int k, EdgeModel model, const Context& context) {
  std::array<History, 2> histories;
  std::array<double, 2> scores{};
  parallel_for(context, histories.size(), [&](std::size_t start) {
    const Context own = start == 0 ? context.part(0, 0.35) : context.fork(start).part(0.35, 1);
    histories[start] =
        start == 0 ? held_constant(timeline, starting_groups(summed_graph(timeline), k, own.part(0, 0.05)))
                   : fit_online(timeline, k, model, own.part(0, 0.5));
    DynamicBlocks(timeline, histories[start], 0, timeline.size(), k, model)
        .anneal(own.part(start == 0 ? 0.05 : 0.5, 1));
    scores[start] = corrected_likelihood(timeline, histories[start]);
  });
  return std::move(histories[scores[1] > scores[0] ? 1 : 0]);
}

}  // namespace

DynamicBlocks::DynamicBlocks(const Timeline& timeline, History& history, std::size_t begin, std::size_t end,
                             int k, EdgeModel model)
    : timeline_(timeline),
      history_(history),
      begin_(begin),
      end_(end),
      k_(k),
      model_(model),
      blocks_(k, false),
      moves_(k + 1, k, 1),
      departures_(k + 1, k),
      scores_(k),
      holes_(k),
      screen_(k),
      log_moves_(k + 1, k) {
  for (GroupId group = 0; group < k; ++group)
    moves_(group, group) = prior_stays, departures_[group] += prior_stays - 1;
  for (std::size_t step = begin; step < end; ++step) {
    blocks_.add(timeline[step], history[step]);
    sizes_.push_back(present_sizes(history[step], k));
    for (const NodeId node : timeline[step].nodes) {
      const GroupId row = group_before(step, node) == no_group ? k : group_before(step, node);
      ++moves_(row, history[step][node]), ++departures_[row];
    }
  }
}

void DynamicBlocks::count_steps(std::size_t step, NodeId node, double sign) {
  const GroupId group = history_[step][node];
  const GroupId row = group_before(step, node) == no_group ? k_ : group_before(step, node);
  moves_(row, group) += sign, departures_[row] += sign;
  if (const GroupId after = group_after(step, node); after != no_group)
    moves_(group, after) += sign, departures_[group] += sign;
}

std::span<double> DynamicBlocks::lift(std::size_t step, NodeId node) {
  std::vector<double>& sizes = sizes_[step - begin_];
  ties_.count(timeline_[step].graph, node, history_[step], k_);
  --sizes[history_[step][node]];
  blocks_.add_node(history_[step][node], ties_, sizes, -1);
  count_steps(step, node, -1);

  const GroupId before = group_before(step, node);
  const GroupId after = group_after(step, node);
  // ln Γ(from + by) - ln Γ(from)
  const auto rise = [&](double from, double by) {
    return by == 0 ? 0
                   : log_factorial_.rise(static_cast<std::int64_t>(from) - 1, static_cast<std::int64_t>(by));
  };
  for (GroupId group = 0; group < k_; ++group) {
    double chance = moves_(before == no_group ? k_ : before, group);
    if (after != no_group)
      chance *= (moves_(group, after) + (before == group && group == after ? 1 : 0)) /
                (departures_[group] + (before == group ? 1 : 0));
    double score = math::log(chance);
    for (GroupId other = 0; other < k_; ++other) {
      const double edges = blocks_.edges(group, other) + prior_edges(group, other);
      const double gaps = holes(blocks_.edges(group, other), blocks_.pairs(group, other)) + prior_holes;
      const double new_gaps = holes(ties_.out[other], sizes[other]);
      score += rise(edges, ties_.out[other]) + rise(gaps, new_gaps) -
               rise(edges + gaps, ties_.out[other] + new_gaps);
    }
    scores_[group] = score;
  }
  return scores_;
}

void DynamicBlocks::place(std::size_t step, NodeId node, GroupId group) {
  history_[step][node] = group;
  blocks_.add_node(group, ties_, sizes_[step - begin_], 1);
  ++sizes_[step - begin_][group];
  count_steps(step, node, 1);
}

void DynamicBlocks::refresh_screen() {
  for (GroupId row = 0; row <= k_; ++row) {
    for (GroupId column = 0; column < k_; ++column) {
      log_moves_(row, column) = math::log(moves_(row, column) / departures_[row]);
      if (row == k_) continue;
      const double edges = blocks_.edges(row, column) + prior_edges(row, column);
      const double trials =
          edges + holes(blocks_.edges(row, column), blocks_.pairs(row, column)) + prior_holes;
      const double chance = edges / trials;
      screen_.set(row, column, {chance, trials, math::log(chance), math::log1p(-chance)});
    }
  }
  // The counts barely change until a few in a hundred of a group's members have.
  const double appearances = std::accumulate(departures_.begin(), departures_.end(), 0.0);
  moves_until_refresh_ = 1 + static_cast<std::size_t>(appearances / 32 / k_);
}

double DynamicBlocks::most_gain(std::size_t step, NodeId node) {
  const GroupId own = history_[step][node];
  const GroupId before = group_before(step, node) == no_group ? k_ : group_before(step, node);
  const GroupId after = group_after(step, node);
  const std::vector<double>& sizes = sizes_[step - begin_];
  ties_.count(timeline_[step].graph, node, history_[step], k_);
  for (GroupId group = 0; group < k_; ++group) {
    holes_[group] = holes(ties_.out[group], sizes[group] - static_cast<double>(group == own));
    scores_[group] = log_moves_(before, group) + (after == no_group ? 0 : log_moves_(group, after));
  }
  const double staying = scores_[own];
  screen_.add_gains(own, ties_.out, holes_, scores_);
  scores_[own] = -INFINITY;
  double most = -INFINITY;
  for (const double score : scores_) most = std::max(most, score);
  return most - staying + MoveScreen::margin;
}

// Nearly all steps leave the node where it is, and then only a draw near 0 or 1 can move it. So the number is
// drawn first, and the exact chances are worked out only if it is within the most that a move's chance could
// be.
[[gnu::noinline]] void DynamicBlocks::sweep(std::size_t step, std::span<const NodeId> nodes,
                                            double temperature, Random& random) {
  for (const NodeId node : nodes) {
    const double gain = most_gain(step, node);
    const double draw = random.uniform();
    if (gain < negligible_score * temperature) continue;
    if (gain < 0 && std::min(draw, 1 - draw) > (k_ - 1) * math::exp(gain / temperature)) continue;
    const GroupId own = history_[step][node];
    place(step, node, group_for_draw(lift(step, node), temperature, draw));
    if (history_[step][node] != own && --moves_until_refresh_ == 0) refresh_screen();
  }
}

void DynamicBlocks::anneal(const Context& context) {
  constexpr std::size_t batch = 256;
  Random random = context.random();
  int done = 0;
  for (std::size_t stage = 0; stage < sweeps_by_temperature.size(); ++stage) {
    const double temperature = static_cast<double>(sweeps_by_temperature.size() - 1 - stage) / 10;
    for (int left = sweeps_by_temperature[stage]; left > 0; --left, ++done) {
      refresh_screen();
      for (std::size_t step = begin_; step < end_; ++step) {
        const std::span<const NodeId> nodes = timeline_[step].nodes;
        for (std::size_t first = 0; first < nodes.size(); first += batch) {
          context.progress(done / all_sweeps, "Annealing");
          sweep(step, nodes.subspan(first, std::min(batch, nodes.size() - first)), temperature, random);
        }
      }
    }
  }
}

double DynamicBlocks::log_posterior() const {
  double sum = 0;
  for (const double count : moves_.values) sum += math::log_gamma(count);
  for (const double count : departures_) sum -= math::log_gamma(count);
  blocks_.for_each_block([&](std::uint32_t row, std::uint32_t column) {
    const double edges = blocks_.edges(row, column);
    sum += log_beta(edges + prior_edges(row, column), holes(edges, blocks_.pairs(row, column)) + prior_holes);
  });
  return sum;
}

Matrix DynamicBlocks::transitions() const {
  Matrix chances(k_, k_);
  for (std::size_t cell = 0; cell < chances.values.size(); ++cell)
    chances.values[cell] = moves_.values[cell] / departures_[cell / k_];
  return chances;
}

Matrix DynamicBlocks::edge_probabilities() const {
  Matrix chances(k_, k_);
  blocks_.for_each_block([&](std::uint32_t row, std::uint32_t column) {
    const double edges = blocks_.edges(row, column) + prior_edges(row, column);
    chances(row, column) = chances(column, row) =
        edges / (edges + holes(blocks_.edges(row, column), blocks_.pairs(row, column)) + prior_holes);
  });
  return chances;
}

Result dsbm(const Dataset& data, const DsbmOptions& options, const Context& context) {
  const bool geometric = options.edges == EdgeModel::geometric;
  const Timeline timeline = make_timeline(data, options.time.windows, {.weights = geometric}, context);
  check_whole_weights(timeline);
  const int k = usual_group_count(timeline, options.k, context.part(0, 0.05));
  check_cost(all_sweeps * static_cast<double>(timeline.appearances()) * 40 * k * k,
             "Ask for fewer groups or windows, or use multislice.");
  History history =
      (options.online ? fit_online : fit_offline)(timeline, k, options.edges, context.part(0.05, 1));
  const double posterior =
      DynamicBlocks(timeline, history, 0, timeline.size(), k, options.edges).log_posterior();
  number_by_size(history);
  const DynamicBlocks fitted(timeline, history, 0, timeline.size(), total_group_count(history),
                             options.edges);

  Result result = report(data, timeline, history, options.time);
  result.objective = -posterior;
  result.set_score("log_posterior", posterior);
  if (!geometric) add_flat_scores(count_blocks(timeline, history), result);
  note_group_counts(result, {&k, 1}, options.k);
  add_group_matrix(
      {.id = "transitions",
       .title = "Transitions",
       .caption = "The chance that a node in the row's group is in the column's one step later."},
      fitted.transitions(), result);
  add_group_matrix({.id = "block-probabilities",
                    .title = "Block probabilities",
                    .caption = "The chance of an edge between two nodes of these groups, at any one time."},
                   fitted.edge_probabilities(), result);
  return result;
}

}  // namespace mesoscope::dynamic
