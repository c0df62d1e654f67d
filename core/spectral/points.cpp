#include "spectral/points.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/dense.hpp"
#include "spectral/affinity.hpp"
#include "spectral/grouping.hpp"
#include "spectral/laplacian.hpp"

namespace mesoscope {
namespace {

CountRange range_of(const CountOptions& options) {
  return {options.k.value_or(1), options.k.value_or(options.max_k.value_or(20))};
}

/// A Gaussian can shrink without end onto a value that many points share, as in a column of counts that are
/// mostly 0. Such a column is blurred by the size of its steps.
std::vector<double> column_blurs(const Matrix& points) {
  Matrix columns = transposed(points);
  std::vector<double> blurs;
  for (std::size_t axis = 0; axis < columns.rows; ++axis) {
    const std::span<double> values = columns.row(axis);
    std::ranges::sort(values);
    double step = INFINITY;
    std::size_t run = 1, longest = 1;
    for (std::size_t at = 1; at < values.size(); ++at) {
      if (values[at] > values[at - 1]) step = std::min(step, values[at] - values[at - 1]);
      longest = std::max(longest, run = values[at] > values[at - 1] ? 1 : run + 1);
    }
    blurs.push_back(longest > 1 && 4 * longest > values.size() && longest < values.size() ? step * step / 4
                                                                                          : 0);
  }
  return blurs;
}

Result begin(const Dataset& data, const PointOptions& options) {
  Result result{.embedding = point_coordinates(data, options.standardise)};
  add_pair_plot(result,
                options.standardise ? "The points, with each column standardised."
                                    : "The points, by each pair of columns.",
                data.coordinate_names);
  return result;
}

Table centre_table(const Dataset& data, const Partition& groups) {
  const std::vector<std::uint32_t> sizes = group_sizes(groups);
  Table table{"centres",
              "The mean of each group",
              {{.name = "group", .numbers = std::vector<double>(sizes.size())},
               {.name = "points", .numbers = {sizes.begin(), sizes.end()}}}};
  std::iota(table.columns[0].numbers.begin(), table.columns[0].numbers.end(), 0);
  for (const std::string& name : data.coordinate_names)
    table.columns.push_back({.name = name, .numbers = std::vector<double>(sizes.size())});
  for (NodeId point = 0; point < groups.size(); ++point) {
    for (std::size_t axis = 0; axis < data.points.columns; ++axis)
      table.columns[axis + 2].numbers[groups[point]] += data.points(point, axis) / sizes[groups[point]];
  }
  return table;
}

Result finish(const Dataset& data, const PointOptions& options, std::string_view criterion, Result result) {
  renumber_groups(result);
  result.tables.push_back(centre_table(data, result.groups));
  result.verdict = count_verdict(result, "the points", options.count.k ? "" : criterion);
  if (!options.count.k && group_count(result.groups) == range_of(options.count).high)
    result.notes.emplace_back("That is the most groups that were tried. Raise --max-k to try more.");
  return result;
}

}  // namespace

Result kmeans_groups(const Dataset& data, const PointOptions& options, const Context& context) {
  Result result = begin(data, options);
  if (const auto warning = options.standardise ? std::nullopt : scale_warning(data))
    result.notes.push_back(*warning);
  group_by_kmeans(range_of(options.count), options.count.starts, result, context);
  return finish(data, options, "silhouette", std::move(result));
}

Result mixture_groups(const Dataset& data, const PointOptions& options, const Context& context) {
  Result result = begin(data, options);
  group_by_mixture({range_of(options.count),
                    options.covariance,
                    options.count.starts,
                    {.blurs = column_blurs(result.embedding)}},
                   result, context);
  return finish(data, options, "BIC", std::move(result));
}

PointMethod choose_point_method(const Dataset& data, const Context& context) {
  const bool standardise = has_unlike_units(data);
  if (data.points.columns > 12) return {"spectral", standardise};
  std::vector<NodeId> rows = context.random().permutation(data.node_count());
  rows.resize(std::min<std::size_t>(rows.size(), 1500));
  Dataset sample = make_dataset(make_graph(rows.size(), {}));
  sample.kind = DataKind::points;
  sample.points = select_rows(point_coordinates(data, standardise), rows);
  sample.coordinate_names = data.coordinate_names;
  const Result shapes = spectral_groups(sample, {}, context.part(0, 0.3));
  if (shapes.score("clear_gap") == 0) return {"gmm", standardise};
  const GroupId clouds = group_count(mixture_groups(sample, {}, context.part(0.3, 1)).groups);
  return {clouds > 2 * group_count(shapes.groups) ? "spectral" : "gmm", standardise};
}

}  // namespace mesoscope
