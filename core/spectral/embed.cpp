#include "spectral/embed.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "graph/operations.hpp"
#include "linalg/kernels.hpp"
#include "spectral/figures.hpp"
#include "spectral/grouping.hpp"

namespace mesoscope {
namespace {

MainParts ranked_parts(const Dataset& data, const ClusteringOptions& options, Directions directions) {
  if (options.covariance && options.clustering != Clustering::gmm)
    throw UsageError("--covariance is for mixtures, so it needs --clustering gmm.");
  MainParts parts = main_parts(data.graph, data.two_mode(), options.count.k, directions);
  const std::vector<double>& weights = parts.graph->out.weights;
  if (options.ranks == Ranks::none && !weights.empty() && !has_negative_weight(*parts.graph) &&
      dot(weights.data(), weights.data(), weights.size()) >
          2.25 * mean_of(weights) * mean_of(weights) * static_cast<double>(weights.size())) {
    parts.notes.emplace_back(
        "The weights are very uneven, so a few edges may decide the positions. Try --ranks nonzero.");
  }
  if (options.ranks == Ranks::none) return parts;
  if (!parts.graph->weighted()) parts.notes.emplace_back("There are no weights to rank.");
  parts.graph = std::make_shared<Graph>(pass_to_ranks(*parts.graph, options.ranks));
  return parts;
}

/// Gaussians fit a curved surface badly, so points on a sphere are projected stereographically from opposite
/// their mean. That keeps round clouds round, and drops one dimension.
Matrix flatten_sphere(const Matrix& points) {
  const std::size_t size = points.columns;
  Matrix mirror(1, size);
  for (std::size_t row = 0; row < points.rows; ++row)
    add_multiple(mirror.values.data(), 1, points.row(row).data(), size);
  normalise_rows(mirror);
  const double side = mirror.values[0] < 0 ? -1 : 1;
  mirror.values[0] += side;  // Householder's reflection of the mean onto the first axis.
  normalise_rows(mirror);
  Matrix flat(points.rows, size - 1);
  for (std::size_t row = 0; row < points.rows; ++row) {
    const double along = 2 * dot(mirror.values.data(), points.row(row).data(), size);
    const double height = std::max(0.2, 1 - side * (points(row, 0) - along * mirror.values[0]));
    for (std::size_t axis = 1; axis < size; ++axis)
      flat(row, axis - 1) = 2 * (points(row, axis) - along * mirror.values[axis]) / height;
  }
  return flat;
}

/// Positions are close to Gaussian only where degrees are large. In a sparse network BIC would spend further
/// Gaussians on the shape of each cloud, so it may not go beyond what the eigenvalues support.
CountRange mixture_range(const Graph& graph, const GroupPlan& plan, std::optional<int> most) {
  const int supported = std::max(plan.k, std::min(plan.k + 1, plan.signals));
  NodeId sparse = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) sparse += graph.degree(node) < 20;
  const int high =
      most.value_or(sparse > graph.node_count() / 10 ? supported : std::max(10, plan.k + plan.k / 4));
  return {plan.k > 10 ? plan.k - plan.k / 4 : 1, std::max(high, plan.k), supported};
}

/// Without a plan, the number of groups is sought in the embedding as it stands.
void cluster_positions(const MainParts& parts, const ClusteringOptions& options,
                       const std::optional<GroupPlan>& plan, std::span<const std::string> names,
                       Result& result, const Context& context) {
  const bool on_sphere = options.unit_rows && result.embedding.columns > 1;
  const bool mixture = options.clustering == Clustering::gmm;
  if (on_sphere) normalise_rows(result.embedding);
  if (on_sphere && mixture) result.embedding = flatten_sphere(result.embedding);
  add_pair_plot(
      result,
      concat("Nodes with like ties lie close together.",
             !on_sphere ? ""
             : mixture
                 ? " Each node's direction is shown on a flat map, so that its degree does not matter."
                 : " Each node is moved to distance 1 from the origin, so that its degree does not matter."),
      on_sphere && mixture ? std::span<const std::string>() : names);
  CountRange range = plan ? CountRange{plan->k, plan->k} : CountRange{1, options.count.max_k.value_or(10)};
  const bool by_bic =
      mixture && (!plan || (plan->chosen && plan->k > static_cast<int>(parts.component_count())));
  if (mixture) {
    if (plan && by_bic) range = mixture_range(*parts.graph, *plan, options.count.max_k);
    // The direction of a node with few ties is the less certain.
    std::vector<double> precisions;
    for (NodeId node = 0; on_sphere && node < parts.graph->node_count(); ++node)
      precisions.push_back(parts.graph->degree(node) + 1);
    multiply_by(precisions.data(), on_sphere ? 1 / mean_of(precisions) : 1, precisions.size());
    group_by_mixture({range,
                      options.covariance,
                      options.count.starts,
                      {.ridge = on_sphere ? 1e-2 : 1e-6, .precisions = precisions}},
                     result, context);
  } else {
    if (plan && plan->fewest > 0) range.low = plan->fewest;
    group_by_kmeans(range, options.count.starts, result, context);
  }
  lead_with_pair_plot(result);
  restore_whole(parts, result, context);
  result.verdict = count_verdict(result, "the network", options.count.k ? "" : by_bic ? "BIC" : "silhouette");
}

Figure scree_figure(const std::vector<double>& sizes, std::span<const std::uint32_t> elbows,
                    std::uint32_t dimensions) {
  Panel panel = ranked_panel(sizes, "Singular value");
  Series marks{.name = "Elbow", .colour = 2};
  for (const std::uint32_t elbow : elbows) {
    marks.x.push_back(elbow);
    marks.y.push_back(sizes[elbow - 1]);
    marks.sizes.push_back(2);
  }
  panel.series.push_back(std::move(marks));
  panel.series.push_back(marker(dimensions, "Dimensions kept"));
  return {.id = "scree",
          .title = "Scree plot",
          .caption =
              "How much of the network each dimension carries. An elbow is where the values drop towards a "
              "flatter run.",
          .panels = {std::move(panel)},
          .control = "dimensions"};
}

/// One dimension for each group, unless a clear drop into noise comes sooner: groups can outnumber
/// dimensions.
std::uint32_t planned_dimensions(GroupPlan& plan, const Spectrum& spectrum) {
  const std::uint32_t signals = spectrum.signal_counts[0];
  const bool low_rank = spectrum.signal_counts.size() == 1 && signals > 1 &&
                        signals < std::min(plan.dimensions, spectrum.size()) &&
                        std::abs(spectrum.values[signals - 1]) > 2 * std::abs(spectrum.values[signals]);
  if (plan.chosen && spectrum.signal_counts.size() == 1 && signals > 1 && signals < plan.dimensions &&
      signals < 10)
    return plan.fewest = static_cast<int>(signals);
  return low_rank ? signals : std::max(2U, plan.dimensions);
}

Result embed_and_cluster(const MainParts& parts, const NetworkMatrix& matrix, const EmbeddingOptions& options,
                         const Context& context) {
  Result result;
  std::optional<GroupPlan> plan;
  if (options.groups.count.k || !(options.dimensions || options.elbow))
    plan =
        plan_groups(parts, options.groups.count, EigenOrder::magnitude, result, context.fork(1).part(0, 0.4));
  const std::uint32_t scree_size = std::max<std::uint32_t>(2, std::bit_width(parts.nodes.size() - 1));
  const std::uint32_t count = options.dimensions ? *options.dimensions
                              : options.elbow    ? scree_size
                                                 : std::max(2U, plan->dimensions);
  const Spectrum spectrum =
      leading_spectrum(matrix,
                       {.count = count,
                        .rough = std::max(scree_size, count + 2) - count,
                        .order = EigenOrder::magnitude,
                        .tolerance = plan ? plan->tolerance(1e-6) : 1e-6,
                        .most_products = static_cast<std::uint64_t>(options.solver_steps)},
                       context.fork(2).part(plan && plan->chosen ? 0.4 : 0, 0.7),
                       plan ? plan->shares : std::span<const std::uint32_t>());
  note_convergence(spectrum.converged, result);
  // Past the rank of a mirrored matrix come only the negatives of the values before.
  std::vector<double> sizes = spectrum.values;
  for (double& size : sizes) size = matrix.mirrored ? std::max(0.0, size) : std::abs(size);
  std::vector<double> weights = sizes;
  std::ranges::sort(sizes, std::greater());
  const std::vector<std::uint32_t> elbows =
      find_elbows(std::span(sizes).first(std::min(scree_size, spectrum.size())), options.elbow.value_or(2));
  const std::uint32_t wanted = options.dimensions ? count
                               : !options.elbow   ? planned_dimensions(*plan, spectrum)
                               : elbows.empty()   ? 1
                                                  : elbows.back();
  weights.resize(std::min(wanted, spectrum.size()));
  if (options.dimensions && weights.size() < wanted)
    result.notes.push_back(concat("The network has only ", counted(std::ssize(weights), "dimension"), '.'));
  for (double& weight : weights) weight = std::sqrt(weight);
  result.set_score("dimensions", static_cast<double>(weights.size()));
  result.figures.insert(result.figures.begin(), scree_figure(sizes, elbows, weights.size()));
  result.tables.push_back({"singular_values", "Singular values", {{.name = "value", .numbers = sizes}}});
  result.tables.back().columns[0].numbers.resize(std::min(count, spectrum.size()));

  result.embedding = node_positions(matrix, spectrum, weights);
  std::vector<std::string> names;
  if (matrix.doubled && options.groups.unit_rows && join_like_halves(result.embedding)) {
    result.notes.emplace_back(
        "Nodes send to and receive from much the same groups, so their two positions were added.");
  } else if (matrix.doubled) {
    for (std::size_t axis = 0; axis < 2 * weights.size(); ++axis)
      names.push_back(concat(axis < weights.size() ? "Sending " : "Receiving ", axis % weights.size() + 1));
  }
  if (parts.two_mode)
    result.notes.emplace_back("Both modes share one space, so a group holds nodes of each that go together.");
  cluster_positions(parts, options.groups, plan, names, result, context.part(0.7, 1));
  return result;
}

}  // namespace

Graph pass_to_ranks(const Graph& graph, Ranks ranks) {
  if (has_negative_weight(graph)) throw DataError("Negative weights cannot be passed to ranks.");
  if (!graph.weighted() || ranks == Ranks::none) return graph;
  std::vector<double> sorted = ranks == Ranks::zero_boost ? edges_of(graph).weights : graph.out.weights;
  std::ranges::sort(sorted);
  const double nodes = graph.node_count();
  const double pairs = nodes * (nodes - 1) / (graph.directed ? 1 : 2);
  const auto entries = static_cast<double>(sorted.size());
  return reweighted(graph, [&](NodeId, NodeId, double weight) {
    const auto equal = std::ranges::equal_range(sorted, weight);
    const double rank =
        static_cast<double>(equal.begin() - sorted.begin()) + static_cast<double>(equal.size() + 1) / 2;
    return ranks == Ranks::zero_boost ? (rank + pairs - entries) / pairs
                                      : rank / (1 + (ranks == Ranks::all ? nodes * nodes : entries));
  });
}

Result adjacency_embedding_groups(const Dataset& data, const EmbeddingOptions& options,
                                  const Context& context) {
  const MainParts parts = ranked_parts(data, options.groups, Directions::keep);
  return embed_and_cluster(parts, adjacency_matrix(parts, options.augment), options, context);
}

Result laplacian_embedding_groups(const Dataset& data, const EmbeddingOptions& options,
                                  const Context& context) {
  const MainParts parts = ranked_parts(data, options.groups, Directions::keep);
  NetworkMatrix matrix = adjacency_matrix(parts);
  const std::vector<double> degrees = row_degrees(*matrix.graph);
  normalise_by_degree(matrix, degrees, options.regularisation.value_or(usual_ridge(degrees)));
  return embed_and_cluster(parts, matrix, options, context);
}

Result walk_embedding_groups(const Dataset& data, const WalkEmbeddingOptions& options,
                             const Context& context) {
  const MainParts parts = ranked_parts(data, options.groups, Directions::drop);
  Result result;
  const GroupPlan plan =
      plan_groups(parts, options.groups.count, EigenOrder::highest, result, context.fork(1).part(0, 0.2));
  Matrix positions = node2vec(*parts.graph, options.walks, context.fork(2).part(0.2, 0.9));
  // The axes of the training mean nothing, so they are turned to put the widest first. The groups' means
  // span one fewer than their number; the rest is noise.
  if (options.groups.unit_rows) normalise_rows(positions);
  centre_columns(positions);
  const EigenPairs axes = symmetric_eigen(product(transposed(positions), positions));
  Matrix widest = axes.vectors;
  widest.rows = std::min(widest.rows, std::max(3U, static_cast<std::uint32_t>(plan.k)) - 1);
  widest.values.resize(widest.rows * widest.columns);
  result.embedding = product(positions, transposed(widest));
  ClusteringOptions clustering = options.groups;
  clustering.unit_rows = false;
  cluster_positions(parts, clustering, plan, {}, result, context.part(0.9, 1));
  return result;
}

}  // namespace mesoscope
