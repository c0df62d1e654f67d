#include "spectral/ratios.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "score/modularity.hpp"
#include "spectral/figures.hpp"
#include "spectral/grouping.hpp"

namespace mesoscope {
namespace {

EigenOrder order_of(const RatioOptions& options) {
  return options.disassortative ? EigenOrder::magnitude : EigenOrder::highest;
}

/// Digits beyond the first few move no node, so a large network is spared their cost.
bool is_large(const MainParts& parts) { return parts.graph->edge_count > 200'000; }

/// Each vector over the first of its own component, times its share of that one's value if `weighted`. The
/// first vectors of further components become marks that keep those far apart.
Matrix ratios_of(const NetworkMatrix& matrix, const Spectrum& spectrum, std::uint32_t count, bool weighted,
                 Result& result) {
  const NodeId size = matrix.starts.back();
  const double limit = weighted ? 2 * math::log(size + 1.0) : math::log(size);
  Matrix ratios(size, std::max(2U, count) - 1);
  bool faded = false;
  for (std::uint32_t pair = 1; pair < count; ++pair) {
    const std::uint32_t part = spectrum.components[pair];
    const std::span<const double> first = spectrum.vectors.row(part);
    const double floor = 1e-12 * std::ranges::max(first);
    const double weight =
        weighted && spectrum.values[part] != 0 ? spectrum.values[pair] / spectrum.values[part] : 1;
    for (NodeId node = matrix.starts[part]; node < matrix.starts[part + 1]; ++node) {
      faded |= std::abs(first[node]) < floor;
      const double ratio = weight * spectrum.vectors(pair, node) / std::max(floor, std::abs(first[node]));
      ratios(node, pair - 1) = pair == part ? limit : std::clamp(ratio, -limit, limit);
    }
  }
  if (faded)
    result.notes.emplace_back(
        "The first eigenvector all but vanishes at some remote nodes, so their groups are uncertain.");
  return ratios;
}

/// The steps that the three methods share, from the matrix on. With a `weak_gap` they are those of SCORE+.
void cluster_ratios(const MainParts& parts, const NetworkMatrix& matrix, const GroupPlan& plan,
                    const RatioOptions& options, std::optional<double> weak_gap, Result& result,
                    const Context& context) {
  std::uint32_t count = std::max(2U, plan.dimensions);
  // With fewer dimensions than groups, the next eigenvector is known to be noise.
  const bool tested = weak_gap && plan.k > 1 && std::cmp_equal(plan.dimensions, plan.k);
  Spectrum spectrum = leading_spectrum(matrix,
                                       {.count = count + (tested ? 1 : 0),
                                        .rough = 3,
                                        .order = order_of(options),
                                        .tolerance = plan.tolerance(is_large(parts) ? 1e-6 : 1e-9),
                                        .most_products = static_cast<std::uint64_t>(options.solver_steps)},
                                       context.fork(2).part(0, 0.7), plan.shares);
  note_convergence(spectrum.converged, result);
  count = std::min(count, spectrum.size());
  std::string finding;
  if (tested && count < spectrum.size() &&
      std::abs(spectrum.values[count - 1]) > 1e-9 * std::abs(spectrum.values[0])) {
    const double gap = 1 - eigen_rank(spectrum.values[count], order_of(options)) /
                               eigen_rank(spectrum.values[count - 1], order_of(options));
    const bool weak = gap <= *weak_gap;
    result.set_score("eigenvalue_gap", gap);
    finding = concat(" Eigenvalue ", count + 1, " is ", rounded_number(100 * gap, 2),
                     "% below the one before, so the signal is ",
                     weak ? "weak and its eigenvector is kept as well." : "strong.");
    if (weak) ++count;
  }
  result.set_score("eigenvectors", count);
  Panel panel = ranked_panel(spectrum.values, "Eigenvalue");
  panel.series.push_back(marker(count, "Last one kept"));
  result.figures.insert(
      result.figures.begin(),
      {.id = "eigenvalues",
       .title = weak_gap ? "Weak-signal test" : "Eigenvalues",
       .caption =
           "A clear drop after the last eigenvalue kept means that the groups stand out well." + finding,
       .panels = {std::move(panel)}});

  result.embedding = ratios_of(matrix, spectrum, count, weak_gap.has_value(), result);
  spectrum = {};
  std::vector<std::string> names;
  for (std::uint32_t axis = 0; axis < result.embedding.columns; ++axis)
    names.push_back(concat("Eigenvector ", axis + 2, " over 1"));
  add_pair_plot(
      result, "Each eigenvector is divided by the first, which cancels a node's degree and leaves its group.",
      names);
  group_by_kmeans({plan.k, plan.k}, options.count.starts, result, context.part(0.7, 1));
  if (options.refine) add_refinement(*parts.graph, result, context);
  lead_with_pair_plot(result);
  restore_whole(parts, result, context);
  result.verdict = count_verdict(result, "the network", plan.chosen ? "silhouette" : "");
}

void normalise_with_delta(NetworkMatrix& matrix, const std::vector<double>& degrees, double delta) {
  normalise_by_degree(matrix, degrees, delta * std::ranges::max(degrees));
}

/// The Katz sum P = βA + (βA)² + ..., normalised as SCORE+ does. It converges only if β is below 1 over the
/// largest eigenvalue, and does best far below that.
NetworkMatrix katz_matrix(const MainParts& parts, const ProximityOptions& options, Result& result,
                          const Context& context) {
  constexpr double usual_beta = 0.0026;
  NetworkMatrix matrix = adjacency_matrix(parts);
  const NodeId size = matrix.starts.back();
  const double radius =
      leading_eigenpairs(network_operator(matrix, 0, size, context), {.tolerance = 1e-4}, context).values[0];
  matrix.katz_decay = options.beta.value_or(radius * usual_beta > 0.25 ? 0.25 / radius : usual_beta);
  const double decay = std::max(matrix.katz_decay * radius, 1e-12);
  if (decay >= 0.95) {
    throw DataError(
        concat("With --beta ", matrix.katz_decay,
               " long paths outweigh short ones, and the Katz sum does not settle. Keep it below ",
               0.95 / radius, ", or leave it out."));
  }
  result.set_score("beta", matrix.katz_decay);
  matrix.katz_terms = static_cast<int>(
      std::ceil(math::log((is_large(parts) ? 1e-3 : 1e-8) * (1 - decay)) / math::log(decay)));
  std::vector<double> degrees(size);
  network_operator(matrix, 0, size, context).apply(std::vector<double>(size, 1), degrees);
  normalise_with_delta(matrix, degrees, options.plus.delta);
  return matrix;
}

Result with_shape(const MainParts& parts, const GroupPlan& plan, const ProximityOptions& options,
                  double shape, Result result, const Context& context) {
  MainParts weighed = parts;
  if (options.rbf != RadialBasis::none) {
    const double last = std::max(1.0, static_cast<double>(parts.set_aside.size()) - 1);
    weighed.graph =
        std::make_shared<Graph>(reweighted(*parts.graph, [&](NodeId source, NodeId target, double weight) {
          const double gap = (static_cast<double>(parts.nodes[source]) - parts.nodes[target]) / last;
          // No weight may vanish, or the network would fall apart.
          if (options.rbf == RadialBasis::gaussian)
            return weight * std::max(1e-12, shape > 0 ? math::exp(-(gap / shape) * (gap / shape)) : 0);
          const double quadric = std::sqrt(gap * gap + shape * shape);
          return options.rbf == RadialBasis::multiquadric ? weight * quadric : weight / quadric;
        }));
    result.set_score("shape", shape);
    result.notes.emplace_back(
        "The radial basis function weighs each edge by how far apart its ends are in the order of the ids. "
        "Renaming the nodes would change the answer.");
  }
  const NetworkMatrix matrix = katz_matrix(weighed, options, result, context.fork(3).part(0, 0.1));
  cluster_ratios(parts, matrix, plan, options.plus.ratios, options.plus.weak_gap, result,
                 context.part(0.1, 1));
  return result;
}

Result sweep_shapes(const Dataset& data, const MainParts& parts, const GroupPlan& plan,
                    const ProximityOptions& options, Result common, const Context& context) {
  const auto [low, high] = options.rbf == RadialBasis::gaussian       ? std::pair(0.05, 1.0)
                           : options.rbf == RadialBasis::multiquadric ? std::pair(0.0, 4.75)
                                                                      : std::pair(0.005, 0.1);
  constexpr std::size_t count = 20;
  std::vector<double> shapes(count), qualities(count);
  parallel_for(context, count, [&](std::size_t index) {
    Context own =
        context.part(static_cast<double>(index) / (count + 1), static_cast<double>(index + 1) / (count + 1));
    own.steps = nullptr;
    shapes[index] = low + (high - low) * static_cast<double>(index) / (count - 1);
    qualities[index] =
        modularity(data.graph, with_shape(parts, plan, options, shapes[index], {}, own).groups);
  });
  const double best = shapes[std::ranges::max_element(qualities) - qualities.begin()];
  Panel panel = curve_panel({.label = "Shaping parameter"}, {.label = "Modularity"}, shapes, qualities);
  panel.series.push_back(marker(best, "Chosen"));
  common.figures.push_back({.id = "shape-sweep",
                            .title = "Sweep of the shaping parameter",
                            .caption = "The modularity of the groups that each value gives. The highest is "
                                       "chosen, so no known labels play a part.",
                            .panels = {std::move(panel)},
                            .control = "shape"});
  return with_shape(parts, plan, options, best, std::move(common), context.part(count / (count + 1.0), 1));
}

/// Prepares the network and the number of groups, then calls `finish(parts, plan, result, context)`.
Result with_plan(const Dataset& data, const RatioOptions& options, const Context& context,
                 const auto& finish) {
  if (options.refine && options.disassortative)
    throw UsageError("--refine pulls tied nodes together, which would undo --disassortative. Choose one.");
  const MainParts parts = main_parts(data.graph, data.two_mode(), options.count.k, Directions::drop);
  Result result;
  const GroupPlan plan =
      plan_groups(parts, options.count, order_of(options), result, context.fork(1).part(0, 0.4));
  finish(parts, plan, result, context.part(plan.chosen ? 0.4 : 0, 1));
  return result;
}

}  // namespace

Result score_groups(const Dataset& data, const RatioOptions& options, const Context& context) {
  return with_plan(data, options, context,
                   [&](const MainParts& parts, const GroupPlan& plan, Result& result, const Context& rest) {
                     cluster_ratios(parts, adjacency_matrix(parts), plan, options, std::nullopt, result,
                                    rest);
                   });
}

Result score_plus_groups(const Dataset& data, const ScorePlusOptions& options, const Context& context) {
  return with_plan(data, options.ratios, context,
                   [&](const MainParts& parts, const GroupPlan& plan, Result& result, const Context& rest) {
                     NetworkMatrix matrix = adjacency_matrix(parts);
                     normalise_with_delta(matrix, row_degrees(*parts.graph), options.delta);
                     cluster_ratios(parts, matrix, plan, options.ratios, options.weak_gap, result, rest);
                   });
}

Result proximity_score_groups(const Dataset& data, const ProximityOptions& options, const Context& context) {
  if (options.shape && options.rbf == RadialBasis::none)
    throw UsageError("--shape belongs to a radial basis function. Choose one with --rbf.");
  return with_plan(data, options.plus.ratios, context,
                   [&](const MainParts& parts, const GroupPlan& plan, Result& result, const Context& rest) {
                     result = options.shape || options.rbf == RadialBasis::none
                                  ? with_shape(parts, plan, options, options.shape.value_or(0),
                                               std::move(result), rest)
                                  : sweep_shapes(data, parts, plan, options, std::move(result), rest);
                   });
}

}  // namespace mesoscope
