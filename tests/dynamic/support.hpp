#pragma once

#include <algorithm>

#include "catalogue/catalogue.hpp"
#include "dynamic/timeline.hpp"
#include "support/fixtures.hpp"

namespace mesoscope::fixtures {

/// A network of tests/data/dynamic. Its true groups are "label".
inline Dataset in_time(const std::string& name) {
  const std::string stem = "tests/data/dynamic/" + name;
  return read_dataset(std::vector<InputFile>{{"edges", file_bytes(stem + ".edges.csv.gz")},
                                             {"labels", file_bytes(stem + ".labels.csv.gz")}});
}

inline double mean_nmi(const Dataset& data, std::string method, Settings settings = {}) {
  const std::string truth = data.sliced_attributes.at(0).labels.name;
  return run(data, {.method = std::move(method), .settings = std::move(settings), .truth = truth})
      .score("mean_nmi")
      .value();
}

inline dynamic::History history_of(const Result& result) {
  dynamic::History history;
  for (const Slice& slice : result.slices) history.push_back(slice.groups);
  return history;
}

inline const Table& table_of(const Result& result, std::string_view name) {
  return result.tables.at(std::ranges::find(result.tables, name, &Table::name) - result.tables.begin());
}

/// Snapshots at the times 0, 1, 2 and so on, or layers of those names.
inline Dataset stacked(const std::vector<Graph>& graphs, bool layered = false) {
  Events events;
  for (std::size_t step = 0; step < graphs.size(); ++step) {
    graphs[step].for_each_edge(
        [&](NodeId source, NodeId target, double weight) { events.edges.add(source, target, weight); });
    if (layered) events.layer_names.push_back(std::to_string(step));
    layered ? events.layers.resize(events.edges.size(), static_cast<GroupId>(step))
            : events.times.resize(events.edges.size(), static_cast<double>(step));
  }
  Dataset data = make_dataset(make_graph(graphs[0].node_count(), events.edges, graphs[0].directed));
  data.events = std::move(events);
  return data;
}

inline Graph two_triangles(double bridge = 1) {
  return graph_of(6, {{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}, {2, 3, bridge}});
}

}  // namespace mesoscope::fixtures
