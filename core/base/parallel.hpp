#pragma once

#include <cstddef>
#include <functional>

#include "base/context.hpp"

namespace mesoscope {

[[nodiscard]] int available_threads();

/// Calls `task(0)` .. `task(count - 1)` on up to `context.threads` threads, and returns when all are
/// done. Calls inside a task run on the task's thread. If tasks throw, the lowest index's exception
/// is rethrown. For an answer that does not depend on the threads, let each task write its own slot
/// and draw from `context.fork(index)`, then combine the slots in order.
void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& task);

/// `parallel_for` over runs of `block` items. The runs are the same at any thread count.
void parallel_blocks(const Context& context, std::size_t count, std::size_t block,
                     const std::function<void(std::size_t begin, std::size_t end)>& task);

}  // namespace mesoscope
