#pragma once

#include <functional>
#include <string>
#include <vector>

#include "catalogue/project.hpp"

/// `mesoscope-bench PROBE [FILE]... [name=value]...` times one piece of the core with its data already
/// in memory, and prints JSON. The Python drivers beside it run the peers and work out the ratios.
namespace mesoscope::bench {

struct Arguments {
  std::vector<std::string> files;
  Settings settings;  ///< As text.

  /// The files under the reading settings, which are taken out of `settings`; `nodes=` names a node table.
  [[nodiscard]] Project open();
  [[nodiscard]] Dataset read() { return open().data; }
  /// Takes a setting out of `settings`.
  [[nodiscard]] std::string take(std::string_view name);
  [[nodiscard]] double take_number(std::string_view name, double fallback);
};

/// The median processor time of this thread over `repeats` calls, in seconds. Unlike the time on the
/// clock, it hardly changes when the machine has other work.
[[nodiscard]] double processor_seconds(int repeats, const std::function<void()>& work);

/// A source file adds a probe by defining a constant of this type.
struct Probe {
  Probe(const char* name, std::vector<Score> (*measure)(Arguments&));
};

}  // namespace mesoscope::bench
