#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "method/parameter.hpp"

namespace mesoscope {

/// Comparisons that must all hold, written like "modularity > 0.3 and groups = 2".
struct Condition {
  struct Test {
    std::string left, relation, right;
  };
  std::vector<Test> tests;

  /// The left side of a test names a fact; the right side is a fact, a number or a word. A test of a
  /// fact that is missing fails.
  [[nodiscard]] bool holds(const Settings& facts) const;
};

/// "always" has no tests. @throws UsageError
[[nodiscard]] Condition parse_condition(std::string_view text);
/// From a condition whose tests are all of the form "name = value". @throws UsageError
[[nodiscard]] Settings parse_assignments(std::string_view text);

/// Cut at each `separator`, with the spaces around each part taken off.
[[nodiscard]] std::vector<std::string> split_trimmed(std::string_view text, std::string_view separator);

}  // namespace mesoscope
