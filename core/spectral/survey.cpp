#include "spectral/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/math.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "spectral/figures.hpp"

namespace mesoscope {
namespace {

std::uint32_t signal_total(const Spectrum& spectrum) {
  return std::min(spectrum.size(),
                  std::accumulate(spectrum.signal_counts.begin(), spectrum.signal_counts.end(), 0U));
}

/// Asks for more pairs until the last few are noise, or `most` is reached. Noise converges slowly and is only
/// to be recognised, so the tolerance is loose.
Spectrum signal_spectrum(const NetworkMatrix& matrix, std::uint32_t most, EigenOrder order,
                         const Context& context) {
  EigenOptions options{
      .count = static_cast<std::uint32_t>(matrix.starts.size() + 4), .order = order, .tolerance = 5e-3};
  for (double done = 0;;) {
    const std::uint32_t count = options.count = std::min(options.count, most);
    const double from = std::exchange(done, static_cast<double>(count) / most);
    Spectrum spectrum = leading_spectrum(matrix, options, context.part(from, done));
    const std::uint32_t signals = signal_total(spectrum);
    if (count == most || spectrum.size() < count || signals + 2 <= count) return spectrum;
    options.count = signals < count ? count + count / 2 : count > most / 6 ? most : 4 * count;
    options.plenty_above = 1.1 * std::ranges::max(spectrum.noise);
  }
}

/// The directions of one component's nodes. A few pairs are weighted as in an embedding. Of many, the weak
/// ones count for less, since the silhouette would otherwise prefer a tiny group for each of them.
Matrix signal_directions(const NetworkMatrix& matrix, const Spectrum& spectrum, std::uint32_t part) {
  std::vector<std::uint32_t> pairs;
  for (std::uint32_t pair = 0; pair < signal_total(spectrum); ++pair) {
    if (spectrum.components[pair] == part) pairs.push_back(pair);
  }
  const NodeId begin = matrix.starts[part];
  Spectrum own{.vectors = Matrix(pairs.size(), matrix.starts[part + 1] - begin)};
  const double power = std::clamp(static_cast<double>(pairs.size()) / 2 - 1, 0.5, 1.5);
  std::vector<double> weights;
  for (const std::uint32_t pair : pairs) {
    std::ranges::copy(spectrum.vectors.row(pair).subspan(begin, own.vectors.columns),
                      own.vectors.row(weights.size()).begin());
    const double second = spectrum.signal(pairs[1]);
    weights.push_back(math::pow(spectrum.signal(pair) / second, weights.empty() ? 1.5 : power));
  }
  Matrix positions = node_positions(matrix, own, weights);
  if (matrix.doubled) join_like_halves(positions);
  normalise_rows(positions);
  return positions;
}

Figure noise_figure(const Spectrum& spectrum) {
  std::vector<double> sizes = spectrum.values;
  for (double& size : sizes) size = std::abs(size);
  Panel panel = ranked_panel(std::move(sizes), "Size of the eigenvalue");
  panel.series[0].name = "Found";
  panel.series.push_back({.mark = Mark::line,
                          .name = "Noise",
                          .tint = Tint::muted,
                          .dashed = true,
                          .x = panel.series[0].x,
                          .y = spectrum.noise});
  panel.series.push_back(marker(signal_total(spectrum), "Last signal"));
  return {
      .id = "signal",
      .title = "Signal and noise",
      .caption =
          "The eigenvalues of the regularised Laplacian, beside what random ties would give. The first is "
          "there in any network; each further one above the noise is a direction along which groups differ.",
      .panels = {std::move(panel)}};
}

}  // namespace

GroupPlan plan_groups(const MainParts& parts, const CountOptions& options, EigenOrder order, Result& result,
                      const Context& context) {
  if (options.k) return {.k = *options.k, .dimensions = static_cast<std::uint32_t>(*options.k)};
  NetworkMatrix matrix = adjacency_matrix(parts);
  // A few heavy edges would each claim an eigenvector, so the weights are tamed by their square roots.
  if (matrix.graph->weighted()) {
    Graph tamed = *matrix.graph;
    for (double& weight : tamed.out.weights) weight = std::copysign(std::sqrt(std::abs(weight)), weight);
    matrix.graph = std::make_shared<Graph>(std::move(tamed));
  }
  const std::vector<double> degrees = row_degrees(*matrix.graph);
  normalise_by_degree(matrix, degrees, usual_ridge(degrees));
  // Time grows with the square of the pairs, and memory with their length.
  const auto affordable = static_cast<std::uint32_t>(std::clamp(6.4e6 / matrix.starts.back(), 12.0, 128.0));
  const std::uint32_t most = std::min<std::uint32_t>(affordable, options.max_k.value_or(affordable) + 2) +
                             parts.component_count() - 1;
  const Spectrum spectrum = signal_spectrum(matrix, most, order, context.part(0, 0.7));
  note_convergence(spectrum.converged, result);
  result.figures.push_back(noise_figure(spectrum));
  const bool crowded = signal_total(spectrum) + 1 >= most;

  GroupPlan plan{.k = 0, .dimensions = 0, .chosen = true};
  for (std::uint32_t part = 0; part < parts.component_count(); ++part) {
    const NodeId size = parts.starts[part + 1] - parts.starts[part];
    const int signals = static_cast<int>(
        std::count(spectrum.components.begin(), spectrum.components.begin() + signal_total(spectrum), part));
    // A few dimensions can hold many more groups, and must if there were more signals than could be found.
    int high =
        std::min(crowded ? 6 * signals : std::max(10, signals + signals / 4), static_cast<int>(size / 3));
    high = std::min(std::max(2, high), options.max_k.value_or(INT32_MAX) - plan.k -
                                           static_cast<int>(parts.component_count() - 1 - part));
    int k = 1;
    if (signals > 1 && high > 1) {
      const SilhouetteScan scan = scan_silhouettes(signal_directions(matrix, spectrum, part),
                                                   {2, high, crowded ? high : signals + signals / 4},
                                                   context.fork(part).part(part == 0 ? 0.7 : 1, 1));
      k = scan.best;
      if (part == 0 && !scan.counts.empty()) result.figures.push_back(silhouette_figure(scan, size));
      if (part == 0 && !scan.counts.empty() && parts.component_count() > 1) {
        result.figures.back().title += ", in the largest component";
        result.figures.back().control.clear();
      }
    }
    plan.k += k;
    plan.signals += signals;
    plan.dimensions += plan.shares.emplace_back(std::clamp(signals, 1, k));
  }
  plan.crowded = crowded && std::cmp_equal(plan.dimensions, plan.signals);
  const std::uint32_t first_split = parts.component_count();
  if (signal_total(spectrum) > first_split &&
      std::abs(spectrum.values[first_split]) < 1.03 * spectrum.noise[first_split])
    result.notes.emplace_back("The eigenvalues barely stand out from noise, so these groups may be chance.");
  if (plan.k == 1 && order == EigenOrder::highest && !parts.two_mode)
    result.notes.emplace_back(
        "Only groups that keep to themselves were sought. The spectral embeddings also find those whose "
        "members avoid each other.");
  if (crowded && !options.max_k) {
    result.notes.push_back(
        concat("All of the ", most,
               " eigenvalues examined stand out from noise, so there may be more groups than were found. "
               "Leiden and the block models suit a network with so many."));
  }
  return plan;
}

std::string count_verdict(const Result& result, std::string_view subject, std::string_view chosen_by) {
  const GroupId count = group_count(result.groups);
  const std::string doubt = result.score("converged") ? " The eigenvectors did not converge." : "";
  if (count == 1 && !chosen_by.empty())
    return concat("No split of ", subject, " stands out. Give a number of groups to see one anyway.", doubt);
  return concat("This splits ", subject, " into ", counted(count, "group"),
                chosen_by.empty() ? "" : ", a number chosen by ", chosen_by, '.', doubt);
}

}  // namespace mesoscope
