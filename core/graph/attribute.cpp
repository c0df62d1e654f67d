#include "graph/attribute.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mesoscope {

Attribute make_attribute(std::string name, const Names& values, Partition codes) {
  std::vector<std::uint32_t> uses = group_sizes(codes);
  uses.resize(values.size());
  std::vector<std::pair<double, std::uint32_t>> numbers;
  bool numeric = true;
  for (std::uint32_t value = 0; value < values.size() && numeric; ++value) {
    if (uses[value] == 0) continue;
    const std::optional<double> number = parse_number(values[value]);
    numeric = number.has_value();
    numbers.emplace_back(number.value_or(0), value);
  }
  if (!numeric) numbers.clear();
  std::sort(numbers.begin(), numbers.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : values[a.second] < values[b.second];
  });
  std::vector<std::uint32_t> order = numeric ? std::vector<std::uint32_t>() : natural_order(values);
  std::erase_if(order, [&](std::uint32_t value) { return uses[value] == 0; });

  Attribute attribute{.name = std::move(name), .codes = std::move(codes)};
  for (const auto& [number, value] : numbers) {
    attribute.numbers.push_back(number);
    order.push_back(value);
  }
  std::vector<GroupId> rank(values.size());
  for (const std::uint32_t value : order) {
    rank[value] = static_cast<GroupId>(attribute.values.size());
    attribute.values.push_back(values[value]);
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
