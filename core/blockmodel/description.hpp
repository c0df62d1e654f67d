#pragma once

#include <span>

#include "blockmodel/network.hpp"
#include "blockmodel/weights.hpp"

/// The exact description length of a given partition: minus the logarithm of the probability of the
/// network together with the model's parameters, in nats. Time and memory are linear in the edges.
namespace mesoscope::blockmodel {

/// What is assumed of the numbers of edges between groups.
enum class Mixing {
  general,          ///< Nothing (Peixoto, doi:10.1103/PhysRevE.95.012317). With several levels, nested.
  planted,          ///< All pairs of different groups are alike (doi:10.1103/PhysRevResearch.2.043271).
  planted_uniform,  ///< And so are the insides of all groups.
};

struct Form {
  bool degree_corrected = true;
  Mixing mixing = Mixing::general;
  WeightKind weights = WeightKind::automatic;
  bool microcanonical_weights = false;  ///< For scoring only; see `Weights::microcanonical_length`.
};

struct Description {
  double adjacency = 0;    ///< Which nodes the edges join, given all of the below.
  double degrees = 0;      ///< The nodes' degrees, if the model is degree-corrected.
  double partition = 0;    ///< The nodes' groups.
  double edge_counts = 0;  ///< The edges between groups, with all the upper levels.
  double weights = 0;
  double layers = 0;  ///< Which layers the nodes are in, and how merged layers come apart.
  double tags = 0;    ///< All about the tags of an annotated network.
  WeightKind weight_kind = WeightKind::ignore;

  double total() const { return adjacency + degrees + partition + edge_counts + weights + layers + tags; }
};

/// Of a data set, given a group for each node at each level, finest first. The sides of a two-mode
/// network are taken as known if no group mixes them. @throws DataError
[[nodiscard]] Description description_length(const Dataset& data, std::span<const Partition> node_levels,
                                             const Form& form = {});
/// Of a multigraph, and so without weights.
[[nodiscard]] Description description_length(const Network& network, const Levels& levels,
                                             const Form& form = {});

/// The kind that `form` asks for, made definite; `ignore` if the data has no weights to describe.
[[nodiscard]] WeightKind weight_kind(const Dataset& data, const Partition& groups, const Form& form);
[[nodiscard]] bool mixes_sides(const Dataset& data, const Partition& groups);

// The parts, for richer models to build on.

/// Of a partition with no gaps in its numbering, each type of node on its own.
[[nodiscard]] double partition_length(const Partition& groups, std::span<const std::uint8_t> types = {});
/// The part of that which depends on the numbers of nodes and of groups alone.
[[nodiscard]] double sizes_length(Count nodes, GroupId groups);
/// The part of a planted partition's edge counts that depends on their totals alone.
[[nodiscard]] double planted_totals_length(GroupId groups, Count inside, Count between, bool directed,
                                           Mixing mixing);
/// Of the degrees of the nodes in one direction, given their sum in each group.
[[nodiscard]] double degrees_length(const Partition& groups, std::span<const Count> degrees);
/// Of a multigraph whose nodes are groups, under the levels above it, if any.
[[nodiscard]] double edge_counts_length(Graph blocks, std::span<const Partition> above);
/// The logarithm of the orderings of parallel edges, and of the two ends of undirected loops.
[[nodiscard]] double log_symmetries(const Graph& multigraph);

}  // namespace mesoscope::blockmodel
