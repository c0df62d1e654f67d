#include "blockmodel/description.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/error.hpp"
#include "catalogue/scoring.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace mesoscope::blockmodel;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

TEST_CASE("description lengths equal graph-tool's", "[blockmodel]") {
  int checked = 0;
  for (const auto& file : std::filesystem::directory_iterator("tests/data/description-length")) {
    if (file.path().extension() != ".json") continue;
    const auto json = nlohmann::json::parse(fixtures::file_bytes(file.path()));
    const std::string model = json["model"];
    if (model.starts_with("layers") || model.starts_with("overlap")) continue;
    INFO(file.path());
    EdgeList edges;
    for (const auto& edge : json["edges"]) edges.add(edge[0], edge[1], edge.size() > 2 ? double(edge[2]) : 1);
    Dataset data = make_dataset(make_graph(json["nodes"], edges, json["directed"]));
    data.multigraph = model != "weighted-dc";
    Form form{.degree_corrected = model != "plain"};
    if (model.starts_with("planted"))
      form.mixing = model == "planted" ? Mixing::planted : Mixing::planted_uniform;
    if (!data.multigraph) {
      const std::string kind = json["weights"]["kind"];
      const std::vector<std::string> names = weight_kind_names();
      form.weights = WeightKind(std::ranges::find(names, kind.substr(kind.find('-') + 1)) - names.begin());
      form.microcanonical_weights = json["weights"]["prior"] == "microcanonical";
    }
    const Levels levels =
        model == "nested-dc" ? json["partition"].get<Levels>() : Levels{json["partition"].get<Partition>()};
    const Description description = description_length(data, levels_of_nodes(levels), form);
    CHECK_THAT(description.total(), WithinRel(double(json["description_length"]), 1e-9));
    CHECK_THAT(description.degrees, WithinAbs(double(json["terms"]["degrees"]), 1e-7));
    ++checked;
  }
  CHECK(checked == 15);
}

TEST_CASE("a rise of a large factorial is the sum of its logarithms", "[blockmodel]") {
  for (const std::int64_t from : {32'700, 40'000, 5'000'000}) {
    double sum = 0;
    for (std::int64_t added = 1; added < 1000; ++added) {
      sum += std::log(static_cast<double>(from + added));
      CHECK_THAT(LogFactorial().rise(from, added), WithinRel(sum, 1e-10));
    }
  }
}

TEST_CASE("integer partitions are counted exactly, then approximately", "[blockmodel]") {
  CHECK_THAT(std::exp(sum_log_partitions({{100, 100}})),
             WithinRel(190'569'292, 1e-12));  // MacMahon's p(100).
  CHECK_THAT(sum_log_partitions({{1000, 50}, {100, 10}, {0, 3}}), WithinAbs(67.942265 + 15.654801, 2e-6));
  CHECK_THAT(sum_log_partitions({{10'001, 9}}), WithinAbs(50.273492, 1e-6));
  CHECK_THAT(sum_log_partitions({{10'001, 100}}), WithinAbs(210.366081, 1e-6));
  const QuickLogPartitions quick;
  for (const Count total : {1, 7, 256, 257, 1000, 9000, 50'000, 2'000'000'000}) {
    for (const Count parts : {1, 2, 5, 12, 80, 700, 30'000}) {
      const double exact = sum_log_partitions({{total, parts}});
      CHECK_THAT(quick(total, parts), WithinAbs(exact, total <= 256 ? 1e-9 : 0.1 + 3e-5 * exact));
    }
  }
}

TEST_CASE("the probabilities of all small multigraphs add up to one", "[blockmodel]") {
  // Given the partition, over every way to place three edges among four nodes.
  const Levels levels = {{0, 0, 1, 2}};
  for (const bool directed : {false, true}) {
    std::vector<std::pair<NodeId, NodeId>> pairs;
    for (NodeId pair = 0; pair < 16; ++pair) {
      if (directed || pair / 4 <= pair % 4) pairs.emplace_back(pair / 4, pair % 4);
    }
    for (const Form form : {Form{}, Form{.degree_corrected = false}, Form{.mixing = Mixing::planted},
                            Form{.mixing = Mixing::planted_uniform}}) {
      double sum = 0;
      for (std::size_t a = 0; a < pairs.size(); ++a) {
        for (std::size_t b = 0; b <= a; ++b) {
          for (std::size_t c = 0; c <= b; ++c) {
            EdgeList edges;
            for (const std::size_t pair : {a, b, c}) edges.add(pairs[pair].first, pairs[pair].second);
            const Description parts =
                description_length(Network(make_graph(4, edges, directed)), levels, form);
            sum += std::exp(parts.partition - parts.total());
          }
        }
      }
      CHECK_THAT(sum, WithinAbs(1, 1e-9));
    }
  }
}

TEST_CASE("each kind of weight predicts with a proper distribution", "[blockmodel]") {
  const Graph graph = fixtures::graph_of(5, {{0, 1, 2}, {1, 2, 4}, {2, 3, 10}, {3, 4, 4}});
  for (int kind = 1; kind < int(WeightKind::ignore); ++kind) {
    INFO(weight_kind_names()[kind]);
    const Weights weights(graph, WeightKind(kind));
    const WeightSums pair = weights.sums(graph, Partition(5, 0))[0];
    const double step = weights.discrete() ? 2 : 0.05;
    const double first = weights.discrete() ? 2 : step / 2 - (weights.kind() == WeightKind::normal ? 400 : 0);
    const double last = weights.kind() == WeightKind::binomial ? 10 : 400;
    double sum = 0;
    for (int at = 0; first + at * step <= last; ++at) sum += weights.predictive(pair, first + at * step);
    CHECK_THAT(sum * (weights.discrete() ? 1 : step), WithinAbs(1, 1e-3));
  }
  CHECK_THROWS_AS(Weights(fixtures::graph_of(3, {{0, 1, -1}, {1, 2, 2}}), WeightKind::log_normal), DataError);
  CHECK_THROWS_AS(Weights(fixtures::graph_of(3, {{0, 1, 0.5}, {1, 2, 2}}), WeightKind::poisson), DataError);
}

TEST_CASE("a given partition is scored whatever its numbering", "[blockmodel]") {
  const Dataset karate = fixtures::sample("karate");
  const Result one = score_partition(karate, {Partition(34, 0)});
  CHECK_THAT(*one.score("description_length"), WithinAbs(222.9, 0.05));  // As graph-tool gives it.
  CHECK(score_partition(karate, {Partition(34, 5)}).score("description_length_plain") ==
        one.score("description_length_plain"));
  const Partition club = karate.attribute("club").codes;
  CHECK_THAT(*score_partition(karate, {club, Partition(34, 0)}).score("description_length"),
             WithinAbs(*score_partition(karate, {club}).score("description_length") + std::log(2), 1e-9));
  CHECK_THROWS_AS(score_partition(karate, {Partition(34, 0), club}), DataError);
}
