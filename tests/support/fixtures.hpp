#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "graph/dataset.hpp"
#include "io/read.hpp"
#include "method/result.hpp"

/// Tests run in the project's root folder.
namespace mesoscope::fixtures {

[[nodiscard]] std::string file_bytes(const std::string& path);
/// A network of assets/samples, with its node table.
[[nodiscard]] Dataset sample(const std::string& name, const ReadOptions& options = {});
[[nodiscard]] Dataset from_text(std::string text, const ReadOptions& options = {});

struct Edge {
  NodeId source, target;
  double weight = 1;
};
[[nodiscard]] Graph graph_of(NodeId node_count, std::initializer_list<Edge> edges, bool directed = false);

/// Node v is in group v % groups, which the attribute "planted" records. Quadratic in the nodes.
[[nodiscard]] Dataset planted(NodeId node_count, GroupId groups, double inside, double between,
                              std::uint64_t seed, bool directed = false);
/// A small graph with loops, repeats and uneven weights, for property tests.
[[nodiscard]] Graph random_graph(Random& random, NodeId most_nodes, bool directed, bool weighted);
[[nodiscard]] Partition random_partition(Random& random, NodeId node_count, GroupId most_groups);
/// Calls `visit` with each partition of a few nodes, once each.
void for_each_partition(NodeId node_count, const std::function<void(const Partition&)>& visit);

/// Checks, with Catch2's assertions, what every result promises: sizes, numbering, finite numbers,
/// figures that can be drawn.
void check_result(const Dataset& data, const Result& result);

}  // namespace mesoscope::fixtures
