#include <cmath>

#include "cluster/kmeans.hpp"
#include "linalg/eigensolver.hpp"
#include "linalg/kernels.hpp"
#include "probe.hpp"

namespace mesoscope::bench {
namespace {

// eigenpairs FILE [count=] [tolerance=] [repeats=]: those of the adjacency matrix that are largest in
// magnitude, with the worst residual, which is measured afresh.
const Probe eigenpairs_probe("eigenpairs", [](Arguments& arguments) {
  const Dataset data = arguments.read();
  const EigenOptions options{.count = static_cast<std::uint32_t>(arguments.take_number("count", 16)),
                             .order = EigenOrder::magnitude,
                             .tolerance = arguments.take_number("tolerance", 1e-6)};
  EigenPairs pairs;
  const double seconds = processor_seconds(static_cast<int>(arguments.take_number("repeats", 1)), [&] {
    pairs = leading_eigenpairs(sparse_operator({data.graph.out}), options);
  });
  const Operator matrix = sparse_operator({data.graph.out});
  std::vector<double> rest(matrix.size);
  double residual = 0;
  for (std::size_t index = 0; index < pairs.values.size(); ++index) {
    matrix.apply(pairs.vectors.row(index), rest);
    add_multiple(rest.data(), -pairs.values[index], pairs.vectors.row(index).data(), rest.size());
    residual = std::max(
        residual, std::sqrt(dot(rest.data(), rest.data(), rest.size())) / std::abs(pairs.values[index]));
  }
  return std::vector<Score>{{"seconds", seconds},
                            {"residual", residual},
                            {"last", std::abs(pairs.values.back())},
                            {"products", static_cast<double>(pairs.products)}};
});

// kmeans FILE k= starts= [repeats=]: k-means alone on a table of points.
const Probe kmeans_probe("kmeans", [](Arguments& arguments) {
  const Dataset data = arguments.read();
  const KMeansOptions options{.k = static_cast<int>(arguments.take_number("k", 2)),
                              .starts = static_cast<int>(arguments.take_number("starts", 1))};
  double inertia = 0;
  const double seconds = processor_seconds(static_cast<int>(arguments.take_number("repeats", 1)),
                                           [&] { inertia = kmeans(data.points, options).inertia; });
  return std::vector<Score>{{"seconds", seconds}, {"inertia", inertia}};
});

}  // namespace
}  // namespace mesoscope::bench
