#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "cluster/cloud.hpp"

namespace mesoscope {

/// Mean silhouettes (Rousseeuw, doi:10.1016/0377-0427(87)90125-7) of any number of partitions of the same
/// points. It keeps their distances, so it is for a few thousand points at most. Past 2,500 the mean is over
/// that many, each of which is still set against all the others.
class Silhouettes {
 public:
  explicit Silhouettes(const TiledCloud& cloud, const Context& context = {});
  [[nodiscard]] double mean(std::span<const GroupId> groups) const;

 private:
  std::size_t row_step_;
  std::vector<std::uint32_t> judged_;
  std::unique_ptr<float[]> distances_;
};

}  // namespace mesoscope
