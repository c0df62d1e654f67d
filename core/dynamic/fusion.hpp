#pragma once

#include "dynamic/report.hpp"
#include "dynamic/subspaces.hpp"

namespace mesoscope::dynamic {

struct FusionOptions {
  std::optional<int> k;
  int span = 3;
  int max_k = usual_most_groups;
  TimeOptions time;
};

/// The `count` directions that lie best in all the bases: the top eigenvectors of the sum of their
/// projectors. Signs and rotations within a basis, which are arbitrary, change nothing.
[[nodiscard]] Matrix fuse_bases(std::span<const Matrix> bases, std::uint32_t count);

/// Our reading of Huang, Zhao, Zhang and Yi, doi:10.1063/1.5086769, whose rule of fusion we have not seen:
/// k-means on the fused eigenvectors of each snapshot and those just before it.
[[nodiscard]] Result spectral_fusion(const Dataset& data, const FusionOptions& options = {},
                                     const Context& context = {});

}  // namespace mesoscope::dynamic
