#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

/// The limits of docs/formats.md. They keep time and memory in proportion to the size of a file.
namespace mesoscope::io {

inline constexpr bool small_memory = sizeof(void*) == 4;  // WebAssembly has 4 GB in all.

inline constexpr std::uint64_t most_edges = small_memory ? 20'000'000 : 2'000'000'000;
inline constexpr std::size_t most_depth = 200;
inline constexpr std::size_t most_files = 10'000;
/// Nodes times attributes.
inline constexpr std::uint64_t most_attribute_cells = small_memory ? 100'000'000 : 1'000'000'000;

/// Of the nodes that a header declares by their number alone.
[[nodiscard]] constexpr std::uint64_t most_declared_nodes(std::uint64_t file_size) {
  return std::min<std::uint64_t>(2'000'000 + file_size, small_memory ? 20'000'000 : 1'000'000'000);
}

/// Real data shrinks five to fifty times.
[[nodiscard]] constexpr std::uint64_t most_unpacked_bytes(std::uint64_t packed_size) {
  return std::clamp<std::uint64_t>(300 * packed_size, 250'000'000,
                                   small_memory ? 1'000'000'000 : 16'000'000'000);
}

}  // namespace mesoscope::io
