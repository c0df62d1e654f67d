#include "graph/dataset.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope {

const Attribute* Dataset::find_attribute(std::string_view attribute_name) const {
  const auto found = std::ranges::find(attributes, attribute_name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

const Attribute& Dataset::attribute(std::string_view attribute_name) const {
  if (const Attribute* found = find_attribute(attribute_name)) return *found;
  std::vector<std::string> names(attributes.size());
  std::ranges::transform(attributes, names.begin(),
                         [](const Attribute& other) { return concat('"', other.name, '"'); });
  throw DataError(
      concat("The nodes have no column called \"", attribute_name, "\". ",
             names.empty() ? "Add a node table that has it." : concat("They have ", listed(names), '.')));
}

std::string_view Dataset::label(NodeId node) const {
  const Attribute* labels = find_attribute("label");
  return labels != nullptr && labels->codes[node] != no_group ? labels->text(node) : node_ids[node];
}

Dataset make_dataset(Graph graph) {
  Dataset data{.graph = std::move(graph)};
  for (NodeId node = 0; node < data.graph.node_count(); ++node)
    data.node_ids.push_back(std::to_string(node + 1));
  return data;
}

}  // namespace mesoscope
