#include "spectral/laplacian.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "linalg/kernels.hpp"
#include "spectral/figures.hpp"
#include "spectral/grouping.hpp"

namespace mesoscope {
namespace {

/// A network as it is, or points as the network of their nearest neighbours.
struct Subject {
  const Dataset& data;
  const AffinityOptions& options;
  const bool points;
  const Graph affinity;
  MainParts parts;

  Subject(const Dataset& source, const AffinityOptions& settings, std::optional<int> k,
          const Context& context)
      : data(source),
        options(settings),
        points(data.kind == DataKind::points),
        affinity(points ? affinity_graph(data, options, context) : Graph()),
        parts(main_parts(points ? affinity : data.graph, data.two_mode(), k, Directions::drop)) {
    if (!points && options != AffinityOptions())
      parts.notes.emplace_back("The settings for comparing points do not apply to a network.");
    if (const auto warning = points && !options.standardise ? scale_warning(data) : std::nullopt)
      parts.notes.push_back(*warning);
  }
  Subject(const Subject&) = delete;

  std::string_view name() const { return points ? "the points" : "the network"; }

  void restore(Result& result, const Context& context) const {
    if (!points) return restore_whole(parts, result, context);
    const Matrix coordinates = point_coordinates(data, options.standardise);
    const std::vector<NodeId> landmarks = sample_nodes(parts.nodes.size());
    restore_whole(parts, result, context, [&](NodeId stray, const Partition& groups) {
      context.checkpoint();
      Neighbour nearest{INFINITY, 0};
      for (const NodeId landmark : landmarks) {
        const NodeId point = parts.nodes[landmark];
        nearest = std::min(nearest,
                           {distance(options.metric, coordinates.row(stray), coordinates.row(point)), point});
      }
      return groups[nearest.point];
    });
    if (data.points.columns < 2) return;
    result.figures.push_back(
        {.id = "neighbours",
         .title = "Nearest neighbours",
         .caption = concat("Each point is tied to its most similar others, and the groups are found in that "
                           "network. It is drawn by ",
                           data.coordinate_names[0], " and ", data.coordinate_names[1], '.'),
         .panels = {network_panel(affinity, coordinates)}});
    if (data.points.columns == 2)
      std::rotate(result.figures.begin(), result.figures.end() - 1, result.figures.end());
  }
};

/// The lowest eigenvalues of a Laplacian are sought as the highest of A - D, or of the normalised A.
NetworkMatrix laplacian_matrix(const MainParts& parts, bool normalised, std::optional<double> ridge) {
  NetworkMatrix matrix = adjacency_matrix(parts);
  std::vector<double> degrees = row_degrees(*parts.graph);
  if (normalised) {
    normalise_by_degree(matrix, degrees, ridge.value_or(usual_ridge(degrees)));
  } else {
    multiply_by(degrees.data(), -1, degrees.size());
    matrix.diagonal = std::move(degrees);
  }
  matrix.has_noise_level = normalised;
  return matrix;
}

/// The number of groups in each component, from the steps between its eigenvalues. Points along a closed
/// curve give steps of ((k + 1) / (k - 1))² with no groups at all, so each step is measured against that.
GroupPlan plan_by_gaps(const MainParts& parts, const Spectrum& spectrum, std::span<const double> values,
                       Result& result) {
  GroupPlan plan{.k = 0, .chosen = true};
  for (std::uint32_t part = 0; part < parts.component_count(); ++part) {
    std::vector<double> own;
    for (std::size_t pair = 0; pair < values.size(); ++pair) {
      if (spectrum.components[pair] == part) own.push_back(values[pair] - values[part] + 1e-9);
    }
    const NodeId size = parts.starts[part + 1] - parts.starts[part];
    std::uint32_t best = 1;
    double widest = 0;
    for (std::uint32_t k = 2; k < own.size() && 5 * k <= std::max(size, 10U); ++k) {
      const double step = math::log(own[k] / own[k - 1]) / (0.2 + 2 * math::log((k + 1.0) / (k - 1)));
      if (step <= widest) continue;
      widest = step;
      best = k;
    }
    // With no clear step, a component stays whole, unless that would leave nearly all the points in one
    // group.
    const bool dominant = size > 0.8 * parts.starts.back();
    if (widest < 1 && dominant) {
      result.set_score("clear_gap", 0);
      result.notes.emplace_back(
          "No gap between the eigenvalues is clear, so the number of groups is a guess.");
    }
    plan.k += static_cast<int>(plan.shares.emplace_back(widest >= 1.3 || dominant ? best : 1));
  }
  plan.dimensions = plan.k;
  return plan;
}

/// The conductance of each run of the first nodes in `order`, short of all of them.
std::vector<double> sweep_conductances(const Graph& graph, std::span<const NodeId> order) {
  const std::vector<double> degrees = row_degrees(graph);
  // Summed from the far end, so that a small remainder is not lost to rounding.
  std::vector<double> rest(order.size() + 1);
  for (std::size_t place = order.size(); place-- > 0;) rest[place] = rest[place + 1] + degrees[order[place]];
  std::vector<std::uint8_t> inside(order.size());
  std::vector<double> conductances;
  double cut = 0, volume = 0;
  for (const NodeId node : order.first(order.size() - 1)) {
    graph.out.for_each(node, [&](NodeId other, double weight) { cut += inside[other] ? -weight : weight; });
    inside[node] = 1;
    volume += degrees[node];
    const double smaller = std::min(volume, rest[conductances.size() + 1]);
    conductances.push_back(smaller > 0 ? std::clamp(cut / smaller, 0.0, 1.0) : 0);
  }
  return conductances;
}

Figure sweep_figure(const Matrix& entries, std::span<const NodeId> order,
                    std::span<const double> conductances, std::size_t first_size) {
  Series points{.tint = Tint::node};
  std::vector<double> sizes, values;
  std::vector<NodeId> places = sample_nodes(order.size(), 2000);
  if (!std::ranges::binary_search(places, first_size - 1))
    places.insert(std::ranges::lower_bound(places, first_size - 1), first_size - 1);
  for (const NodeId place : places) {
    points.nodes.push_back(order[place]);
    points.x.push_back(place + 1);
    points.y.push_back(entries.values[order[place]]);
    if (place == conductances.size()) continue;
    sizes.push_back(place + 1);
    values.push_back(conductances[place]);
  }
  const Axis axis{.label = "Nodes in the order of the eigenvector",
                  .scale = Scale::whole,
                  .low = 0,
                  .high = order.size() + 1};
  Figure figure{.id = "sweep",
                .title = "Sweep cut",
                .caption =
                    "Above, each node's entry in the eigenvector. Below, the conductance of a cut after each "
                    "node: the share of the smaller side's ties that cross. Lower is better.",
                .panels = {{.x = axis, .y = {.label = "Entry"}, .series = {std::move(points)}},
                           curve_panel(axis, {.label = "Conductance", .low = 0}, sizes, values)}};
  for (Panel& panel : figure.panels) panel.series.push_back(marker(static_cast<double>(first_size), "Cut"));
  return figure;
}

}  // namespace

Result spectral_groups(const Dataset& data, const SpectralOptions& options, const Context& context) {
  const Subject subject(data, options.affinity, options.count.k, context.part(0, 0.3));
  const MainParts& parts = subject.parts;
  const bool normalised = options.laplacian != Laplacian::unnormalised;
  if (!normalised && options.regularisation)
    throw UsageError("--regularisation does not apply to the unnormalised Laplacian.");
  NetworkMatrix matrix = laplacian_matrix(
      parts, normalised, subject.points ? options.regularisation.value_or(0) : options.regularisation);
  matrix.has_noise_level &= !subject.points;
  Result result;
  const auto solve = [&](std::uint32_t count, const GroupPlan& plan, double from, double to) {
    Spectrum spectrum = leading_spectrum(matrix,
                                         {.count = count,
                                          .rough = subject.points ? 0U : 3U,
                                          .tolerance = plan.tolerance(1e-7),
                                          .most_products = static_cast<std::uint64_t>(options.solver_steps)},
                                         context.fork(2).part(from, to), plan.shares);
    note_convergence(spectrum.converged, result);
    for (double& value : spectrum.values) value = std::max(0.0, (normalised ? 1 : 0) - value);
    return spectrum;
  };
  const bool by_gaps = subject.points && !options.count.k;
  Spectrum spectrum;
  if (by_gaps)
    spectrum = solve(std::max<std::uint32_t>(options.count.max_k.value_or(20), parts.component_count()) +
                         parts.component_count(),
                     {}, 0.3, 0.6);
  std::vector<double> shown = spectrum.values;
  const GroupPlan plan = by_gaps ? plan_by_gaps(parts, spectrum, shown, result)
                                 : plan_groups(parts, options.count, EigenOrder::highest, result,
                                               context.fork(1).part(0.3, 0.6));
  const std::uint32_t count = std::max(2U, plan.dimensions);
  if (!by_gaps || parts.component_count() > 1)
    spectrum = solve(count + (subject.points && !by_gaps ? 2 : 0), plan, 0.6, 0.8);
  if (!by_gaps) shown = spectrum.values;
  std::ranges::sort(shown);
  Panel panel = ranked_panel(std::move(shown), "Eigenvalue");
  panel.series.push_back(marker(std::min(count, spectrum.size()), "Last one kept"));
  result.figures.insert(
      result.figures.begin(),
      {.id = "eigenvalues",
       .title = "Eigenvalues of the Laplacian",
       .caption =
           "Each well separated group gives one low eigenvalue, so a step up suggests the number of groups.",
       .panels = {std::move(panel)},
       .control = "k"});

  result.embedding =
      node_positions(matrix, spectrum, std::vector<double>(std::min(count, spectrum.size()), 1));
  if (options.laplacian == Laplacian::normalised) normalise_rows(result.embedding);
  for (NodeId node = 0; options.laplacian == Laplacian::random_walk && node < result.embedding.rows; ++node)
    multiply_by(result.embedding.row(node).data(), matrix.scale[node], result.embedding.columns);
  add_pair_plot(
      result,
      "The eigenvectors as coordinates. Whatever shape a group has, it gathers into a tight cloud here.");
  group_by_kmeans({plan.k, plan.k}, options.count.starts, result, context.part(0.8, 1));
  if (options.refine) add_refinement(*parts.graph, result, context);
  lead_with_pair_plot(result);
  subject.restore(result, context);
  result.verdict = count_verdict(result, subject.name(),
                                 by_gaps       ? "the gaps between eigenvalues"
                                 : plan.chosen ? "silhouette"
                                               : "");
  return result;
}

Result fiedler_groups(const Dataset& data, const BisectionOptions& options, const Context& context) {
  if (data.node_count() < 2) throw DataError("A single node cannot be cut in two.");
  const Subject subject(data, options.affinity, 2, context.part(0, 0.3));
  const MainParts& parts = subject.parts;
  const bool sweep = options.cut == Cut::sweep, connected = parts.component_count() == 1;
  const NodeId size = parts.starts.back();
  const NetworkMatrix matrix = laplacian_matrix(parts, sweep, 0);
  const Spectrum spectrum = leading_spectrum(
      matrix, {.count = 2, .most_products = static_cast<std::uint64_t>(options.solver_steps)},
      context.part(0.3, 1));
  Result result{.groups = Partition(size, 1), .embedding = Matrix(size, 1)};
  note_convergence(spectrum.converged, result);
  std::vector<double>& entries = result.embedding.values;
  for (NodeId node = 0; node < size; ++node)
    entries[node] = connected                ? spectrum.vectors(1, node) * (sweep ? matrix.scale[node] : 1)
                    : node < parts.starts[1] ? -1
                                             : 1;
  std::vector<NodeId> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](NodeId node) { return entries[node]; });
  const std::vector<double> conductances = sweep_conductances(*parts.graph, order);
  std::size_t first_size = std::ranges::count_if(entries, [](double entry) { return entry < 0; });
  if (connected && sweep) first_size = std::ranges::min_element(conductances) - conductances.begin() + 1;
  if (connected && options.cut == Cut::median) first_size = size / 2;
  first_size = std::clamp<std::size_t>(first_size, 1, size - 1);
  for (std::size_t place = 0; place < first_size; ++place) result.groups[order[place]] = 0;

  result.set_score(sweep ? "normalised_fiedler_value" : "fiedler_value",
                   connected ? std::max(0.0, (sweep ? 1 : 0) - spectrum.values[1]) : 0);
  result.set_score("conductance", result.objective = conductances[first_size - 1]);
  result.figures.push_back(sweep_figure(result.embedding, order, conductances, first_size));
  subject.restore(result, context);
  const std::vector<std::uint32_t> sides = group_sizes(result.groups);
  result.verdict =
      concat("The cut parts ", grouped_number(sides[1]), " from ", grouped_number(sides[0]), ", and ",
             rounded_number(100 * result.objective, 2), "% of the smaller side's ties cross it.",
             spectrum.converged ? "" : " The eigenvector did not converge.");
  return result;
}

}  // namespace mesoscope
