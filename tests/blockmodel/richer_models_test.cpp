// The lengths of the richer models against graph-tool and enumeration, and their moves against a recount.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "blockmodel/annotated_model.hpp"
#include "blockmodel/cells.hpp"
#include "blockmodel/layered_model.hpp"
#include "blockmodel/markov_model.hpp"
#include "blockmodel/overlap_model.hpp"
#include "blockmodel/temporal.hpp"
#include "graph/builder.hpp"
#include "graph/operations.hpp"
#include "support/blockmodel.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace mesoscope::blockmodel;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

nlohmann::json reference(const std::string& name) {
  return nlohmann::json::parse(fixtures::file_bytes("tests/data/description-length/" + name + ".json"));
}

/// Each edge of a multigraph at one of a few times.
Dataset in_time(Dataset data, std::uint32_t times, Random& random) {
  data.graph.for_each_edge([&](NodeId source, NodeId target, double count) {
    for (int copy = 0; copy < count; ++copy) {
      data.events.edges.add(source, target);
      data.events.times.push_back(random.below(times));
    }
  });
  sort_events(data.events, data.graph.directed);
  return data;
}

Dataset mixed_data(Random& random, int trial) {
  Dataset data = tangle(random, trial % 2 == 0, true);
  for (NodeId node = 0; trial % 7 == 0 && node < data.node_count(); ++node) data.sides.push_back(node % 2);
  return data;
}

double covariate_length(const Cells& cells, const Partition& layers, const Partition& groups) {
  return cells.length(layers) +
         LayeredModel(cells.collapsed(), cells.edges(layers), Layering::covariate, true).length({groups});
}

}  // namespace

TEST_CASE("layered description lengths equal graph-tool's", "[blockmodel]") {
  for (const auto& [name, layering] : {std::pair("16-layers-covariate", Layering::covariate),
                                       {"17-layers-independent", Layering::independent}}) {
    const nlohmann::json json = reference(name);
    EdgeList all;
    std::vector<LayerEdges> layers(3);
    for (const auto& edge : json["edges"]) {
      all.add(edge[0], edge[1]);
      layers.at(edge[2]).edges.add(edge[0], edge[1]);
    }
    const LayeredModel model(Network(make_graph(json["nodes"], all)), layers, layering, true);
    CHECK_THAT(model.length({json["partition"].get<Partition>()}),
               WithinRel(double(json["description_length"]), 1e-9));
  }
}

TEST_CASE("the overlapping description length equals graph-tool's", "[blockmodel]") {
  const nlohmann::json json = reference("18-karate-overlap-dc");
  EdgeList edges;
  for (const auto& edge : json["edges"]) edges.add(edge[0], edge[1]);
  const OverlapModel model(Network(make_graph(json["nodes"], edges)));
  Partition groups(2 * edges.size());
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    for (const NodeId end : model.ends()[edges.sources[edge]]) {
      if (model.owner(model.far_end(end)) != edges.targets[edge]) continue;
      groups[end] = json["partition"][edge][0];
      groups[model.far_end(end)] = json["partition"][edge][1];
    }
  }
  CHECK_THAT(model.describe(groups).total(), WithinRel(double(json["description_length"]), 1e-9));
  CHECK_THAT(model.describe(groups).degrees, WithinRel(double(json["terms"]["degrees"]), 1e-9));
}

TEST_CASE("the price of a move in layers equals a recount", "[blockmodel]") {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    INFO("trial " << trial);
    const Cells cells(in_time(mixed_data(random, trial), 1 + trial % 5, random), SliceBy::time);
    const LayeredModel model(cells.collapsed(), cells.edges(cells.even_layers(cells.count())),
                             Layering(trial % 3), random.chance(0.7));
    const Levels levels = random_levels(random, model.network(), 1 + random.below(3));
    check_moves(model, levels, random);
    if (levels.size() == 1) continue;
    const auto upper = model.coarser(levels[0]);
    const Levels above(levels.begin() + 1, levels.end());
    check_moves(*upper, above, random);
    const Levels other = {levels[0], Partition(above[0].size(), 0)};
    CHECK_THAT(model.length(levels) - model.length(other),
               WithinAbs(upper->length(above) - upper->length({other[1]}), 1e-8));
  }
}

TEST_CASE("the price of a move with overlap, tags or memory equals a recount", "[blockmodel]") {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    INFO("trial " << trial);
    const auto check = [&](const Model& model) {
      check_moves(model, random_levels(random, model.network(), 1), random);
    };
    const Dataset data = mixed_data(random, trial);
    const Network network(data.graph, data.sides);
    check(OverlapModel(network));

    EdgeList tagging;
    for (NodeId node = 0; node < data.node_count(); node += 1 + random.below(2))
      tagging.add(node, data.node_count() + random.below(5));
    check(AnnotatedModel(network, tagging, 5, trial % 4 > 0));

    TokenPaths tokens{.alphabet = 5};
    for (int path = 0; path < 3; ++path) {
      std::vector<NodeId> steps(1 + random.below(20));
      for (NodeId& token : steps) token = random.below(5);
      tokens.paths.push_back(steps);
    }
    while (trial % 2 == 0 && tokens.waits.size() < tokens.paths.nodes.size())
      tokens.waits.push_back(random.exponential());
    Memories memories(tokens);
    while (memories.order < trial % 3) memories.lengthen(tokens);
    check(MarkovModel(tokens, memories));
  }
}

TEST_CASE("the best bins are those of an exhaustive search", "[blockmodel]") {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    Dataset data = in_time(tangle(random, trial % 2 == 0, true), 6, random);
    // The pattern changes in the middle, for some of the edges.
    for (std::size_t edge = 0; edge < data.events.times.size(); ++edge) {
      if (data.events.edges.sources[edge] % 2 == 0)
        data.events.times[edge] = std::floor(data.events.times[edge] / 2);
    }
    const Cells cells(data, SliceBy::time);
    Partition groups(data.node_count());
    for (NodeId node = 0; node < groups.size(); ++node) groups[node] = GroupId(node % 2);
    double best = 1e9;
    for (int cuts = 0; cuts < 1 << (cells.count() - 1); ++cuts) {
      Partition layers = {0};
      for (int cell = 1; cell < cells.count(); ++cell)
        layers.push_back(layers.back() + (cuts >> (cell - 1) & 1));
      best = std::min(best, covariate_length(cells, layers, groups));
    }
    CHECK_THAT(covariate_length(cells, cells.best_layers(groups, {}, {}), groups), WithinAbs(best, 1e-8));
    // With one group, no choice of layers says more than another.
    const Partition one(data.node_count(), 0);
    CHECK_THAT(covariate_length(cells, cells.even_layers(1), one),
               WithinAbs(covariate_length(cells, cells.even_layers(cells.count()), one), 1e-8));
  }
}

TEST_CASE("the probabilities of all short sequences add up to one", "[blockmodel]") {
  for (const int order : {0, 1, 2}) {
    double sum = 0;
    for (int code = 0; code < 243; ++code) {
      std::vector<NodeId> steps;
      for (int rest = code; steps.size() < 5; rest /= 3) steps.push_back(rest % 3);
      TokenPaths tokens{.alphabet = 3};
      tokens.paths.push_back(steps);
      Memories memories(tokens);
      while (memories.order < order) memories.lengthen(tokens);
      Partition groups = {0, 1, 1};
      groups.resize(3 + group_count(memories.of_step));
      for (int step = 0; step < 5; ++step) {
        NodeId remembered = 0;
        for (int back = 1; back <= std::min(order, step); ++back) remembered += back * steps[step - back];
        groups[3 + memories.of_step[step]] = GroupId(2 + remembered % 2);
      }
      compact(std::span(&groups, 1));
      sum += std::exp(-MarkovModel(tokens, memories).describe(groups).steps);
    }
    CHECK_THAT(sum, WithinAbs(1, 1e-9));
  }
}

TEST_CASE("no groups describe a short sequence in less than its least length", "[blockmodel]") {
  Random random(5);
  for (int draw = 0; draw < 30; ++draw) {
    std::vector<NodeId> steps(7);
    for (NodeId& step : steps) step = random.below(3);
    TokenPaths tokens{.alphabet = 3};
    tokens.paths.push_back(steps);
    Memories memories(tokens);
    for (double before = 0; memories.order < 3;) {
      memories.lengthen(tokens);
      const MarkovModel model(tokens, memories);
      double total = 0;  // The bound holds even for the sum over all groups.
      fixtures::for_each_partition(3, [&](const Partition& of_tokens) {
        fixtures::for_each_partition(group_count(memories.of_step), [&](const Partition& of_memories) {
          Partition groups = of_tokens;
          for (const GroupId group : of_memories) groups.push_back(group_count(of_tokens) + group);
          total += std::exp(-model.length({groups}));
        });
      });
      const double least = least_length(tokens, memories);
      CHECK(least <= -std::log(total) + 1e-9);
      CHECK(least >= std::exchange(before, least) - 1e-9);
    }
  }
  // Five memories come once each, and are followed by three 0s and two 1s.
  TokenPaths tokens{.alphabet = 2};
  tokens.paths.push_back(std::vector<NodeId>{0, 0, 1, 1, 0});
  Memories memories(tokens);
  while (memories.order < 2) memories.lengthen(tokens);
  CHECK_THAT(least_length(tokens, memories), WithinAbs(std::log(10), 1e-9));
}

TEST_CASE("the probabilities of the nodes in a stream add up to one", "[blockmodel]") {
  // Over all streams of an event inside the first group and then one between the groups.
  const Partition groups = {0, 0, 0, 1, 1};
  for (const bool directed : {false, true}) {
    double sum = 0;
    for (NodeId code = 0; code < 54; ++code) {
      const NodeId source = code % 3, target = code / 3 % 3;
      if (!directed && source > target) continue;
      const Network events(
          fixtures::graph_of(5, {{source, target}, {code / 9 % 3, 3 + code / 27}}, directed));
      sum += std::exp(partition_length(groups) - static_length(events, groups));
    }
    CHECK_THAT(sum, WithinAbs(1, 1e-9));
  }
}
