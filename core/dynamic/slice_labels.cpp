#include "dynamic/slice_labels.hpp"

#include <algorithm>

namespace mesoscope::dynamic {

const SlicedAttribute* find_changing(const Dataset& data, std::string_view name) {
  const auto found = std::ranges::find_if(
      data.sliced_attributes, [&](const SlicedAttribute& sliced) { return sliced.labels.name == name; });
  return found == data.sliced_attributes.end() ? nullptr : &*found;
}

std::vector<Partition> labels_by_slice(const Dataset& data, std::string_view name,
                                       std::span<const Slice> slices) {
  const SlicedAttribute* rows = find_changing(data, name);
  if (rows == nullptr) return {slices.size(), data.attribute(name).codes};
  std::vector<Partition> labels;
  Partition current(data.node_count(), no_group);
  std::size_t row = 0;
  for (const Slice& slice : slices) {
    const bool by_layer = slice.layer != no_group && !rows->layers.empty();
    if (by_layer) std::ranges::fill(current, no_group), row = 0;
    for (;
         row < rows->nodes.size() && (rows->times.empty() || !slice.until || rows->times[row] < *slice.until);
         ++row) {
      if (!by_layer || rows->layers[row] == slice.layer) current[rows->nodes[row]] = rows->labels.codes[row];
    }
    labels.push_back(current);
  }
  return labels;
}

}  // namespace mesoscope::dynamic
