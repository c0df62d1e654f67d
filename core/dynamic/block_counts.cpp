#include "dynamic/block_counts.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "figure/charts.hpp"

namespace mesoscope::dynamic {
namespace {

double sum_blocks(const BlockCounts& counts, double (*term)(double edges, double pairs)) {
  double sum = 0;
  counts.for_each_block([&](std::uint32_t row, std::uint32_t column) {
    sum += term(counts.edges(row, column), counts.pairs(row, column));
  });
  return sum;
}

}  // namespace

void NodeTies::count(const Graph& graph, NodeId node, const Partition& groups, std::size_t k) {
  const auto tally = [&](const Adjacency& rows, std::vector<double>& sums) {
    sums.assign(k, 0);
    rows.for_each(node, [&](NodeId neighbour, double weight) {
      if (neighbour != node && groups[neighbour] != no_group) sums[groups[neighbour]] += weight;
    });
  };
  tally(graph.out, out);
  if (graph.directed) tally(graph.in, in);
}

void BlockCounts::add(const Snapshot& snapshot, const Partition& groups) {
  snapshot.graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    if (source == target) return;
    edges(groups[source], groups[target]) += weight;
    if (!directed && groups[source] != groups[target]) edges(groups[target], groups[source]) += weight;
  });
  const std::vector<double> sizes = present_sizes(groups, size());
  for (std::uint32_t row = 0; row < size(); ++row) {
    for (std::uint32_t column = 0; column < size(); ++column)
      pairs(row, column) +=
          row != column ? sizes[row] * sizes[column] : sizes[row] * (sizes[row] - 1) / (directed ? 1 : 2);
  }
}

void BlockCounts::add_node(GroupId group, const NodeTies& ties, std::span<const double> others, double sign) {
  for (GroupId other = 0; other < std::ssize(others); ++other) {
    edges(group, other) += sign * ties.out[other];
    pairs(group, other) += sign * others[other];
    if (other == group && !directed) continue;
    edges(other, group) += sign * (directed ? ties.in : ties.out)[other];
    pairs(other, group) += sign * others[other];
  }
}

double BlockCounts::log_likelihood() const {
  return sum_blocks(*this, [](double tied, double all) {
    return math::x_log_x(tied) + math::x_log_x(all - tied) - math::x_log_x(all);
  });
}

double BlockCounts::log_evidence() const {
  return sum_blocks(*this, [](double tied, double all) { return log_beta(tied + 1, all - tied + 1); });
}

double BlockCounts::poisson_likelihood() const {
  return sum_blocks(
      *this, [](double weight, double all) { return weight > 0 ? weight * math::log(weight / all) : 0; });
}

double log_beta(double a, double b) {
  return math::log_gamma(a) + math::log_gamma(b) - math::log_gamma(a + b);
}

std::vector<double> present_sizes(const Partition& groups, std::size_t k) {
  const std::vector<std::uint32_t> counts = group_sizes(groups);
  std::vector<double> sizes(counts.begin(), counts.end());
  sizes.resize(k);
  return sizes;
}

BlockCounts count_blocks(const Timeline& timeline, const History& history) {
  BlockCounts counts(total_group_count(history), timeline[0].graph.directed);
  for (std::size_t step = 0; step < timeline.size(); ++step) counts.add(timeline[step], history[step]);
  return counts;
}

void add_flat_scores(const BlockCounts& counts, Result& result) {
  result.set_score("log_likelihood", counts.log_likelihood());
  result.set_score("log_evidence", counts.log_evidence());
}

void add_group_matrix(Figure figure, Matrix probabilities, Result& result) {
  Table table{figure.id, figure.title, {{"from"}, {"to"}, {"probability", probabilities.values}}};
  std::ranges::replace(table.name, '-', '_');
  for (std::uint32_t row = 0; row < probabilities.rows; ++row) {
    for (std::uint32_t column = 0; column < probabilities.columns; ++column) {
      table.columns[0].numbers.push_back(row);
      table.columns[1].numbers.push_back(column);
    }
  }
  result.tables.push_back(std::move(table));
  figure.panels = {block_matrix_panel(std::move(probabilities), "Probability")};
  result.figures.push_back(std::move(figure));
}

GroupId draw_by_score(std::span<double> scores, double temperature, Random& random) {
  const auto best = std::ranges::max_element(scores);
  if (temperature == 0) return static_cast<GroupId>(best - scores.begin());
  const double highest = *best;
  for (double& score : scores) score = math::exp((score - highest) / temperature);
  return static_cast<GroupId>(random.weighted(scores));
}

}  // namespace mesoscope::dynamic
