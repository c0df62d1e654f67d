#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/names.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

/// A column of facts about the nodes. Every value is kept as typed; numbers are kept as well.
struct Attribute {
  std::string name;
  Names values;                 ///< The distinct values: ascending if numbers, else in natural order.
  std::vector<double> numbers;  ///< Of each distinct value, if all of them are numbers.
  Partition codes;              ///< Each node's index into `values`, or `no_group` if it has none.
  MESOSCOPE_FIELDS(name, values, numbers, codes)

  bool numeric() const { return !numbers.empty(); }
  std::string_view text(NodeId node) const {
    return codes[node] == no_group ? std::string_view() : values[codes[node]];
  }
  std::optional<double> number(NodeId node) const {
    return numeric() && codes[node] != no_group ? std::optional(numbers[codes[node]]) : std::nullopt;
  }
};

/// From codes into distinct `values` in any order. Values that no node has are dropped.
[[nodiscard]] Attribute make_attribute(std::string name, const Names& values, Partition codes);
/// Group numbers as an attribute, such as a generator's planted truth.
[[nodiscard]] Attribute make_attribute(std::string name, Partition groups);

}  // namespace mesoscope
