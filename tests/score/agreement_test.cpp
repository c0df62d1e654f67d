#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>

#include "score/agreement.hpp"
#include "score/modularity.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using Catch::Matchers::WithinAbs;

TEST_CASE("agreement scores equal scikit-learn's", "[score]") {
  const Contingency table = contingency(Partition{0, 0, 0, 1, 1, 1, 2, 2}, Partition{0, 0, 1, 1, 1, 2, 2, 2});
  CHECK_THAT(normalised_mutual_information(table), WithinAbs(0.558873, 1e-6));
  CHECK_THAT(adjusted_mutual_information(table), WithinAbs(0.319673, 1e-6));
  CHECK_THAT(adjusted_rand_index(table), WithinAbs(0.238095, 1e-6));
  CHECK(misplaced_count(table) == 2);
}

TEST_CASE("equal partitions score 1, and one group against several scores 0", "[score]") {
  for (const auto score : {normalised_mutual_information, adjusted_mutual_information, adjusted_rand_index}) {
    CHECK(score(contingency(Partition{0, 0, 0}, Partition{0, 0, 0})) == 1);
    CHECK(score(contingency(Partition{0, 1, 2, no_group}, Partition{2, 0, 1, 1})) == 1);
    CHECK_THAT(score(contingency(Partition{0, 0, 0, 0}, Partition{0, 0, 1, 2})), WithinAbs(0, 1e-12));
  }
}

TEST_CASE("adjusted scores are near 0 for unrelated partitions of many nodes", "[score]") {
  Random random(1);
  Partition first(120'000);
  Partition second(first.size());
  for (GroupId& group : first) group = static_cast<GroupId>(random.below(3));
  for (GroupId& group : second) group = static_cast<GroupId>(random.below(20'000));
  const Contingency table = contingency(first, second);
  CHECK(normalised_mutual_information(table) > 0.03);
  CHECK_THAT(adjusted_mutual_information(table), WithinAbs(0, 1e-3));
  CHECK_THAT(adjusted_rand_index(table), WithinAbs(0, 1e-3));
}

TEST_CASE("the best relabelling equals a search of all relabellings", "[score]") {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Partition first = fixtures::random_partition(random, 25, 5);
    const Partition second = fixtures::random_partition(random, 25, 5);
    const auto differing = [&](const std::vector<GroupId>& numbers) {
      int count = 0;
      for (std::size_t node = 0; node < first.size(); ++node)
        count += numbers[first[node]] != second[node] ? 1 : 0;
      return count;
    };
    std::vector<GroupId> numbers = {0, 1, 2, 3, 4};
    int fewest = differing(numbers);
    while (std::ranges::next_permutation(numbers).found) fewest = std::min(fewest, differing(numbers));
    CHECK(misplaced_count(contingency(first, second)) == fewest);
    CHECK(differing(best_relabelling(first, second)) == fewest);
  }
}

TEST_CASE("modularity equals networkx's", "[score]") {
  const Dataset karate = fixtures::sample("karate");
  Partition factions = karate.attribute("club").codes;
  CHECK_THAT(modularity(karate.graph, factions), WithinAbs(0.358235, 1e-6));
  factions[8] = 1 - factions[8];  // Member 9 sided with the officers but joined the other club.
  CHECK_THAT(modularity(karate.graph, factions), WithinAbs(0.371466, 1e-6));
  CHECK_THAT(modularity(karate.graph, factions, 0.5), WithinAbs(0.621631, 1e-6));
  const Graph arcs = fixtures::graph_of(5, {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 3}}, true);
  CHECK_THAT(modularity(arcs, Partition{0, 0, 0, 1, 1}), WithinAbs(1.0 / 3, 1e-12));
}
