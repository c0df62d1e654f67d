#include "blockmodel/tags.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr std::size_t most_numbers = 20;
constexpr std::size_t number_bins = 10;

bool lists_tags(const Attribute& attribute) {
  return attribute.name == "tags" || attribute.name == "Tags" || attribute.name == "keywords" ||
         attribute.name == "Keywords";
}

/// A column of names has a different text for each node, and none of them is a list.
bool may_hold_tags(const Attribute& attribute) {
  return attribute.name != "label" && !attribute.values.empty() &&
         (attribute.numeric() || attribute.values.size() < attribute.codes.size() || lists_tags(attribute) ||
          attribute.values.characters.find_first_of(";|") != std::string::npos);
}

std::vector<const Attribute*> chosen_columns(const Dataset& data, const std::string& columns) {
  if (const Attribute* whole = data.find_attribute(columns)) return {whole};
  std::vector<const Attribute*> chosen;
  for (const std::string_view name : split(columns, ",")) {
    if (std::ranges::count(chosen, &data.attribute(name)) == 0) chosen.push_back(&data.attribute(name));
  }
  if (!chosen.empty()) return chosen;
  for (const Attribute& attribute : data.attributes) {
    if (lists_tags(attribute)) return {&attribute};
    if (may_hold_tags(attribute)) chosen.push_back(&attribute);
  }
  return chosen;
}

/// For each distinct number, the range that it lies in. The ranges hold about as many nodes each.
std::vector<std::string> ranges_of(const Attribute& attribute) {
  const std::vector<std::uint32_t> uses = group_sizes(attribute.codes);
  const std::size_t least =
      (attribute.codes.size() - std::ranges::count(attribute.codes, no_group)) / number_bins;
  std::vector<std::string> ranges;
  for (std::size_t last = 0, nodes = 0; last < uses.size(); ++last) {
    nodes += uses[last];
    if (nodes < least && last + 1 < uses.size()) continue;
    ranges.resize(last + 1, concat(attribute.values[ranges.size()], " to ", attribute.values[last]));
    nodes = 0;
  }
  return ranges;
}

}  // namespace

Tags read_tags(const Dataset& data, const std::string& columns, const std::string& separators) {
  const std::vector<const Attribute*> chosen = chosen_columns(data, columns);
  Tags tags;
  for (const Attribute* attribute : chosen) {
    tags.columns.push_back(attribute->name);
    std::vector<std::string> ranges;
    if (attribute->numbers.size() > most_numbers) {
      ranges = ranges_of(*attribute);
      tags.notes.push_back(concat("The numbers in \"", attribute->name, "\" were cut into ranges."));
    }
    NameIndex index;
    const NodeId first = data.node_count() + tags.names.size();
    for (NodeId node = 0; node < data.node_count(); ++node) {
      if (attribute->codes[node] == no_group) continue;
      std::vector<NodeId> own;
      if (!ranges.empty()) own = {index.intern(ranges[attribute->codes[node]])};
      for (const std::string_view name : split(ranges.empty() ? attribute->text(node) : "", separators))
        own.push_back(index.intern(name));
      std::ranges::sort(own);
      own.erase(std::ranges::unique(own).begin(), own.end());
      for (const NodeId tag : own) tags.edges.add(node, first + tag);
    }
    for (NodeId tag = 0; tag < index.names().size(); ++tag)
      tags.names.push_back(concat(chosen.size() > 1 ? attribute->name + ": " : "", index.names()[tag]));
  }
  if (tags.names.empty())
    throw DataError("No node has a tag. Name a column of the node table that has some.");
  tags.notes.insert(tags.notes.begin(), concat("The tags are the values of ", listed(tags.columns), '.'));
  return tags;
}

std::string needs_tags(const Dataset& data) {
  return std::ranges::any_of(data.attributes, may_hold_tags)
             ? ""
             : "It needs a table of the nodes with a column of tags or categories.";
}

}  // namespace mesoscope::blockmodel
