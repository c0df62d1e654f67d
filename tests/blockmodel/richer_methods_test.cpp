// Planted structure, from each generator to the method of the same name.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "catalogue/catalogue.hpp"
#include "generate/generator.hpp"
#include "graph/operations.hpp"
#include "score/agreement.hpp"
#include "support/blockmodel.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using blockmodel::column_of;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

Result recovered(const Dataset& data, const char* method, const Settings& settings = {}) {
  Result result = run(data, {.method = method, .settings = settings, .truth = "group"});
  fixtures::check_result(data, result);
  return result;
}

Result round_trip(const char* model, const Settings& planted, const Settings& settings = {}) {
  return recovered(generate(model, planted), model, settings);
}

}  // namespace

TEST_CASE("overlap is chosen where it was planted, and not otherwise", "[blockmodel][statistical]") {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    INFO("seed " << seed);
    const Dataset data = generate("overlapping-sbm", {}, {.seed = seed});
    const Result result = recovered(data, "overlapping-sbm");
    CHECK_THAT(result.verdict, ContainsSubstring("The groups overlap"));
    CHECK(result.score("groups") == 8);
    int right = 0;
    for (NodeId node = 0; node < data.node_count(); ++node)
      right += std::ssize(result.memberships.groups_of(node)) ==
               1 + std::ranges::count(data.attribute("groups").text(node), ';');
    CHECK(right > 0.95 * data.node_count());
    const std::vector<NodeId>& sources = column_of(result, "edge_ends", "source").nodes;
    const std::vector<double>& labels = column_of(result, "edge_ends", "source_group").numbers;
    CHECK(std::ranges::count(result.memberships.groups_of(sources.at(0)), labels[0]) == 1);

    const Result separate = recovered(
        generate("overlapping-sbm", {{"overlap", 0.0}, {"mixing", 0.15}}, {.seed = seed}), "overlapping-sbm");
    CHECK(separate.score("overlapping_nodes") == 0);
    CHECK(separate.score("ami") > 0.98);
  }
  CHECK(round_trip("overlapping-sbm", {{"mixing", 1.0}}).score("groups") == 1);
}

TEST_CASE("informative layers are accepted and merged, and shuffled ones rejected", "[blockmodel]") {
  Dataset data = generate("layered-sbm");
  const Result result = recovered(data, "auto");
  CHECK(result.score("log10_odds_of_layers") > 100);
  CHECK(result.score("ami") > 0.98);
  CHECK(column_of(result, "layers", "layer").texts == std::vector<std::string>{"1 + 2", "3 + 4"});
  CHECK(result.slices.size() == 4);
  CHECK(recovered(data, "layered-sbm", {{"merge", false}, {"nested", true}, {"samples", 10.0}})
            .score("layers") == 4);

  Random(1).shuffle(data.events.layers);
  const Result shuffled = recovered(data, "layered-sbm");
  CHECK(shuffled.score("log10_odds_of_layers") < 0);
  CHECK_THAT(shuffled.verdict, ContainsSubstring("do not matter"));
}

TEST_CASE("layers reveal groups that cancel out in the collapsed network", "[blockmodel]") {
  const Dataset data = generate("layered-sbm", {{"k", 2.0}, {"layers", 2.0}, {"mixing", 0.2}});
  CHECK(recovered(data, "sbm", {{"weight_model", "ignore"}}).score("groups") == 1);
  CHECK(recovered(data, "layered-sbm").score("ami") > 0.95);
}

TEST_CASE("the edges of bins are found, in time and in weight", "[blockmodel]") {
  Dataset data =
      generate("layered-sbm", {{"layers", 7.0}, {"patterns", 3.0}, {"timed", true}, {"mean_degree", 3.0}});
  for (const bool by_time : {true, false}) {
    if (!by_time) data.events.edges.weights = std::exchange(data.events.times, {});
    const Result result = recovered(data, "layered-sbm", {{"slice_by", by_time ? "time" : "weight"}});
    const std::vector<double>& starts = column_of(result, "layers", "from").numbers;
    REQUIRE(starts.size() == 3);
    CHECK_THAT(starts[1], WithinAbs(3, 0.06));
    CHECK_THAT(starts[2], WithinAbs(5, 0.06));
    CHECK(result.score("ami") > 0.95);
  }
  CHECK(round_trip("layered-sbm", {{"patterns", 1.0}, {"timed", true}}).score("layers") == 1);
  CHECK(round_trip("layered-sbm", {{"timed", true}}, {{"bins", 5.0}}).slices.size() == 5);
}

TEST_CASE("nodes are followed as they change group between layers", "[blockmodel]") {
  const Dataset data = generate("layered-sbm", {{"patterns", 1.0}, {"moving", 0.15}, {"mean_degree", 14.0}});
  const Result result = recovered(data, "layered-sbm");
  CHECK(result.score("groups") == 4);
  CHECK(result.score("moving_nodes") > 80);
  Partition found;
  for (const Slice& slice : result.slices)
    found.insert(found.end(), slice.groups.begin(), slice.groups.end());
  CHECK(adjusted_mutual_information(contingency(found, data.sliced_attributes[0].labels.codes)) > 0.97);
}

TEST_CASE("the likelihood ratio is B / (B + 1) for aligned tags and a half for random ones", "[blockmodel]") {
  for (const double k : {2, 4, 8}) {
    const Result aligned = round_trip("annotated-sbm", {{"k", k}});
    CHECK_THAT(*aligned.score("likelihood_ratio"), WithinAbs(k / (k + 1), 0.02));
    CHECK(aligned.score("tag_groups") == k);
    CHECK(std::ranges::min(column_of(aligned, "tag_groups", "predictiveness").numbers) > 0.6);
    CHECK_THAT(aligned.verdict, ContainsSubstring("The tags tell"));
  }
  const Result random = round_trip("annotated-sbm", {{"alignment", 0.0}}, {{"samples", 10.0}});
  CHECK_THAT(*random.score("likelihood_ratio"), WithinAbs(0.5, 0.03));
  CHECK(random.score("ami") > 0.98);
  CHECK(std::ranges::max(column_of(random, "tag_groups", "predictiveness").numbers) < 0.02);
  CHECK_THAT(random.verdict, !ContainsSubstring("The tags tell"));
}

TEST_CASE("aligned tags reveal groups that the ties alone do not", "[blockmodel]") {
  const Dataset data = generate("annotated-sbm", {{"mixing", 0.6}, {"alignment", 0.8}});
  CHECK(recovered(data, "sbm").score("ami") < 0.5);
  CHECK(recovered(data, "annotated-sbm").score("ami") > 0.85);
  CHECK_THROWS_AS(recovered(data, "annotated-sbm", {{"metadata", "tags, height"}}), DataError);
}

TEST_CASE("the order of a chain is found, and its groups", "[blockmodel]") {
  for (const double order : {0, 1, 2, 3}) {
    const Result result = recovered(generate("markov-sbm", {{"order", order}}), "auto");
    CHECK(result.score("order") == order);
    if (order == 0) continue;
    CHECK(result.score("ami") > 0.999);
    CHECK(result.score("memory_groups") == 3);
  }
}

TEST_CASE("waiting times reveal a memory that the tokens do not", "[blockmodel]") {
  const Settings planted = {{"order", 0.0}, {"slowdown", 10.0}, {"length", 3000.0}};
  const Result result = round_trip("markov-sbm", planted);
  CHECK(result.score("order") == 1);
  const auto [quick, slow] = std::ranges::minmax(column_of(result, "memory_groups", "mean_wait").numbers);
  CHECK_THAT(slow / quick, WithinAbs(10, 1));
  CHECK(round_trip("markov-sbm", planted, {{"waits", false}}).score("order") == 0);
}

TEST_CASE("epochs are kept only if the chain changes", "[blockmodel]") {
  Dataset data = generate("markov-sbm", {{"order", 1.0}, {"length", 4000.0}});
  CHECK_THAT(recovered(data, "markov-sbm", {{"parts", 2.0}}).verdict, ContainsSubstring("One chain serves"));
  std::ranges::reverse(std::span(data.sequence.paths.nodes).subspan(2000));
  CHECK_THAT(recovered(data, "markov-sbm", {{"parts", 2.0}}).verdict, ContainsSubstring("The chain differs"));
}

TEST_CASE("a stream gives back its groups and its order", "[blockmodel]") {
  for (const double order : {0, 1, 2}) {
    const Result result = round_trip("temporal-sbm", {{"order", order}});
    CHECK(result.score("order") == order);
    CHECK(result.score("ami") > 0.99);
  }
  // The rows of one time are sorted by node, which must not pass for a memory.
  CHECK(recovered(
            [] {
              Dataset data = generate("sbm");
              data.events.edges = edges_of(data.graph);
              data.events.times.assign(data.graph.edge_count, 1);
              return data;
            }(),
            "temporal-sbm")
            .score("order") == 0);
}
