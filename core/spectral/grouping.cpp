#include "spectral/grouping.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "figure/charts.hpp"
#include "spectral/figures.hpp"
#include "spectral/spectrum.hpp"

namespace mesoscope {
namespace {

void note_shortfall(int asked, Result& result) {
  const std::vector<std::uint32_t> sizes = group_sizes(result.groups);
  const auto found = std::ssize(sizes) - std::ranges::count(sizes, 0);
  if (found < asked)
    result.notes.push_back(
        concat("Only ", counted(found, "group"), " of the ", asked, " could be told apart."));
}

}  // namespace

void group_by_kmeans(CountRange range, std::optional<int> starts, Result& result, const Context& context) {
  int k = range.high;
  if (range.low < range.high) {
    const SilhouetteScan scan = scan_silhouettes(result.embedding, range, context.fork(0).part(0, 0.6));
    k = scan.best;
    if (!scan.counts.empty()) {
      result.set_score("silhouette", std::ranges::max(scan.means));
      if (std::ranges::max(scan.means) < 0.4)
        result.notes.emplace_back(
            "The silhouette is low for every number of groups, so they overlap or may not be real.");
      result.figures.push_back(silhouette_figure(scan, result.embedding.rows));
    }
  }
  k = std::min(k, static_cast<int>(result.embedding.rows));
  KMeans fit = kmeans(result.embedding, {.k = k, .starts = k == 1 ? 1 : starts},
                      context.part(range.low < range.high ? 0.6 : 0, 1));
  result.groups = std::move(fit.groups);
  result.set_score("inertia", result.objective = fit.inertia);
  if (!fit.converged) result.notes.emplace_back("The centres of k-means had not converged when it stopped.");
  note_shortfall(k, result);
}

void group_by_mixture(const MixtureSearch& search, Result& result, const Context& context) {
  const MixtureScan scan = scan_mixtures(result.embedding, search, context);
  const Mixture& best = scan.best;
  add_ellipses(best, result.figures.back());
  if (search.range.low < search.range.high && !scan.trials.empty())
    result.figures.push_back(bic_figure(scan, result.embedding.rows));
  result.groups = best.groups;
  result.set_score("bic", result.objective = best.bic);
  result.set_score("log_likelihood", best.log_likelihood);
  if (!search.covariance && result.embedding.columns > 1)
    result.notes.push_back(concat("By BIC, ", covariance_names()[static_cast<std::size_t>(best.covariance)],
                                  " covariances fit best."));
  if (!best.converged) result.notes.emplace_back("The mixture had not converged when it stopped.");
  if (best.collapsed)
    result.notes.emplace_back("A Gaussian rests on too few points to fix its shape. Ask for fewer groups.");
  note_shortfall(std::max<int>(search.range.low, static_cast<int>(best.means.rows)), result);
}

void add_refinement(const Graph& graph, Result& result, const Context& context) {
  Partition& groups = result.groups;
  const Partition before = groups;
  const std::vector<double> degrees = row_degrees(graph);
  std::vector<std::uint32_t> sizes = group_sizes(groups);
  std::vector<double> volumes(sizes.size()), ties(sizes.size());
  for (NodeId node = 0; node < groups.size(); ++node) volumes[groups[node]] += degrees[node];
  bool moved = graph.total_weight > 0;
  for (int sweep = 0; sweep < 20 && std::exchange(moved, false); ++sweep) {
    context.checkpoint();
    for (NodeId node = 0; node < groups.size(); ++node) {
      const GroupId own = groups[node];
      if (sizes[own] == 1) continue;
      volumes[own] -= degrees[node];
      graph.out.for_each(node, [&](NodeId other, double weight) { ties[groups[other]] += weight; });
      const auto gain = [&](GroupId group) {
        return ties[group] - degrees[node] * volumes[group] / (2 * graph.total_weight);
      };
      GroupId best = own;
      for (const NodeId other : graph.out.row(node)) {
        if (gain(groups[other]) > gain(best) + 1e-12 * degrees[node]) best = groups[other];
      }
      for (const NodeId other : graph.out.row(node)) ties[groups[other]] = 0;
      volumes[groups[node] = best] += degrees[node];
      --sizes[own];
      ++sizes[best];
      moved |= best != own;
    }
  }
  const auto changes = std::inner_product(groups.begin(), groups.end(), before.begin(), std::int64_t{0},
                                          std::plus(), std::not_equal_to());
  result.notes.push_back(concat("Refinement moved ", counted(changes, "node"), " to another group."));
}

void add_pair_plot(Result& result, std::string caption, std::span<const std::string> names) {
  Figure& figure = result.figures.emplace_back(pair_plot(result.embedding, names));
  figure.caption = std::move(caption);
  if (result.embedding.columns > figure.columns + 1)
    figure.caption +=
        concat(" It shows the first ", figure.columns + 1, " of ", result.embedding.columns, " dimensions.");
}

void lead_with_pair_plot(Result& result) {
  std::ranges::stable_partition(result.figures,
                                [](const Figure& figure) { return figure.id == "pair-plot"; });
}

}  // namespace mesoscope
