#include "blockmodel/weights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr double log_pi = 1.1447298858494002;
constexpr double largest_count = 1e9;

bool is_whole(double weight) { return weight == std::floor(weight) && std::abs(weight) <= largest_count; }

std::vector<double> weights_of(const Graph& graph) {
  std::vector<double> weights;
  graph.for_each_edge([&](NodeId, NodeId, double weight) { weights.push_back(weight); });
  return weights;
}

Graph reweighted(Graph graph, const auto& change) {
  for (Adjacency* rows : {&graph.out, &graph.in}) {
    rows->weights.resize(rows->neighbours.size(), 1);
    for (double& weight : rows->weights) weight = change(weight);
  }
  return graph;
}

/// Dividing as it goes keeps enormous weights from overflowing.
double mean_of(std::span<const double> values, const auto& change) {
  double mean = 0;
  for (const double value : values) mean += change(value) / static_cast<double>(values.size());
  return mean;
}

void require(bool holds, WeightKind kind, std::string_view what) {
  if (holds) return;
  throw DataError(concat("The ", weight_kind_name(kind), " model needs ", what,
                         ". Choose another, or leave the choice to the data."));
}

}  // namespace

std::vector<std::string> weight_kind_names() {
  return {"auto", "exponential", "normal", "log-normal", "geometric", "binomial", "poisson", "ignore"};
}

std::string weight_kind_name(WeightKind kind) { return weight_kind_names()[static_cast<std::size_t>(kind)]; }

Weights::Weights(const Graph& graph, WeightKind kind, bool from_zero) : kind_(kind) {
  std::vector<double> weights = weights_of(graph);
  const auto [least, most] = std::ranges::minmax(weights);
  if (discrete()) {
    require(std::ranges::all_of(weights, is_whole), kind, "whole-number weights of at most nine digits");
    require(!from_zero || least >= 0, kind, "weights that are not negative");
    if (!from_zero) {
      origin_ = least;
      std::int64_t divisor = 0;
      for (const double weight : weights) divisor = std::gcd(divisor, std::llround(weight - least));
      unit_ = static_cast<double>(divisor);
    }
  } else if (kind == WeightKind::exponential) {
    require(least >= 0, kind, "weights that are not negative");
    unit_ = mean_of(weights, std::identity());
  } else {
    require(kind == WeightKind::normal || least > 0, kind, "weights above zero");
    const double size = kind == WeightKind::normal ? std::max({-least, most, 1e-300}) : 1;
    origin_ = mean_of(weights, [&](double weight) { return standard(weight); });
    unit_ = size;
    unit_ *= std::sqrt(mean_of(weights, [&](double weight) { return standard(weight) * standard(weight); }));
  }
  if (!(unit_ > 0)) unit_ = 1;
  mean_ = std::max(mean_of(weights, [&](double weight) { return standard(weight); }), 1e-9);
  log_mean_ = math::log(mean_);
  const Count tabled = has_squares() || kind == WeightKind::poisson ? std::min(graph.edge_count, 4096U) : 0;
  for (Count edges = 0; edges < tabled; ++edges) count_costs_.push_back(count_cost(edges));
  largest_ = standard(most);
  least_ = std::numeric_limits<double>::max();
  for (const double weight : weights) {
    own_costs_ += own_cost(weight);
    if (weight != 0) least_ = std::min(least_, std::abs(weight) / unit_);
  }
}

double Weights::standard(double weight) const {
  if (discrete()) return (weight - origin_) / unit_;
  return (kind_ == WeightKind::log_normal ? math::log(weight) : weight) / unit_ - origin_ / unit_;
}

double Weights::own_cost(double weight) const {
  if (!discrete()) return math::log(unit_) + (kind_ == WeightKind::log_normal ? math::log(weight) : 0);
  const std::int64_t count = std::llround(standard(weight));
  if (kind_ == WeightKind::binomial) return -log_factorial_.choose(std::llround(largest_), count);
  return kind_ == WeightKind::poisson ? log_factorial_(count) : 0;
}

std::vector<Graph> Weights::payloads(const Graph& graph) const {
  std::vector<Graph> list = {reweighted(graph, [&](double weight) { return standard(weight); })};
  if (has_squares()) list.push_back(reweighted(list[0], [](double value) { return value * value; }));
  return list;
}

std::vector<WeightSums> Weights::sums(const Graph& graph, const Partition& groups) const {
  const auto summed = [&](const Graph& values) { return weights_of(quotient(values, groups)); };
  const std::vector<Graph> values = payloads(graph);
  const std::vector<double> edges = summed(reweighted(graph, [](double) { return 1.0; }));
  const std::vector<double> totals = summed(values[0]);
  const std::vector<double> squares = values.size() > 1 ? summed(values[1]) : std::vector(edges.size(), 0.0);
  std::vector<WeightSums> pairs(edges.size());
  for (std::size_t pair = 0; pair < pairs.size(); ++pair)
    pairs[pair] = {static_cast<Count>(edges[pair]), totals[pair], squares[pair]};
  return pairs;
}

double Weights::count_cost(Count count) const {
  const double edges = count;
  if (kind_ == WeightKind::poisson) return math::log(edges + 1 / mean_);
  constexpr double prior = -0.12078223763524522 - 1.6479184330021646;  // ln Γ(3/2) - (3/2) ln 3
  return prior - math::log_gamma((3 + edges) / 2) + log_factorial_.rise(count, 1) / 2 + edges / 2 * log_pi;
}

double Weights::length(std::span<const WeightSums> pairs) const {
  double length = own_costs_;
  for (const WeightSums& pair : pairs) length += cost(pair);
  return length;
}

double Weights::microcanonical_length(std::span<const WeightSums> pairs) const {
  // The formulas are in the weights' own units, and take a sum below `tiny` for zero.
  const double tiny = kind_ == WeightKind::log_normal ? 1e-8 : least_ * unit_ / 10;
  const auto exponential = [&](double count, double sum) {
    return count < 2 || sum < tiny ? 0 : (count - 1) * math::log(sum) - math::log_gamma(count);
  };
  const auto normal = [&](double count, double spread) {
    if (count < 2 || spread < tiny * tiny) return 0.0;
    return ((count - 3) * math::log(spread) + (count - 1) * log_pi - math::log(count)) / 2 -
           math::log_gamma((count - 1) / 2);
  };
  double length = own_costs_;
  double total = 0, total_squares = 0, spreads = 0, spread_count = 0;
  for (const auto& [edges, standard_sum, squares] : pairs) {
    const double sum = standard_sum * unit_ + origin_ * edges;
    total += sum;
    total_squares += sum * sum;
    if (!discrete()) length -= edges * math::log(unit_);
    if (kind_ == WeightKind::exponential) {
      length += exponential(edges, sum);
    } else if (kind_ == WeightKind::geometric) {
      length += log_factorial_.multiset(edges, std::llround(sum));
    } else if (kind_ == WeightKind::binomial) {
      length += log_factorial_.choose(edges * std::llround(largest_), std::llround(sum));
    } else if (kind_ == WeightKind::poisson) {
      length += sum * math::log(edges) - log_factorial_(std::llround(sum));
    } else if (edges > 1) {
      const double spread = (squares - standard_sum * standard_sum / edges) * unit_ * unit_;
      length += normal(edges, spread);
      spreads += spread;
      ++spread_count;
    }
  }
  const auto count = static_cast<double>(pairs.size());
  if (discrete()) return length + log_factorial_.multiset(std::ssize(pairs), std::llround(total));
  if (kind_ == WeightKind::exponential) return length + exponential(count, total);
  return length + normal(count, total_squares - total * total / count) + exponential(spread_count, spreads);
}

double Weights::predictive(WeightSums pair, double weight) const {
  const double value = discrete() ? std::round(standard(weight)) : standard(weight);
  if (kind_ == WeightKind::binomial && value > largest_) return 0;
  const WeightSums more = {pair.edges + 1, pair.sum + value, pair.squares + value * value};
  return math::exp(cost(pair) - cost(more) - own_cost(weight));
}

WeightKind best_weight_kind(const Graph& graph, const Partition& groups) {
  using enum WeightKind;
  if (!graph.weighted()) return ignore;
  const auto [least, most] = std::ranges::minmax(graph.out.weights);
  if (least == most) return ignore;
  std::vector<WeightKind> kinds = {geometric, poisson, binomial};
  // Whole numbers that run into the thousands are measurements more than they are counts.
  if (most - least > 1000 || !std::ranges::all_of(graph.out.weights, is_whole)) {
    kinds = {normal};
    if (least >= 0) kinds.push_back(exponential);
    if (least > 0) kinds.push_back(log_normal);
  }
  std::vector<double> lengths;
  for (const WeightKind kind : kinds) {
    const Weights weights(graph, kind);
    lengths.push_back(weights.length(weights.sums(graph, groups)));
  }
  return kinds[std::ranges::min_element(lengths) - lengths.begin()];
}

}  // namespace mesoscope::blockmodel
