#include "spectral/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/math.hpp"
#include "graph/operations.hpp"
#include "linalg/kernels.hpp"

namespace mesoscope {
namespace {

/// Random entries with row variances s² give eigenvalues up to 2s. Each vector gets its own s², the mean over
/// the nodes that it rests on, so that a hub's own eigenvector does not pass for a group. What the pairs
/// before it explain is no noise, and is taken off. On a sparse network the test is that of the Bethe Hessian
/// (Saade, Krzakala and Zdeborová, NIPS 2014), whence the one edge that each node leaves out.
std::vector<double> noise_levels(const NetworkMatrix& matrix, NodeId begin, const EigenPairs& pairs,
                                 EigenOrder order) {
  const Adjacency& rows = matrix.graph->out;
  const auto scale = [&](NodeId node) { return matrix.scale.empty() ? 1 : matrix.scale[node]; };
  const NodeId size = pairs.vectors.columns;
  std::vector<double> variances(size);
  for (NodeId node = 0; node < size; ++node) {
    double sum = 0;
    rows.for_each(begin + node, [&](NodeId other, double weight) {
      sum += (weight * scale(other)) * (weight * scale(other));
    });
    const double own = scale(begin + node) * (matrix.katz_terms > 0 ? matrix.katz_decay : 1);
    variances[node] = sum * own * own;
  }
  // The edge of a finite spectrum wanders by about size^(-2/3).
  const double margin = 1.01 + 0.5 * math::pow(size, -2.0 / 3);
  std::vector<double> levels;
  for (std::size_t pair = 0; pair < pairs.values.size(); ++pair) {
    const std::span<const double> vector = pairs.vectors.row(pair);
    double variance = 0;
    for (NodeId node = 0; node < size; ++node)
      variance +=
          vector[node] * vector[node] * variances[node] * (1 - 1.0 / std::max(1U, rows.degree(begin + node)));
    levels.push_back(std::max(2 * margin * std::sqrt(variance), std::abs(pairs.values[0]) / 100));
    const double value = eigen_rank(pairs.values[pair], order);
    if (pair > 0 && value <= levels.back()) continue;
    const double signal = (value + std::sqrt(std::max(0.0, value * value - 4 * variance))) / 2;
    for (NodeId node = 0; node < size; ++node)
      variances[node] = std::max(
          0.0, variances[node] - (matrix.mirrored ? 2 : 1) * signal * signal * vector[node] * vector[node]);
  }
  return levels;
}

/// The unbroken run above the noise, and anything later that is clearly above it.
std::uint32_t count_signals(const EigenPairs& pairs, std::span<const double> levels, EigenOrder order,
                            bool tiny) {
  std::uint32_t count = 1;
  for (std::uint32_t pair = 1; pair < levels.size(); ++pair) {
    // Among a few dozen nodes the test is blunt, and the first split gets the benefit of the doubt.
    const double needed = pair == 1 && tiny ? 0.8 : pair == count ? 1 : 1.1;
    if (eigen_rank(pairs.values[pair], order) > needed * levels[pair]) count = pair + 1;
  }
  return count;
}

}  // namespace

std::vector<double> row_degrees(const Graph& graph) {
  std::vector<double> degrees(graph.node_count());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.weighted()) {
      graph.for_each_neighbour(node, [&](NodeId, double weight) { degrees[node] += std::abs(weight); });
    } else {
      degrees[node] = graph.degree(node);
    }
  }
  return degrees;
}

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double usual_ridge(std::span<const double> degrees) {
  return std::min(mean_of(degrees), 0.1 * std::ranges::max(degrees));
}

NetworkMatrix adjacency_matrix(const MainParts& parts, bool augment) {
  const Graph& graph = *parts.graph;
  NetworkMatrix matrix{.graph = parts.graph,
                       .starts = parts.starts,
                       .doubled = graph.directed,
                       .mirrored = graph.directed || parts.two_mode};
  if (augment && !parts.two_mode) {
    matrix.diagonal = row_degrees(graph);
    for (double& value : matrix.diagonal)
      value /= (graph.directed ? 2 : 1) * std::max(1.0, static_cast<double>(parts.set_aside.size()) - 1);
  }
  if (!graph.directed) return matrix;
  EdgeList edges;
  graph.for_each_edge(
      [&](NodeId source, NodeId target, double weight) { edges.add(2 * source, 2 * target + 1, weight); });
  for (NodeId node = 0; node < matrix.diagonal.size(); ++node)
    edges.add(2 * node, 2 * node + 1, matrix.diagonal[node]);
  matrix.diagonal.clear();
  matrix.graph = std::make_shared<Graph>(make_graph(2 * graph.node_count(), edges));
  for (NodeId& start : matrix.starts) start *= 2;
  return matrix;
}

void normalise_by_degree(NetworkMatrix& matrix, std::vector<double> degrees, double ridge) {
  for (double& degree : degrees) degree = degree + ridge > 0 ? 1 / std::sqrt(degree + ridge) : 0;
  matrix.scale = std::move(degrees);
}

Operator network_operator(const NetworkMatrix& matrix, NodeId begin, NodeId end, const Context& context) {
  if (matrix.katz_terms == 0)
    return sparse_operator({matrix.graph->out, matrix.scale, matrix.diagonal, begin, end}, context);
  // Horner's rule: y becomes decay · A · (x + y), a fixed number of times so that the operator stays
  // symmetric.
  return {
      end - begin,
      [&matrix, &context, begin, plain = sparse_operator({matrix.graph->out, {}, {}, begin, end}, context),
       sum = std::vector<double>(end - begin)](std::span<const double> x, std::span<double> y) mutable {
        const auto scale = [&](std::size_t row) {
          return matrix.scale.empty() ? 1 : matrix.scale[begin + row];
        };
        std::ranges::fill(y, 0);
        for (int term = 0; term < matrix.katz_terms; ++term) {
          context.checkpoint();
          for (std::size_t row = 0; row < sum.size(); ++row)
            sum[row] = matrix.katz_decay * (scale(row) * x[row] + y[row]);
          plain.apply(sum, y);
        }
        for (std::size_t row = 0; row < sum.size(); ++row) y[row] *= scale(row);
      }};
}

double Spectrum::signal(std::size_t pair) const {
  return (std::abs(values[pair]) +
          std::sqrt(std::max(0.0, values[pair] * values[pair] - noise[pair] * noise[pair]))) /
         2;
}

Spectrum leading_spectrum(const NetworkMatrix& matrix, EigenOptions options, const Context& context,
                          std::span<const std::uint32_t> shares) {
  const std::uint32_t parts = matrix.starts.size() - 1;
  const std::uint32_t total = options.count + options.rough;
  if (matrix.mirrored) options.order = EigenOrder::highest;
  options.count = std::max(options.count, parts) - (parts - 1);
  Spectrum spectrum;
  std::vector<EigenPairs> solved;
  std::vector<std::vector<double>> levels;
  struct Entry {
    int tier;
    double rank;
    std::uint32_t part, pair;
  };
  std::vector<Entry> entries;
  for (std::uint32_t part = 0; part < parts; ++part) {
    const NodeId begin = matrix.starts[part], end = matrix.starts[part + 1];
    const double all = matrix.starts.back();
    const EigenPairs& pairs = solved.emplace_back(leading_eigenpairs(
        network_operator(matrix, begin, end, context), options, context.part(begin / all, end / all)));
    spectrum.converged &= pairs.converged;
    levels.push_back(matrix.has_noise_level ? noise_levels(matrix, begin, pairs, options.order)
                                            : std::vector<double>(pairs.values.size()));
    spectrum.signal_counts.push_back(
        matrix.has_noise_level ? count_signals(pairs, levels.back(), options.order, all < 50) : 1);
    const std::uint32_t share = shares.empty() ? spectrum.signal_counts.back() : shares[part];
    const double unit = matrix.has_noise_level ? std::max(std::abs(pairs.values[0]), 1e-300) : 1;
    for (std::uint32_t pair = 0; pair < pairs.values.size(); ++pair)
      entries.push_back({pair == 0 ? 2 : int{pair < share},
                         pair == 0 ? 0 : eigen_rank(pairs.values[pair], options.order) / unit, part, pair});
  }
  std::ranges::stable_sort(entries, std::greater(),
                           [](const Entry& entry) { return std::pair(entry.tier, entry.rank); });
  entries.resize(std::min<std::size_t>(entries.size(), std::max(total, parts)));
  spectrum.vectors = parts == 1 ? std::move(solved[0].vectors) : Matrix(entries.size(), matrix.starts.back());
  for (const Entry& entry : entries) {
    if (parts > 1)
      std::ranges::copy(solved[entry.part].vectors.row(entry.pair),
                        &spectrum.vectors(spectrum.size(), matrix.starts[entry.part]));
    spectrum.values.push_back(solved[entry.part].values[entry.pair]);
    spectrum.noise.push_back(levels[entry.part][entry.pair]);
    spectrum.components.push_back(entry.part);
  }
  return spectrum;
}

Matrix node_positions(const NetworkMatrix& matrix, const Spectrum& spectrum,
                      std::span<const double> weights) {
  Matrix positions(spectrum.vectors.columns, weights.size());
  const double factor = matrix.mirrored ? std::sqrt(2.0) : 1;  // Each side's singular vector has length 1.
  for (std::size_t row = 0; row < positions.rows; ++row) {
    for (std::size_t pair = 0; pair < weights.size(); ++pair)
      positions(row, pair) = factor * weights[pair] * spectrum.vectors(pair, row);
  }
  if (matrix.doubled) {
    positions.rows /= 2;
    positions.columns *= 2;
  }
  return positions;
}

bool join_like_halves(Matrix& positions) {
  const std::size_t half = positions.columns / 2;
  Matrix joined(positions.rows, half);
  // The first pair agrees whatever the groups are, since neither of its halves has a negative entry.
  double agreement = 0, squares = 0;
  for (std::size_t node = 0; node < positions.rows; ++node) {
    for (std::size_t axis = 0; axis < half; ++axis) {
      const double out = positions(node, axis), in = positions(node, half + axis);
      joined(node, axis) = out + in;
      if (axis == 0) continue;
      agreement += 2 * out * in;
      squares += out * out + in * in;
    }
  }
  if (!(agreement > 0.25 * squares)) return false;
  positions = std::move(joined);
  return true;
}

std::vector<std::uint32_t> find_elbows(std::span<const double> values, std::size_t most) {
  const auto squares = [](std::span<const double> part) {
    const double mean = part.empty() ? 0 : mean_of(part);
    return std::accumulate(part.begin(), part.end(), 0.0,
                           [&](double sum, double value) { return sum + (value - mean) * (value - mean); });
  };
  std::vector<std::uint32_t> elbows;
  for (std::uint32_t offset = 0; elbows.size() < most && values.size() >= offset + 2;
       offset = elbows.back()) {
    const std::span<const double> rest = values.subspan(offset);
    const auto count = static_cast<double>(rest.size());
    double best = -INFINITY;
    elbows.push_back(values.size());
    for (std::uint32_t split = rest.size() == 2 ? 2 : 1; split <= rest.size(); ++split) {
      const double freedom = count - (split == rest.size() ? 1 : 2);
      const double score =
          -count / 2 * math::log((squares(rest.first(split)) + squares(rest.subspan(split))) / freedom) -
          freedom / 2;
      if (score <= best) continue;
      best = score;
      elbows.back() = offset + split;
    }
  }
  return elbows;
}

void note_convergence(bool converged, Result& result) {
  if (converged || result.score("converged")) return;
  result.set_score("converged", 0);
  result.notes.emplace_back(
      "The eigenvectors did not converge, so these groups may be wrong. Raise --solver-steps, or ask for "
      "fewer groups.");
}

}  // namespace mesoscope
