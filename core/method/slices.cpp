#include "method/slices.hpp"

#include <algorithm>

namespace mesoscope {

Graph slice_graph(const Dataset& data, const Slice& slice) {
  const Events& events = data.events;
  if (events.edges.size() == 0) return data.graph;
  const auto row_at = [&](double time) {
    return static_cast<std::size_t>(std::ranges::lower_bound(events.times, time) - events.times.begin());
  };
  // A tie that lasts may have begun at any earlier time.
  const std::size_t first = slice.from && events.ends.empty() ? row_at(*slice.from) : 0;
  const std::size_t last = slice.until && data.has_time() ? row_at(*slice.until) : events.edges.size();
  EdgeList edges;
  for (std::size_t row = first; row < last; ++row) {
    if (slice.layer != no_group && data.has_layers() && events.layers[row] != slice.layer) continue;
    if (slice.from && !events.ends.empty() && events.ends[row] < *slice.from) continue;
    edges.add(events.edges.sources[row], events.edges.targets[row], events.edges.weight(row));
  }
  return make_graph(data.node_count(), edges, data.graph.directed);
}

}  // namespace mesoscope
