// The list of generators, and their declarations. A new family adds its line at the end.
#include <algorithm>

#include "generate/blocks.hpp"
#include "generate/continuous.hpp"
#include "generate/evolving.hpp"
#include "generate/generator.hpp"
#include "generate/lfr.hpp"
#include "generate/richer.hpp"
#include "generate/shapes.hpp"

namespace mesoscope {
namespace {

constexpr Range node_range = between(1, most_generated_nodes);
constexpr Range share_range = between(0, 1);
constexpr const char* directed_help = "Draw each direction of a pair on its own.";

Parameters<PlantedGroups> group_parameters() {
  using Options = PlantedGroups;
  return Parameters<Options>()
      .add("nodes", &Options::nodes, node_range, "The number of nodes.")
      .add("k", &Options::k, node_range, "The number of groups, all of one size.")
      .add("sizes", &Options::sizes,
           "The size of each group, such as 50,40,30. It takes the place of nodes and k.")
      .add("shuffle", &Options::shuffle,
           "Put the nodes in a random order, so that their numbers do not give the groups away.");
}

Parameters<BlockGraphOptions> block_parameters() {
  using Options = BlockGraphOptions;
  return Parameters<Options>()
      .include(&Options::groups, group_parameters())
      .add("inside", &Options::inside, share_range, "The chance of an edge between two nodes of one group.")
      .add("between", &Options::between, share_range,
           "The chance of an edge between nodes of different groups.")
      .add("matrix", &Options::matrix,
           "The chance for each pair of groups, with semicolons between the rows, such as 0.6,0.2;0.2,0.6. "
           "It takes the place of k, inside and between.")
      .add("directed", &Options::directed, directed_help);
}

Parameters<LfrOptions> lfr_parameters() {
  using Options = LfrOptions;
  return Parameters<Options>()
      .add("nodes", &Options::nodes, node_range, "The number of nodes.")
      .add(
          "mixing", &Options::mixing, share_range,
          "The share of each node's edges that leave its group. Above 0.6 or so the groups are hard to find.")
      .add("mean_degree", &Options::mean_degree, between(1, 1e6), "The mean number of edges at a node.")
      .add("max_degree", &Options::max_degree, node_range, "The most edges at any node.")
      .add("min_size", &Options::min_size, between(2, most_generated_nodes),
           "The smallest group. Left out: the smallest degree.")
      .add("max_size", &Options::max_size, between(2, most_generated_nodes),
           "The largest group. Left out: the largest degree.")
      .add("overlapping_nodes", &Options::overlapping_nodes, between(0, most_generated_nodes),
           "How many nodes belong to several groups.")
      .advanced()
      .add("memberships", &Options::memberships, between(2, 100),
           "How many groups each overlapping node belongs to.")
      .add("degree_exponent", &Options::degree_exponent, between(0, 10), "Higher values make hubs rarer.")
      .add("size_exponent", &Options::size_exponent, between(0, 10),
           "Higher values make large groups rarer.");
}

std::vector<Generator> network_generators() {
  using Plain = RandomGraphOptions;
  using Corrected = CorrectedBlockGraphOptions;
  using Dot = DotProductGraphOptions;
  return {
      declare_generator({.id = "sbm",
                         .title = "Stochastic block model",
                         .summary = "A network with planted groups, in which the chance of an edge depends "
                                    "only on the groups of its two ends."},
                        block_parameters(), block_graph),
      declare_generator(
          {.id = "dcsbm",
           .title = "Degree-corrected block model",
           .summary = "A block model in which each node also has its own propensity for ties, so that every "
                      "group has hubs."},
          Parameters<Corrected>()
              .include(&Corrected::blocks, block_parameters())
              .add("hub_ratio", &Corrected::hub_ratio, between(1, 1e6),
                   "The highest propensity over the lowest. At 1 this is the plain block model.")
              .advanced()
              .add("exponent", &Corrected::exponent, between(1.1, 10),
                   "Of the propensities' power law. Higher values make hubs rarer.")
              .add("propensities", &Corrected::propensities,
                   "In place of the power law: each group's lowest and highest propensity, such as "
                   "1,1;0.8,1.5. Its nodes are spread evenly between them."),
          corrected_block_graph),
      declare_generator({.id = "lfr",
                         .title = "LFR benchmark",
                         .summary = "The usual test for community detection: many groups of uneven size, "
                                    "uneven degrees, and overlap if you like."},
                        lfr_parameters(), lfr_graph),
      declare_generator(
          {.id = "rdpg",
           .title = "Random dot product graph",
           .summary = "Each node has a hidden position near its group's centre, and the chance of an edge is "
                      "the dot product of two positions."},
          Parameters<Dot>()
              .include(&Dot::groups, group_parameters())
              .add("spread", &Dot::spread, share_range,
                   "How far nodes stray from their centre: at 0 not at all, and at 1 no groups are left.")
              .add("density", &Dot::density, share_range, "Every chance is multiplied by this.")
              .advanced()
              .add("centres", &Dot::centres,
                   "The centre of each group, such as 0.7,0.2;0.2,0.7. It takes the place of k. Left out: "
                   "each group has an axis of its own."),
          dot_product_graph),
      declare_generator(
          {.id = "erdos-renyi",
           .title = "Erdős-Rényi random network",
           .summary = "Every pair of nodes has the same chance of an edge. It has no groups, so it shows "
                      "what a method finds in pure noise."},
          Parameters<Plain>()
              .add("nodes", &Plain::nodes, node_range, "The number of nodes.")
              .add("mean_degree", &Plain::mean_degree, at_least(0),
                   "The expected number of edges at a node; if directed, of those that leave it.")
              .add("probability", &Plain::probability, share_range,
                   "The chance of each edge. It takes the place of the mean degree.")
              .add("directed", &Plain::directed, directed_help),
          erdos_renyi_graph),
  };
}

std::vector<Generator> time_generators() {
  using Planted = DynamicPlantedOptions;
  using Corrected = DynamicCorrectedOptions;
  using Edited = EditedOptions;
  constexpr const char* steps_help = "The number of snapshots.";
  constexpr const char* degree_help = "The mean number of edges at a node in one snapshot.";
  constexpr const char* mixing_help = "The share of each node's edges that leave its group.";
  const auto switching = Parameters<SwitchingOptions>()
                             .add("nodes", &SwitchingOptions::nodes, node_range, "The number of nodes.")
                             .add("k", &SwitchingOptions::k, between(1, 2000), "The number of groups.")
                             .add("steps", &SwitchingOptions::steps, between(1, 2000), steps_help)
                             .add("switching", &SwitchingOptions::switching, share_range,
                                  "The share of the nodes that draw a new group at each step.");
  return {
      declare_generator(
          {.id = "dynamic-planted",
           .title = "Dynamic planted partition",
           .summary =
               "A network in time in which some nodes change group at each step and all edges are drawn "
               "anew. It shows what smoothing over time gains."},
          Parameters<Planted>()
              .include(&Planted::groups, switching)
              .add("mean_degree", &Planted::mean_degree, above(0), degree_help)
              .add("mixing", &Planted::mixing, share_range, mixing_help),
          dynamic_planted_graph),
      declare_generator(
          {.id = "dynamic-dcsbm",
           .title = "Dynamic degree-corrected model",
           .summary = "A network in time whose nodes switch groups, and whose degrees and densities vary "
                      "from step to step."},
          Parameters<Corrected>()
              .include(&Corrected::groups, switching)
              .add("inside_low", &Corrected::inside_low, share_range,
                   "The lowest chance of an edge inside a group.")
              .add("inside_high", &Corrected::inside_high, share_range,
                   "The highest chance of an edge inside a group.")
              .add("between", &Corrected::between, share_range, "The chance of an edge between groups."),
          dynamic_corrected_graph),
      declare_generator(
          {.id = "edited",
           .title = "Slowly edited network",
           .summary =
               "A network in time in which most edges last, and groups merge and split at planted steps."},
          Parameters<Edited>()
              .add("nodes", &Edited::nodes, node_range, "The number of nodes.")
              .add("k", &Edited::k, node_range, "The number of groups at the start.")
              .add("steps", &Edited::steps, between(1, 2000), steps_help)
              .add("mean_degree", &Edited::mean_degree, above(0), degree_help)
              .add("mixing", &Edited::mixing, share_range, mixing_help)
              .add("renewal", &Edited::renewal, share_range,
                   "The share of the edges that are replaced at each step.")
              .add("merges", &Edited::merges, between(0, 1000), "How often two groups merge.")
              .add("splits", &Edited::splits, between(0, 1000), "How often a group splits in two."),
          edited_graph),
  };
}

std::vector<Generator> point_generators() {
  const auto curve =
      Parameters<CurveOptions>()
          .add("points", &CurveOptions::points, between(2, most_generated_nodes), "The number of points.")
          .add("noise", &CurveOptions::noise, between(0, 1e6),
               "The standard deviation of the scatter around the curves, whose radius is 1.");
  return {
      declare_generator({.id = "moons",
                         .title = "Two moons",
                         .summary = "Points on two interlocking half circles, which spectral clustering "
                                    "separates and k-means cannot."},
                        curve, moon_points),
      declare_generator(
          {.id = "circles",
           .title = "Two circles",
           .summary = "Points on two circles, one inside the other, which no straight line can separate."},
          Parameters<CircleOptions>()
              .include(&CircleOptions::curve, curve)
              .add("ratio", &CircleOptions::ratio, share_range, "The radius of the inner circle."),
          circle_points),
      declare_generator(
          {.id = "blobs",
           .title = "Blobs",
           .summary = "Round or stretched clouds of points, such as k-means and Gaussian mixtures expect."},
          Parameters<BlobOptions>()
              .add("points", &BlobOptions::points, node_range, "The number of points.")
              .add("k", &BlobOptions::k, between(1, 1000),
                   "The number of clouds. Their centres lie at least 6 apart.")
              .add("dimensions", &BlobOptions::dimensions, between(1, 1000), "The number of coordinates.")
              .add("spread", &BlobOptions::spread, between(0, 1e6), "The standard deviation of each cloud.")
              .add("stretch", &BlobOptions::stretch, between(1, 1000),
                   "How much longer than wide each cloud is, in a direction of its own."),
          blob_points),
  };
}

}  // namespace

const std::vector<Generator>& generators() {
  static const std::vector<Generator> all = [] {
    std::vector<Generator> list;
    const auto add = [&](std::vector<Generator> family) {
      std::ranges::move(family, std::back_inserter(list));
    };
    add(network_generators());
    add(time_generators());
    add(richer_generators());
    add(continuous_generators());
    add(point_generators());
    return list;
  }();
  return all;
}

}  // namespace mesoscope
