#pragma once

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace mesoscope {

/// Memory that is left unwritten, so that what is never reached costs nothing.
template <class Number>
[[nodiscard]] std::unique_ptr<Number[]> large_array(std::size_t size) {
  auto array = std::make_unique_for_overwrite<Number[]>(size);
#ifdef __linux__
  // With pages of the usual size, the faults at first touch are a sixth of the eigensolver's time.
  constexpr std::size_t huge_page = 1 << 21;
  void* begin = array.get();
  if (std::size_t bytes = size * sizeof(Number); std::align(huge_page, huge_page, begin, bytes) != nullptr)
    madvise(begin, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
  return array;
}

}  // namespace mesoscope
