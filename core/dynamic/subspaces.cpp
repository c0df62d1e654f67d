#include "dynamic/subspaces.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cluster/kmeans.hpp"
#include "dynamic/block_counts.hpp"
#include "dynamic/tracking.hpp"
#include "graph/operations.hpp"
#include "spectral/spectrum.hpp"

namespace mesoscope::dynamic {
namespace {

struct Signals {
  int count = 1;
  bool clear = false;  ///< Even the weakest is so far above the noise that others are unlikely to hide in it.
};

Signals count_signals(const Graph& graph, int most, const Context& context) {
  const MainParts parts = main_parts(graph, false, std::nullopt, Directions::drop);
  if (parts.graph->edge_count == 0) return {};
  NetworkMatrix matrix = adjacency_matrix(parts);
  const std::vector<double> degrees = row_degrees(*parts.graph);
  normalise_by_degree(matrix, degrees, usual_ridge(degrees));
  const Spectrum spectrum =
      leading_spectrum(matrix, {.rough = static_cast<std::uint32_t>(most - 1), .tolerance = 1e-2}, context);
  const std::uint32_t count =
      std::min(std::reduce(spectrum.signal_counts.begin(), spectrum.signal_counts.end()), spectrum.size());
  return {std::min(static_cast<int>(count), most),
          count > 1 && spectrum.values[count - 1] > 1.25 * spectrum.noise[count - 1]};
}

int group_count_at(const Timeline& timeline, std::size_t step, int most, const Context& context) {
  Signals signals = count_signals(timeline[step].graph, most, context);
  for (const std::size_t width : {3, 5, 9}) {
    if (signals.clear || timeline.size() <= width / 2) break;
    const std::size_t end = std::min(timeline.size(), std::max(step + width / 2 + 1, width));
    signals = count_signals(summed_graph(timeline, end - std::min(end, width), end), most, context);
  }
  return signals.count;
}

}  // namespace

Operator normalised_adjacency(const Graph& graph) {
  std::vector<double> scale = row_degrees(graph);
  std::vector<double> present = scale;
  std::erase(present, 0.0);
  const double mean = present.empty() ? 1 : mean_of(present);
  const double ridge = present.empty() ? 0 : usual_ridge(present);
  for (double& value : scale) value = value > 0 ? std::sqrt((1 + ridge / mean) / (value + ridge)) : 0;
  return sparse_operator({graph.out, scale});
}

Matrix leading_basis(const Operator& matrix, int count, const Context& context, EigenOrder order) {
  return leading_eigenpairs(
             matrix, {.count = static_cast<std::uint32_t>(count), .order = order, .tolerance = 1e-3}, context)
      .vectors;
}

Partition cluster_basis(const Snapshot& snapshot, const Matrix& basis, const Context& context, int starts) {
  Matrix points = select_rows(transposed(basis), snapshot.nodes);
  normalise_rows(points);
  const auto k = static_cast<int>(std::min(basis.rows, points.rows));
  return spread_over_all(snapshot, kmeans(points, {.k = k, .starts = starts}, context.fork(0)).groups);
}

History cluster_bases(const Timeline& timeline, std::span<const Matrix> bases, const Context& context) {
  History history(timeline.size());
  for_each_step(timeline, context, [&](std::size_t step, const Context& own) {
    history[step] = cluster_basis(timeline[step], bases[step], own);
  });
  match_labels(history, std::ranges::count(bases, bases[0].rows, &Matrix::rows) == std::ssize(bases));
  return history;
}

std::vector<int> group_counts(const Timeline& timeline, std::optional<int> k, int most,
                              const Context& context) {
  std::vector<int> counts(timeline.size(), k.value_or(0));
  if (!k)
    for_each_step(timeline, context, [&](std::size_t step, const Context& own) {
      counts[step] = group_count_at(timeline, step, most, own);
    });
  // A group that is missed in one snapshot alone is more likely hidden by noise than gone.
  for (std::size_t step = 1; step + 1 < counts.size(); ++step)
    counts[step] = std::max(counts[step], std::min(counts[step - 1], counts[step + 1]));
  return counts;
}

int usual_group_count(const Timeline& timeline, std::optional<int> k, const Context& context) {
  if (k) return *k;
  std::vector<int> counts(std::min<std::size_t>(timeline.size(), 5));
  parallel_for(context, counts.size(), [&](std::size_t index) {
    const std::size_t step = (2 * index + 1) * timeline.size() / (2 * counts.size());
    counts[index] = group_count_at(timeline, step, usual_most_groups, context.fork(index).part(0, 0));
  });
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

void note_group_counts(Result& result, std::span<const int> counts, std::optional<int> k, int most) {
  if (k) return;
  const auto [fewest, highest] = std::ranges::minmax(counts);
  result.notes.push_back(concat("The number of groups, ", fewest < highest ? concat(fewest, " to ") : "",
                                highest, ", is that of the eigenvalues that stand out from noise.",
                                highest == most ? " No more were looked for; --k sets the number." : ""));
}

void check_basis_size(const Timeline& timeline, int k) {
  if (static_cast<double>(timeline.node_count) * static_cast<double>(timeline.size()) * k <= 1.5e8) return;
  throw DataError(
      "So many nodes, snapshots and groups would take too much memory. Ask for fewer windows or groups, or "
      "use multislice.");
}

Partition starting_groups(const Graph& graph, int k, const Context& context) {
  const Snapshot whole = make_snapshot(undirected(graph));
  const auto groups_by = [&](EigenOrder order) {
    // An operator takes one call at a time, so each thread makes its own.
    const Operator matrix = normalised_adjacency(whole.graph);
    return cluster_basis(whole, leading_basis(matrix, k, context, order), context);
  };
  const auto fit = [&](const Partition& groups) {
    BlockCounts counts(k, false);
    counts.add(whole, groups);
    return whole.graph.weighted() ? counts.poisson_likelihood() : counts.log_evidence();
  };
  constexpr std::array orders = {EigenOrder::highest, EigenOrder::magnitude};
  std::array<Partition, orders.size()> found;
  parallel_for(context, orders.size(), [&](std::size_t index) { found[index] = groups_by(orders[index]); });
  return std::ranges::max(found, {}, fit);
}

}  // namespace mesoscope::dynamic
