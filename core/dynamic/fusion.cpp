#include "dynamic/fusion.hpp"

#include <algorithm>

namespace mesoscope::dynamic {

Matrix fuse_bases(std::span<const Matrix> bases, std::uint32_t count) {
  if (bases.size() == 1) return bases[0];
  Matrix stacked(0, bases[0].columns);
  for (const Matrix& basis : bases) {
    stacked.values.insert(stacked.values.end(), basis.values.begin(), basis.values.end());
    stacked.rows += basis.rows;
  }
  Matrix fused = transposed(thin_svd(transposed(stacked)).left);
  fused.rows = std::min(fused.rows, count);
  fused.values.resize(std::size_t{fused.rows} * fused.columns);
  fused.values.shrink_to_fit();
  return fused;
}

Result spectral_fusion(const Dataset& data, const FusionOptions& options, const Context& context) {
  const Timeline timeline = make_timeline(data, options.time.windows, damped_weights, context);
  check_basis_size(timeline, 2 * options.k.value_or(options.max_k));
  const std::vector<int> counts = group_counts(timeline, options.k, options.max_k, context.part(0, 0.4));
  std::vector<Matrix> bases(timeline.size());
  for_each_step(timeline, context.part(0.4, 0.7), [&](std::size_t step, const Context& own) {
    bases[step] = leading_basis(normalised_adjacency(timeline[step].graph), counts[step], own);
  });
  std::vector<Matrix> fused(timeline.size());
  for_each_step(timeline, context.part(0.7, 0.8), [&](std::size_t step, const Context& own) {
    own.progress(0, "Fusing eigenvectors");
    const std::size_t length = std::min<std::size_t>(options.span, step + 1);
    fused[step] = fuse_bases(std::span(bases).subspan(step + 1 - length, length), counts[step]);
  });
  Result result = report(data, timeline, cluster_bases(timeline, fused, context.part(0.8, 1)), options.time);
  note_group_counts(result, counts, options.k, options.max_k);
  return result;
}

}  // namespace mesoscope::dynamic
