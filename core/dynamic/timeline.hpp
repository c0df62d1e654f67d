#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "dynamic/windows.hpp"

namespace mesoscope::dynamic {

struct Snapshot {
  Graph graph;                ///< On all the nodes, with positive weights only.
  std::vector<NodeId> nodes;  ///< Those that are present: they have an edge here.
};

/// A network as a series of snapshots, none of them empty.
struct Timeline {
  NodeId node_count = 0;
  std::vector<Snapshot> snapshots;
  std::vector<Slice> slices;  ///< Of each snapshot, without groups.
  bool ordered = true;        ///< False for layers, between which nothing is said to happen.
  std::vector<std::string> notes;

  std::size_t size() const { return snapshots.size(); }
  const Snapshot& operator[](std::size_t step) const { return snapshots[step]; }
  /// The pairs of a node and a snapshot in which it is present.
  [[nodiscard]] std::uint64_t appearances() const;
  [[nodiscard]] std::uint64_t edge_count() const;
};

/// The group of each node in each snapshot, and `no_group` where it is absent.
using History = std::vector<Partition>;

/// What of a network a method can use. What it cannot is dropped with a note.
struct Uses {
  bool directions = false;
  bool weights = true;
  Weighting usual_weighting = Weighting::sum;
  bool order = true;  ///< It takes even layers as following one another.
};
/// In a stream of contacts a few pairs have most of the events, and undamped they would be the groups.
inline constexpr Uses damped_weights = {.usual_weighting = Weighting::logarithm};

/// @throws UsageError, DataError, Cancelled
[[nodiscard]] Timeline make_timeline(const Dataset& data, const WindowOptions& options, Uses uses = {},
                                     const Context& context = {});
[[nodiscard]] Snapshot make_snapshot(Graph graph);

/// A context with a seed and a share of the progress of its own, for one of `count` steps.
[[nodiscard]] Context step_context(const Context& context, std::size_t step, std::size_t count);
/// Calls `task` for each snapshot, in parallel, with its `step_context`.
void for_each_step(const Timeline& timeline, const Context& context,
                   const std::function<void(std::size_t, const Context&)>& task);

/// The snapshots from `begin` up to `end` added together, without directions.
[[nodiscard]] Graph summed_graph(const Timeline& timeline, std::size_t begin = 0, std::size_t end = SIZE_MAX);
/// `groups` with `no_group` for the nodes that are absent.
[[nodiscard]] Partition among_present(const Snapshot& snapshot, const Partition& groups);
/// The same groups at all times.
[[nodiscard]] History held_constant(const Timeline& timeline, const Partition& groups);
/// A partition of all the nodes from one of those that are present.
[[nodiscard]] Partition spread_over_all(const Snapshot& snapshot, const Partition& of_present);
/// For each node that is present, the column that is highest in its row of the snapshot's matrix.
[[nodiscard]] History likeliest_groups(const Timeline& timeline, std::span<const Matrix> amounts);
[[nodiscard]] GroupId total_group_count(const History& history);

/// For a method to call before it starts, with the number of its innermost steps.
/// @throws DataError if they would take more than some minutes.
void check_cost(double steps, std::string_view remedy);

}  // namespace mesoscope::dynamic
