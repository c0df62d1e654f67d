#include "dynamic/block_counts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <utility>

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
  // Whole numbers add up sooner than real ones. The first count is of the neighbours that have no group.
  counts_.resize(k + 1);
  const auto tally = [&](const Adjacency& rows, std::vector<double>& sums) {
    sums.resize(k);
    if (graph.weighted()) {
      std::ranges::fill(sums, 0);
      rows.for_each(node, [&](NodeId neighbour, double weight) {
        if (neighbour != node && groups[neighbour] != no_group) sums[groups[neighbour]] += weight;
      });
      return;
    }
    for (const NodeId neighbour : rows.row(node)) counts_[groups[neighbour] + 1] += neighbour != node ? 1 : 0;
    for (std::size_t group = 0; group < k; ++group) sums[group] = std::exchange(counts_[group + 1], 0);
  };
  tally(graph.out, out);
  if (graph.directed) tally(graph.in, in);
}

void BlockCounts::add(const Snapshot& snapshot, const Partition& groups) {
  // Whole rows, since where the half of one that `for_each_edge` takes begins cannot be predicted.
  for (const NodeId source : snapshot.nodes) {
    const GroupId own = groups[source];
    const std::span<double> sums = edges.row(own);
    snapshot.graph.out.for_each(source, [&](NodeId target, double weight) {
      const std::array shares = {1.0, directed ? 1 : 0.5};
      if (target != source) sums[groups[target]] += weight * shares[groups[target] == own ? 1 : 0];
    });
  }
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

// Rejection sampling. A number written into the exponent of a double gives a power of 2 whose graph is made
// of chords (Schraudolph, doi:10.1162/089976699300016467). That is never too low and at most 6.2% too high,
// so few draws need an exact exponential.
GroupId draw_by_score(std::span<const double> scores, Random& random) {
  double highest = scores[0];
  for (const double score : scores) highest = std::max(highest, score);
  const auto envelope = [&](double score) {
    const double exponent = std::max(1.0, (score - highest) * std::numbers::log2e + 1023);
    return std::bit_cast<double>(static_cast<std::int64_t>(exponent * 0x1p52));
  };
  double sum = 0;
  for (const double score : scores) sum += envelope(score);
  while (true) {
    double remaining = random.uniform() * sum;
    GroupId drawn = 0;
    for (const double score : scores.first(scores.size() - 1))
      drawn += (remaining -= envelope(score)) >= 0 ? 1 : 0;
    const double height = random.uniform();
    if (height < 0.94 || height * envelope(scores[drawn]) < math::exp(scores[drawn] - highest)) return drawn;
  }
}

}  // namespace mesoscope::dynamic
