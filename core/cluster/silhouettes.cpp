#include "cluster/silhouettes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "linalg/large_array.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

/// So many points are judged at once.
constexpr std::size_t abreast = 16;

/// From a row of squares for each of the judged points to a row of their distances for each other point.
MESOSCOPE_WIDE void interleave_roots(const float* __restrict squares, std::size_t count,
                                     float* __restrict out) {
  for (std::size_t first = 0; first < count; first += 8) {
    for (std::size_t lane = 0; lane < abreast; ++lane) {
      for (std::size_t point = first; point < first + 8; ++point)
        out[point * abreast + lane] = squares[lane * count + point];
    }
    for (std::size_t at = 0; at < 8 * abreast; ++at)
      out[first * abreast + at] = std::sqrt(out[first * abreast + at]);
  }
}

/// Each judged point's mean distance from its own group, itself included, and from the nearest other group.
MESOSCOPE_WIDE void average_distances(const float* distances, const NodeId* members,
                                      const std::uint32_t* offsets, std::size_t k, GroupId* own,
                                      float* insides, float* outsides) {
  std::fill_n(insides, abreast, 0);
  std::fill_n(outsides, abreast, INFINITY);
  for (std::size_t group = 0; group < k; ++group) {
    const std::uint32_t begin = offsets[group], end = offsets[group + 1];
    if (begin == end) continue;
    Floats sums[abreast / 8] = {};
    for (std::uint32_t at = begin; at < end; ++at) {
      for (std::size_t part = 0; part < abreast / 8; ++part)
        sums[part] += wide(distances + members[at] * abreast + 8 * part);
    }
    for (std::size_t at = 0; at < abreast; at += 8) {
      const Floats means = sums[at / 8] / static_cast<float>(end - begin);
      const Integers inside = wide(own + at) == static_cast<GroupId>(group);
      wide(insides + at) = inside ? means : wide(insides + at);
      wide(outsides + at) = (~inside & (means < wide(outsides + at))) ? means : wide(outsides + at);
    }
  }
}

}  // namespace

Silhouettes::Silhouettes(const TiledCloud& cloud, const Context& context)
    : row_step_(cloud.padded_count()), judged_(std::min(cloud.points.rows, 2500U)) {
  for (std::size_t index = 0; index < judged_.size(); ++index)
    judged_[index] = index * cloud.points.rows / judged_.size();
  distances_ = large_array<float>(padded(judged_.size(), abreast) * row_step_);
  parallel_blocks(context, judged_.size(), abreast, [&](std::size_t begin, std::size_t end) {
    std::vector<float> squares(abreast * row_step_);
    cloud.squared_distances(std::span(judged_).subspan(begin, end - begin), squares.data());
    interleave_roots(squares.data(), row_step_, &distances_[begin * row_step_]);
  });
}

double Silhouettes::mean(std::span<const GroupId> groups) const {
  const NodeLists members = group_members(groups);
  double total = 0;
  for (std::size_t first = 0; first < judged_.size(); first += abreast) {
    const std::size_t count = std::min(abreast, judged_.size() - first);
    std::array<GroupId, abreast> own{};
    for (std::size_t lane = 0; lane < count; ++lane) own[lane] = groups[judged_[first + lane]];
    std::array<float, abreast> insides, outsides;
    average_distances(&distances_[first * row_step_], members.nodes.data(), members.offsets.data(),
                      members.size(), own.data(), insides.data(), outsides.data());
    for (std::size_t lane = 0; lane < count; ++lane) {
      const auto size = static_cast<double>(members[own[lane]].size());
      if (size < 2 || !std::isfinite(outsides[lane])) continue;
      const double inside = insides[lane] * size / (size - 1), outside = outsides[lane];
      if (inside != outside) total += (outside - inside) / std::max(inside, outside);
    }
  }
  return total / static_cast<double>(judged_.size());
}

}  // namespace mesoscope
