#pragma once

#include <span>
#include <vector>

#include "graph/graph.hpp"

namespace mesoscope {

[[nodiscard]] EdgeList edges_of(const Graph& graph);
[[nodiscard]] bool has_negative_weight(const Graph& graph);

/// The weight that leaves each node. In an undirected graph a loop counts twice.
[[nodiscard]] std::vector<double> out_strengths(const Graph& graph);
/// The weight that enters each node; the same as `out_strengths` in an undirected graph.
[[nodiscard]] std::vector<double> in_strengths(const Graph& graph);

/// Drops the directions, adding the weights of opposite edges.
[[nodiscard]] Graph undirected(const Graph& graph);
/// The graph among `nodes`, which are numbered in the order given.
[[nodiscard]] Graph subgraph(const Graph& graph, std::span<const NodeId> nodes);
/// The graph of the groups: edges inside a group become a loop.
[[nodiscard]] Graph quotient(const Graph& graph, std::span<const GroupId> groups);
/// Connected components with directions ignored, numbered largest first.
[[nodiscard]] Partition components(const Graph& graph);

}  // namespace mesoscope
