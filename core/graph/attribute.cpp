#include "graph/attribute.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mesoscope {

Attribute make_attribute(std::string name, const Names& values, Partition codes) {
  const std::vector<std::uint32_t> uses = group_sizes(codes);
  std::vector<std::uint32_t> order = natural_order(values);
  std::erase_if(order, [&](std::uint32_t value) { return value >= uses.size() || uses[value] == 0; });

  std::vector<double> numbers(values.size());
  const bool numeric = std::ranges::all_of(order, [&](std::uint32_t value) {
    const std::optional<double> number = parse_number(values[value]);
    numbers[value] = number.value_or(0);
    return number.has_value();
  });
  if (numeric) std::ranges::stable_sort(order, {}, [&](std::uint32_t value) { return numbers[value]; });

  Attribute attribute{.name = std::move(name), .codes = std::move(codes)};
  std::vector<GroupId> rank(values.size());
  for (const std::uint32_t value : order) {
    rank[value] = static_cast<GroupId>(attribute.values.size());
    attribute.values.push_back(values[value]);
    if (numeric) attribute.numbers.push_back(numbers[value]);
  }
  for (GroupId& code : attribute.codes) {
    if (code != no_group) code = rank[code];
  }
  return attribute;
}

Attribute make_attribute(std::string name, Partition groups) {
  Names values;
  for (GroupId group = 0, count = group_count(groups); group < count; ++group)
    values.push_back(std::to_string(group));
  return make_attribute(std::move(name), values, std::move(groups));
}

}  // namespace mesoscope
