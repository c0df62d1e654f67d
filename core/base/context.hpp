#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "base/matrix.hpp"
#include "base/random.hpp"

namespace mesoscope {

inline constexpr std::uint64_t default_seed = 1;

/// One state of a running algorithm, for lessons that step through it.
struct Step {
  std::string caption;               ///< What has just happened, in a sentence.
  std::vector<std::int32_t> groups;  ///< Of each node, in the algorithm's own running numbering.
  double value = 0;                  ///< The quantity that the algorithm is improving.
  Matrix centres;                    ///< k-means and mixtures: one row a group.
  Matrix covariances;                ///< Mixtures: one flattened matrix a row.
  MESOSCOPE_FIELDS(caption, groups, value, centres, covariances)
};

/// A front end's side of a running job.
struct Monitor {
  std::atomic<bool> cancelled = false;
  /// Called from one thread at a time, at most about twenty times a second.
  std::function<void(double fraction, std::string_view stage)> on_progress;
  std::atomic<std::int64_t> next_report = 0;  ///< In milliseconds of the steady clock.
};

/// What every long computation is given: its seed, its threads, and where to report. Cheap to copy.
struct Context {
  std::uint64_t seed = default_seed;
  int threads = 1;
  Monitor* monitor = nullptr;
  std::vector<Step>* steps = nullptr;  ///< If set, algorithms that can be stepped record here.
  double progress_from = 0;
  double progress_to = 1;

  [[nodiscard]] Random random(std::uint64_t stream = 0) const { return Random(derive_seed(seed, stream)); }
  /// For a sub-task with random numbers of its own, such as one of several starts. It records no steps.
  [[nodiscard]] Context fork(std::uint64_t stream) const;
  /// For a stage whose progress from 0 to 1 fills this share of ours.
  [[nodiscard]] Context part(double from, double to) const;

  /// Call this or `progress` at least every 50 ms of work. @throws Cancelled
  void checkpoint() const;
  /// @throws Cancelled
  void progress(double fraction, std::string_view stage) const;
};

}  // namespace mesoscope
