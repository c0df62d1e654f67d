#include "generate/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "generate/generator.hpp"

namespace mesoscope {
namespace {

/// Calls `place(group, share, row)` for each point, where `share` runs evenly from 0 to 1 in each group.
Dataset draw_points(int count, int groups, int dimensions, const Context& context, const auto& place) {
  if (groups > count)
    throw UsageError(concat("There cannot be ", groups, " groups among ", counted(count, "point"), '.'));
  check_generated_size(static_cast<double>(count) * dimensions, "coordinates");
  Dataset data = make_dataset(make_graph(count, {}));
  data.kind = DataKind::points;
  data.points = Matrix(count, dimensions);
  for (int axis = 1; axis <= dimensions; ++axis) data.coordinate_names.push_back(concat('x', axis));
  Partition truth;
  for (GroupId group = 0; group < groups; ++group) {
    context.progress(static_cast<double>(group) / groups, "Drawing points");
    const int size = (count + groups - 1 - group) / groups;
    for (int rank = 0; rank < size; ++rank) {
      context.checkpoint();
      place(group, (rank + 0.5) / size, data.points.row(truth.size()));
      truth.push_back(group);
    }
  }
  data.attributes.push_back(make_attribute("group", std::move(truth)));
  return data;
}

Dataset draw_curves(const CurveOptions& options, const Context& context, const auto& curve) {
  Random random = context.random();
  return draw_points(options.points, 2, 2, context, [&](GroupId group, double share, std::span<double> row) {
    const math::Direction at = curve(group, share);
    row[0] = at.x + options.noise * random.normal();
    row[1] = at.y + options.noise * random.normal();
  });
}

/// Uniform in a box, which grows whenever a draw falls too near an earlier centre.
Matrix draw_centres(int count, int dimensions, Random& random) {
  constexpr double least_gap = 6;
  Matrix centres(count, dimensions);
  double reach = least_gap / std::sqrt(dimensions);
  for (int placed = 0; placed < count;) {
    for (double& value : centres.row(placed)) value = random.uniform(-reach, reach);
    bool clear = true;
    for (int other = 0; other < placed && clear; ++other) {
      double squares = 0;
      for (int axis = 0; axis < dimensions; ++axis)
        squares +=
            (centres(placed, axis) - centres(other, axis)) * (centres(placed, axis) - centres(other, axis));
      clear = squares >= least_gap * least_gap;
    }
    if (clear) ++placed;
    if (!clear) reach *= 1 + 0.05 / placed;
  }
  return centres;
}

}  // namespace

Dataset moon_points(const CurveOptions& options, const Context& context) {
  return draw_curves(options, context, [](GroupId group, double share) {
    const math::Direction at = math::direction(share / 2);
    return group == 0 ? at : math::Direction{1 - at.x, 0.5 - at.y};
  });
}

Dataset circle_points(const CircleOptions& options, const Context& context) {
  return draw_curves(options.curve, context, [&](GroupId group, double share) {
    const math::Direction at = math::direction(share);
    return group == 0 ? at : math::Direction{options.ratio * at.x, options.ratio * at.y};
  });
}

Dataset blob_points(const BlobOptions& options, const Context& context) {
  Random random = context.random();
  const Matrix centres = draw_centres(options.k, options.dimensions, random);
  Matrix long_axes(options.k, options.dimensions);
  for (double& value : long_axes.values) value = random.normal();
  return draw_points(options.points, options.k, options.dimensions, context,
                     [&](GroupId group, double, std::span<double> row) {
                       const std::span<const double> axis = long_axes.row(group);
                       for (double& value : row) value = options.spread * random.normal();
                       const double along =
                           (options.stretch - 1) *
                           std::inner_product(row.begin(), row.end(), axis.begin(), 0.0) /
                           std::inner_product(axis.begin(), axis.end(), axis.begin(), 1e-300);
                       for (std::size_t at = 0; at < row.size(); ++at)
                         row[at] += centres(group, at) + along * axis[at];
                     });
}

}  // namespace mesoscope
