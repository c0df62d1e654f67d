#include "spectral/figures.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "figure/charts.hpp"

namespace mesoscope {
namespace {

const Axis count_axis{.label = "Number of groups", .scale = Scale::whole};

std::string sample_remark(std::uint32_t sample_size, std::size_t point_count) {
  return sample_size < point_count
             ? concat(" It was measured on a random sample of ", grouped_number(sample_size), '.')
             : "";
}

}  // namespace

const std::vector<std::string>& covariance_names() {
  static const std::vector<std::string> names = {"spherical", "diagonal", "tied", "full"};
  return names;
}

Panel ranked_panel(std::vector<double> values, std::string label) {
  std::vector<double> ranks(values.size());
  std::iota(ranks.begin(), ranks.end(), 1);
  return curve_panel({.label = "Rank", .scale = Scale::whole}, {.label = std::move(label)}, std::move(ranks),
                     std::move(values));
}

Figure silhouette_figure(const SilhouetteScan& scan, std::size_t point_count) {
  Panel panel = curve_panel(count_axis, {.label = "Mean silhouette"}, scan.counts, scan.means);
  panel.series.push_back(marker(scan.best, "Chosen"));
  return {.id = "silhouette",
          .title = "Silhouette by number of groups",
          .caption =
              "The silhouette nears 1 when every point is far closer to its own group than to the next. " +
              std::string(scan.counts[std::ranges::max_element(scan.means) - scan.means.begin()] == scan.best
                              ? "The highest is chosen."
                              : "The highest that the eigenvalues support is chosen.") +
              sample_remark(scan.sample_size, point_count),
          .panels = {std::move(panel)},
          .control = "k"};
}

Figure bic_figure(const MixtureScan& scan, std::size_t point_count) {
  Panel panel{.x = count_axis, .y = {.label = "BIC"}};
  for (std::int32_t type = 0; type < std::ssize(covariance_names()); ++type) {
    Series curve{.mark = Mark::points, .colour = type};
    for (const MixtureScan::Trial& trial : scan.trials) {
      if (trial.covariance != static_cast<Covariance>(type)) continue;
      curve.x.push_back(trial.k);
      curve.y.push_back(trial.bic);
    }
    if (curve.x.empty()) continue;
    panel.series.push_back({.mark = Mark::line,
                            .name = title_from_name(covariance_names()[type]),
                            .colour = type,
                            .x = curve.x,
                            .y = curve.y});
    panel.series.push_back(std::move(curve));
  }
  panel.series.push_back(marker(scan.best.means.rows, "Chosen"));
  return {
      .id = "bic",
      .title = "BIC by number of groups",
      .caption =
          "The Bayesian information criterion weighs each mixture's fit against its number of parameters. " +
          std::string(std::cmp_equal(std::ranges::min(scan.trials, {}, &MixtureScan::Trial::bic).k,
                                     scan.best.means.rows)
                          ? "The lowest is chosen."
                          : "The lowest is passed over: its groups overlap, and the eigenvalues do not "
                            "support so many.") +
          sample_remark(scan.sample_size, point_count),
      .panels = {std::move(panel)},
      .control = "k"};
}

void add_ellipses(const Mixture& mixture, Figure& pair_plot) {
  const std::vector<std::uint32_t> sizes = group_sizes(mixture.groups);
  if (mixture.means.columns < 2 || sizes.size() > 40) return;
  for (std::size_t y = 1; y <= pair_plot.columns; ++y) {
    for (std::size_t x = 0; x < y; ++x) {
      for (GroupId group = 0; group < std::ssize(sizes); ++group) {
        if (sizes[group] > 0)
          pair_plot.panels[(y - 1) * pair_plot.columns + x].series.push_back(
              ellipse(mixture.means.row(group), mixture.covariances.row(group), x, y, group));
      }
    }
  }
  pair_plot.caption += " Each ellipse reaches two standard deviations from the mean of a Gaussian.";
}

}  // namespace mesoscope
