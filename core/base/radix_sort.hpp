#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace mesoscope {

/// A stable sort by the upper 32 bits, in linear time. `spare` is working room, which a caller may keep.
inline void sort_by_upper_half(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& spare) {
  spare.resize(keys.size());
  for (int shift = 32; shift < 64; shift += 8) {
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t key : keys) ++starts[key >> shift & 255];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t key : keys) spare[starts[key >> shift & 255]++] = key;
    keys.swap(spare);
  }
}

}  // namespace mesoscope
