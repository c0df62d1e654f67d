#include "base/context.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

#include "base/error.hpp"

namespace mesoscope {

Context Context::fork(std::uint64_t stream) const {
  Context child = *this;
  child.seed = derive_seed(seed, ~stream);
  child.steps = nullptr;
  return child;
}

Context Context::part(double from, double to) const {
  Context child = *this;
  child.progress_from = progress_from + from * (progress_to - progress_from);
  child.progress_to = progress_from + to * (progress_to - progress_from);
  return child;
}

void Context::checkpoint() const {
  if (monitor != nullptr && monitor->cancelled.load(std::memory_order_relaxed)) throw Cancelled();
}

void Context::progress(double fraction, std::string_view stage) const {
  checkpoint();
  if (monitor == nullptr || !monitor->on_progress) return;
  using namespace std::chrono;
  const std::int64_t now = duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
  std::int64_t due = monitor->next_report;
  // Pushing the time out of reach keeps other threads away while this one reports.
  if (now < due ||
      !monitor->next_report.compare_exchange_strong(due, std::numeric_limits<std::int64_t>::max()))
    return;
  monitor->on_progress(progress_from + std::clamp(fraction, 0.0, 1.0) * (progress_to - progress_from), stage);
  monitor->next_report = now + 50;
}

}  // namespace mesoscope
