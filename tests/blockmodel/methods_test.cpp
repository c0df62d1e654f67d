// The block models as a user meets them: through the catalogue.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "blockmodel/model.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/compare.hpp"
#include "catalogue/scoring.hpp"
#include "graph/operations.hpp"
#include "support/blockmodel.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using blockmodel::column_of;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

/// Node v is in group v % groups, and each pair has an edge with `chance(source, target)`.
Dataset drawn(NodeId nodes, GroupId groups, std::uint64_t seed,
              const std::function<double(NodeId, NodeId)>& chance,
              const std::function<double(NodeId, NodeId, Random&)>& weight = {}, bool directed = false) {
  Random random(seed);
  EdgeList edges;
  Partition planted(nodes);
  for (NodeId source = 0; source < nodes; ++source) {
    planted[source] = GroupId(source % groups);
    for (NodeId target = directed ? 0 : source; target < nodes; ++target) {
      if (source != target && random.chance(chance(source, target)))
        edges.add(source, target, weight ? weight(source, target, random) : 1);
    }
  }
  Dataset data = make_dataset(make_graph(nodes, edges, directed));
  data.attributes = {make_attribute("planted", planted)};
  return data;
}

Result recovered(const Dataset& data, const char* method, const Settings& settings = {}) {
  Result result = run(data, {.method = method, .settings = settings, .truth = "planted"});
  fixtures::check_result(data, result);
  return result;
}

}  // namespace

TEST_CASE("fits are no longer than graph-tool's best of ten", "[blockmodel]") {
  const auto length = [](const char* sample, const char* method, const Settings& settings = {}) {
    return *run(fixtures::sample(sample), {.method = method, .settings = settings})
                .score("description_length");
  };
  CHECK(length("karate", "sbm") < 222.95);
  CHECK(length("karate", "sbm", {{"degree_corrected", false}}) < 215.35);
  CHECK(length("football", "sbm") < 1787.45);
  CHECK(length("football", "sbm", {{"degree_corrected", false}}) < 1738.95);
  CHECK(length("football", "planted-partition") < 1764.95);
  CHECK(length("football", "nested-sbm") < 1782.05);
  CHECK(length("polbooks", "sbm") < 1343.95);
  CHECK(length("polbooks", "planted-partition") < 1338.45);
  CHECK(length("lesmis", "sbm", {{"weight_model", "ignore"}}) < 700.45);
}

TEST_CASE("the search finds the best partition of a tiny multigraph", "[blockmodel]") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Dataset data = drawn(
        7, 1, seed, [](NodeId, NodeId) { return 0.35; },
        [](NodeId, NodeId, Random& random) { return 1 + random.below(12); }, seed % 2 == 0);
    data.multigraph = true;
    const blockmodel::BlockModel model(data, {});
    double best = 1e9, best_of_three = 1e9;
    fixtures::for_each_partition(7, [&](const Partition& groups) {
      const double length = model.length({groups});
      best = std::min(best, length);
      if (group_count(groups) == 3) best_of_three = std::min(best_of_three, length);
    });
    CHECK_THAT(run(data, {.method = "sbm"}).objective, WithinAbs(best, 1e-9));
    CHECK_THAT(run(data, {.method = "sbm", .settings = {{"k", 3.0}}}).objective,
               WithinAbs(best_of_three, 1e-9));
  }
}

TEST_CASE("auto finds football's conferences, and no groups in karate", "[blockmodel]") {
  const Result football = run(fixtures::sample("football"), {.method = "auto", .truth = "conference"});
  CHECK(football.score("ami") >= 0.85);
  CHECK_THAT(football.verdict, ContainsSubstring("communities") && ContainsSubstring("overwhelming"));
  const Result karate = run(fixtures::sample("karate"), {.method = "auto"});
  CHECK(karate.groups == Partition(34, 0));
  CHECK_THAT(karate.verdict, ContainsSubstring("no evidence of groups"));
  CHECK_THAT(karate.alternatives.at(0).name, ContainsSubstring("descriptive"));
  CHECK(group_count(karate.alternatives[0].groups) == 4);
}

TEST_CASE("random graphs have one group", "[blockmodel][statistical]") {
  for (const double tail : {0.0, 0.6}) {
    std::vector<double> pulls(500);
    double sum = 0;
    for (std::size_t node = 0; node < pulls.size(); ++node)
      sum += pulls[node] = std::pow(double(node + 1), -tail);
    int single = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const Dataset data = drawn(500, 1, seed, [&](NodeId one, NodeId other) {
        return 3000 * pulls[one] * pulls[other] / sum / sum;
      });
      single += run(data, {.method = "auto"}).score("groups") == 1;
    }
    CHECK(single >= 19);
  }
}

TEST_CASE("faint groups are found", "[blockmodel][statistical]") {
  // At 2.5 times the detectability limit, greedy search alone mostly ends with one group.
  int found = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed)
    found += recovered(fixtures::planted(1000, 4, 0.025, 0.005, seed), "sbm").score("ami") > 0.5;
  CHECK(found >= 9);
}

TEST_CASE("each sort of structure is recovered and named", "[blockmodel]") {
  const Result camps = recovered(fixtures::planted(200, 2, 0.01, 0.12, 1), "auto");
  CHECK(camps.score("ami") > 0.95);
  CHECK_THAT(camps.verdict, ContainsSubstring("two-sided"));

  const auto in_core = [](NodeId node) { return node % 5 == 0 ? 1 : 0; };
  const Dataset cored = drawn(200, 1, 2, [&](NodeId one, NodeId other) {
    return std::array{0.005, 0.15, 0.5}[in_core(one) + in_core(other)];
  });
  const Result core = recovered(cored, "auto");
  CHECK(group_sizes(core.groups) == std::vector<std::uint32_t>{160, 40});
  CHECK_THAT(core.verdict, ContainsSubstring("core"));

  // Without its directions this would be a random graph.
  const Result cycle = recovered(
      drawn(
          150, 3, 3,
          [](NodeId one, NodeId other) { return std::array{0.06, 0.12, 0.0}[(other + 150 - one) % 3]; }, {},
          true),
      "auto");
  CHECK(cycle.score("ami") > 0.95);
  CHECK_THAT(cycle.verdict, ContainsSubstring("mixed"));
}

TEST_CASE("the sides of a two-mode network are never mixed", "[blockmodel]") {
  Dataset data = drawn(160, 4, 4, [](NodeId one, NodeId other) {
    return one % 2 == other % 2 ? 0 : one % 4 / 2 == other % 4 / 2 ? 0.3 : 0.02;
  });
  for (NodeId node = 0; node < 160; ++node) data.sides.push_back(node % 2);
  for (const char* method : {"auto", "sbm", "nested-sbm"}) CHECK(recovered(data, method).score("ami") > 0.97);
  CHECK(!blockmodel::mixes_sides(data, recovered(data, "sbm", {{"k", 7.0}, {"samples", 20.0}}).groups));
  CHECK_THROWS_AS(recovered(data, "sbm", {{"k", 1.0}}), DataError);
}

TEST_CASE("groups are found from weights alone, and the kind of the weights too", "[blockmodel]") {
  const std::vector<std::pair<std::string, std::function<double(bool, Random&)>>> kinds = {
      {"normal", [](bool same, Random& random) { return random.normal() + (same ? 1 : -1); }},
      {"log-normal", [](bool same, Random& random) { return std::exp(random.normal() + (same ? 2 : 0)); }},
      {"exponential", [](bool same, Random& random) { return random.exponential() * (same ? 8 : 1); }},
      {"poisson", [](bool same, Random& random) { return double(random.poisson(same ? 8 : 1)); }},
      {"geometric",
       [](bool same, Random& random) { return std::floor(random.exponential() * (same ? 12 : 1.5)); }},
      {"binomial", [](bool same, Random& random) { return random.chance(same ? 0.9 : 0.1) ? 1 : -1; }}};
  for (const auto& [kind, draw] : kinds) {
    INFO(kind);
    const Dataset data = drawn(
        90, 3, 5, [](NodeId, NodeId) { return 0.4; },
        [&](NodeId one, NodeId other, Random& random) { return draw(one % 3 == other % 3, random); });
    const Result result = recovered(data, "sbm");
    CHECK(result.score("ami") > 0.95);
    CHECK_THAT(result.notes.at(0), ContainsSubstring("the " + kind + " kind"));
    CHECK_THAT(result.verdict, ContainsSubstring("weights"));
    CHECK_THAT(*score_partition(data, {result.groups}).score("description_length"),
               WithinAbs(result.objective, 1e-8));
    const auto figure = std::ranges::find(result.figures, "weights", &Figure::id);
    double observed = 0, fitted = 0;
    for (const double edges : figure->panels[0].series[0].y) observed += edges;
    for (const double edges : figure->panels[0].series[1].y) fitted += edges;
    CHECK_THAT(fitted / observed, WithinAbs(1, 0.05));
    CHECK(recovered(data, "sbm", {{"weight_model", "ignore"}}).score("groups") == 1);
  }
}

TEST_CASE("a hierarchy resolves groups that are too small for the flat model", "[blockmodel]") {
  const Dataset data = drawn(512, 64, 6, [](NodeId one, NodeId other) {
    return one % 64 == other % 64 ? 0.9 : one % 8 == other % 8 ? 0.004 : 0.0001;
  });
  const Result flat = recovered(data, "sbm");
  const Result nested = recovered(data, "nested-sbm");
  CHECK(flat.score("groups") < 40);
  CHECK(nested.score("groups") > 56);
  CHECK(nested.objective < flat.objective);
  CHECK(nested.levels.back() == Partition(512, 0));
  CHECK_THAT(*score_partition(data, nested.levels).score("description_length"),
             WithinAbs(nested.objective, 1e-8));
  for (const char* method : {"sbm", "nested-sbm", "planted-partition", "auto"})
    CHECK(recovered(data, method, {{"k", 100.0}, {"effort", 0.3}}).score("groups") == 100);
}

TEST_CASE("a node between two cliques belongs to each half of the time", "[blockmodel]") {
  const Dataset data =
      drawn(25, 2, 7, [](NodeId one, NodeId other) { return other == 24 ? one < 6 : one % 2 == other % 2; });
  std::vector<Step> steps;
  const Result result =
      run(data, {.method = "sbm", .settings = {{"samples", 800.0}, {"k", 2.0}, {"chain_start", "random"}}},
          {.steps = &steps});
  fixtures::check_result(data, result);
  CHECK(result.memberships.shares_of(10)[0] > 0.99);
  CHECK_THAT(result.memberships.shares_of(24)[0], WithinAbs(0.5, 0.07));
  CHECK(column_of(result, "group_counts", "groups").numbers == std::vector{2.0});
  REQUIRE(steps.size() == 1001);
  CHECK(steps.front().value > steps.back().value + 20);
  CHECK_THAT(steps.back().value,
             WithinAbs(*score_partition(data, {steps.back().groups}).score("description_length"), 0.1));
}

TEST_CASE("a removed edge and a planted one head the lists of predictions", "[blockmodel]") {
  const Dataset data = drawn(36, 3, 8, [](NodeId one, NodeId other) {
    return one == 3 && other == 9 ? 0 : one == 4 && other == 20 ? 1 : one % 3 == other % 3;
  });
  const Result result = recovered(data, "predict-edges");
  CHECK(column_of(result, "missing_edges", "source").nodes.at(0) == 3);
  CHECK(column_of(result, "missing_edges", "target").nodes.at(0) == 9);
  CHECK(column_of(result, "spurious_edges", "source").nodes.at(0) == 4);
  CHECK(column_of(result, "spurious_edges", "target").nodes.at(0) == 20);
  CHECK(result.score("auc") > 0.95);
  // A check that let the hidden edges leak into its fit would do better than chance here.
  CHECK_THAT(*recovered(fixtures::planted(200, 1, 0.08, 0, 9), "predict-edges").score("auc"),
             WithinAbs(0.5, 0.07));
}

TEST_CASE("a comparison scores every method by one measure", "[blockmodel][compare]") {
  const Dataset data = fixtures::sample("football");
  std::vector<Result> results;
  for (const char* method : {"leiden", "planted-partition", "planted-partition"})
    results.push_back(run(data, {.method = method, .truth = "conference"}));
  results.push_back(
      run(data, {.method = "sbm", .settings = {{"degree_corrected", false}}, .truth = "conference"}));
  const Result comparison = compare_results(data, results);
  fixtures::check_result(data, comparison);
  const std::vector<double>& lengths = column_of(comparison, "methods", "description_length").numbers;
  CHECK_THAT(lengths[1], WithinAbs(results[1].objective, 1e-8));
  CHECK(lengths[0] > lengths[1]);
  CHECK(lengths[3] > results[3].objective);  // The plain model's own length is not set beside the others.
  CHECK(column_of(comparison, "methods", "ami").numbers[0] == results[0].score("ami"));
  CHECK_THAT(column_of(comparison, "agreement", "planted-partition (2)").numbers[1], WithinAbs(1, 1e-9));
  CHECK(comparison.groups == results[1].groups);

  const Dataset signed_data = make_dataset(fixtures::graph_of(3, {{0, 1, 1}, {1, 2, -1}}));
  CHECK(std::ranges::count(methods_to_compare(data), "leiden") == 1);
  CHECK(std::ranges::count(methods_to_compare(signed_data), "leiden") == 0);
}
