#include "spectral/affinity.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "linalg/dense.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t scale_neighbour = 7;

std::vector<double> column_variances(Matrix& points) {
  const std::vector<double> means = centre_columns(points);
  std::vector<double> variances(points.columns);
  for (std::size_t at = 0; at < points.values.size(); ++at)
    variances[at % points.columns] += points.values[at] * points.values[at] / points.rows;
  // What rounding leaves of a constant column is no variance.
  for (std::size_t axis = 0; axis < means.size(); ++axis)
    variances[axis] *= variances[axis] > 1e-24 * means[axis] * means[axis];
  return variances;
}

struct Kernel {
  Metric metric;
  Matrix points;
  double weight = 1;
  std::vector<double> scales;  ///< Of each point, if the kernel is Gaussian.

  bool gaussian() const { return metric == Metric::l2 || metric == Metric::l1; }
  double similarity(NodeId a, NodeId b) const {
    const double gap = distance(metric, points.row(a), points.row(b));
    return gaussian() ? math::exp(-(gap / scales[a]) * (gap / scales[b])) : std::max(0.0, 1 - gap);
  }

  void set_scales(const Neighbourhoods& near, const AffinityOptions& options) {
    const bool local = options.width == KernelWidth::local && !options.sigma;
    for (const std::vector<Neighbour>& list : near) {
      const auto from =
          list.begin() +
          static_cast<std::ptrdiff_t>(
              std::max<std::size_t>(1, std::min(list.size(), local ? scale_neighbour : options.neighbours)) -
              1);
      const auto apart =
          std::find_if(from, list.end(), [](const Neighbour& other) { return other.distance > 0; });
      scales.push_back(apart == list.end() ? 0 : apart->distance);
    }
    std::vector<double> sorted = scales;
    std::erase(sorted, 0);
    std::ranges::sort(sorted);
    const double median = sorted.empty() ? 1 : sorted[sorted.size() / 2];
    for (double& scale : scales)
      scale = !local ? std::sqrt(2.0) * options.sigma.value_or(median) : scale > 0 ? scale : median;
  }
};

/// Takes the text up to the first of `stops` off the front, and returns it without the spaces around it.
std::string_view take_until(std::string_view& text, std::string_view stops) {
  std::string_view word = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(word.size());
  word.remove_prefix(std::min(word.size(), word.find_first_not_of(' ')));
  return word.substr(0, word.find_last_not_of(' ') + 1);
}

bool take(std::string_view& text, char sign) {
  const bool there = text.starts_with(sign);
  text.remove_prefix(there ? 1 : 0);
  return there;
}

std::vector<Kernel> parse_kernels(std::string_view text, const Dataset& data, bool standardise) {
  constexpr std::array names = {std::string_view("l2"), std::string_view("l1"), std::string_view("hamming"),
                                std::string_view("cosine")};
  const auto malformed = [] {
    return UsageError(
        "--kernels takes a sum of l2, l1, hamming and cosine, each with an optional weight above 0 and "
        "columns, such as 2*l2(a,b)+cosine.");
  };
  const Matrix columns = transposed(point_coordinates(data, standardise));
  std::vector<Kernel> kernels;
  do {
    std::string_view word = take_until(text, "*(+");
    std::optional<double> weight = 1;
    if (take(text, '*')) weight = parse_number(std::exchange(word, take_until(text, "(+")));
    const auto metric = std::ranges::find(names, word) - names.begin();
    if (!weight || !(*weight > 0 && *weight < 1e100) || metric == std::ssize(names)) throw malformed();
    std::vector<std::uint32_t> chosen;
    for (bool more = take(text, '('); more; more = take(text, ',')) {
      const std::string_view name = take_until(text, ",)");
      chosen.push_back(std::ranges::find(data.coordinate_names, name) - data.coordinate_names.begin());
      if (chosen.back() == columns.rows)
        throw DataError(concat("There is no column of numbers called \"", name, "\". There are ",
                               listed(data.coordinate_names), '.'));
    }
    if (!chosen.empty() && !(take(text, ')') && take_until(text, "+").empty())) throw malformed();
    kernels.push_back({static_cast<Metric>(metric),
                       transposed(chosen.empty() ? columns : select_rows(columns, chosen)), *weight});
  } while (take(text, '+'));
  return kernels;
}

}  // namespace

Graph affinity_graph(const Dataset& data, const AffinityOptions& options, const Context& context) {
  const NodeId size = data.node_count();
  std::vector<Kernel> kernels =
      options.kernels.empty()
          ? std::vector<Kernel>{{options.metric, point_coordinates(data, options.standardise)}}
          : parse_kernels(options.kernels, data, options.standardise);
  const std::size_t count = std::min<std::size_t>(options.neighbours, size - 1);
  if (static_cast<double>(count) * size > 3e7)
    throw DataError("So many neighbours for so many points would take too much memory. Lower --neighbours.");
  Neighbourhoods near;
  double total = 0, cost = 0;
  for (Kernel& kernel : kernels) {
    total += kernel.weight;
    cost += kernel.points.columns + 50;
    if (!kernel.gaussian() && kernels.size() > 1) continue;
    near = nearest_neighbours(kernel.points, kernel.metric,
                              std::min<std::size_t>(std::max(count, scale_neighbour), size - 1),
                              context.part(0, kernels.size() > 1 ? 0 : 1));
    if (kernel.gaussian()) kernel.set_scales(near, options);
  }
  const auto similarity = [&](NodeId a, NodeId b) {
    double sum = 0;
    for (const Kernel& kernel : kernels) sum += kernel.weight / total * kernel.similarity(a, b);
    return sum;
  };
  if (kernels.size() > 1)
    near = nearest_of_all_pairs(
        size, [&](NodeId a, NodeId b) { return -similarity(a, b); }, cost, count, context);
  for (std::vector<Neighbour>& list : near) {
    list.resize(count);
    std::ranges::sort(list, {}, &Neighbour::point);
  }
  EdgeList edges;
  for (NodeId point = 0; point < size; ++point) {
    context.checkpoint();
    for (const Neighbour& other : near[point]) {
      const bool returned = std::ranges::binary_search(near[other.point], point, {}, &Neighbour::point);
      if (returned ? other.point < point : options.mutual) continue;
      if (const double weight = similarity(point, other.point); weight > 1e-12)
        edges.add(point, other.point, weight);
    }
  }
  return make_graph(size, edges);
}

Matrix point_coordinates(const Dataset& data, bool standardise) {
  Matrix points = data.points;
  if (!standardise) return points;
  std::vector<double> factors = column_variances(points);
  for (double& factor : factors) factor = factor > 0 ? 1 / std::sqrt(factor) : 0;
  for (std::size_t at = 0; at < points.values.size(); ++at) points.values[at] *= factors[at % points.columns];
  return points;
}

std::optional<std::string> scale_warning(const Dataset& data) {
  Matrix points = data.points;
  const std::vector<double> variances = column_variances(points);
  const auto widest = std::ranges::max_element(variances);
  if (variances.size() < 2 || *widest <= 0.95 * std::accumulate(variances.begin(), variances.end(), 0.0))
    return std::nullopt;
  return concat("The column \"", data.coordinate_names[widest - variances.begin()],
                "\" varies so much more than the others that it decides nearly everything. If the units "
                "differ, use --standardise.");
}

bool has_unlike_units(const Dataset& data) {
  Matrix points = data.points;
  std::vector<double> variances = column_variances(points);
  std::erase(variances, 0);
  std::ranges::sort(variances);
  return !variances.empty() && variances.back() > 100 * variances[(variances.size() - 1) / 2];
}

std::string needs_sound_coordinates(const Dataset& data) {
  if (data.kind != DataKind::points) return "";
  if (data.points.columns == 0) return "The table has no column of numbers.";
  return std::ranges::all_of(data.points.values, [](double value) { return std::abs(value) < 1e100; })
             ? ""
             : "Some coordinates are missing, or too large to compute with.";
}

}  // namespace mesoscope
