#include "graph/edit.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "base/error.hpp"
#include "method/slices.hpp"
#include "score/profile.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using Catch::Matchers::WithinAbs;

TEST_CASE("an edited data set equals the same data read from a file", "[graph]") {
  const Dataset start = fixtures::from_text("source,target\n1,3\n3,b\n");
  const Edited grown = add_node(start);
  CHECK(grown.origins == std::vector<NodeId>{0, new_node, 1, 2});
  const Dataset edited = remove_edge(add_edge(add_edge(grown.data, 1, 3).data, 0, 1).data, 2, 0).data;
  const Dataset read = fixtures::from_text("source,target\n2,b\nb,3\n1,2\n");
  CHECK(edited.node_ids.fields() == read.node_ids.fields());
  CHECK(edited.graph.out.fields() == read.graph.out.fields());
}

TEST_CASE("a part keeps its attributes, times and layers", "[graph]") {
  const Dataset whole = fixtures::sample("aucs");
  const NodeLists groups = group_members(whole.attribute("group").codes);
  const Edited part = keep_nodes(whole, {groups[0].begin(), groups[0].end()});
  CHECK(part.data.attribute("group").values.size() == 1);
  CHECK(part.data.attribute("role").text(1) == whole.attribute("role").text(part.origins[1]));
  double layered_weight = 0;
  for (GroupId layer = 0; layer < 5; ++layer)
    layered_weight += slice_graph(part.data, {.layer = layer}).total_weight;
  CHECK(layered_weight == part.data.graph.total_weight);
  CHECK_THROWS_AS(add_edge(whole, 0, 1), DataError);
}

TEST_CASE("filters apply in turn", "[graph]") {
  const Dataset data =
      make_dataset(fixtures::graph_of(7, {{0, 1, 5}, {1, 2, 5}, {0, 2, 5}, {2, 3, 1}, {3, 4, 5}, {5, 6, 1}}));
  CHECK(apply_filter(data, {.giant_component = true}).origins == std::vector<NodeId>{0, 1, 2, 3, 4});
  CHECK(apply_filter(data, {.least_weight = 2, .giant_component = true}).origins ==
        std::vector<NodeId>{0, 1, 2});
  CHECK(apply_filter(data, {.least_degree = 2}).origins == std::vector<NodeId>{0, 1, 2, 3});
  CHECK_THROWS_AS(apply_filter(data, {.least_degree = 9}), DataError);
}

TEST_CASE("karate's two clubs, collapsed and profiled", "[graph]") {
  const Dataset karate = fixtures::sample("karate");
  const Partition& clubs = karate.attribute("club").codes;
  const Dataset collapsed = collapse(karate, clubs, std::vector<std::string>{"Hi", "Officer"}).data;
  CHECK(collapsed.graph.out.weights == std::vector<double>{35, 11, 11, 32});
  CHECK(collapsed.label(1) == "Officer");

  const Profile profile = profile_nodes(karate, karate.graph, group_members(clubs)[0]);
  CHECK(profile.edges_inside == 35);
  CHECK_THAT(*profile.density, WithinAbs(35.0 / 136, 1e-12));
  CHECK_THAT(*profile.conductance, WithinAbs(11.0 / 75, 1e-12));
  CHECK(profile.central[0] == 0);
  REQUIRE(profile.traits.size() == 1);
  CHECK(profile.traits[0].contrast == "Mr. Hi: 100% here, 0% elsewhere");
}
