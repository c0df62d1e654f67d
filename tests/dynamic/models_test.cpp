// The spectral methods, block models and topic models in time.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cmath>

#include "dynamic/dsbm.hpp"
#include "dynamic/ekf.hpp"
#include "dynamic/fusion.hpp"
#include "dynamic/pisces.hpp"
#include "dynamic/support.hpp"
#include "generate/blocks.hpp"
#include "generate/generator.hpp"
#include "score/agreement.hpp"

using namespace mesoscope;
using namespace mesoscope::dynamic;
using namespace mesoscope::fixtures;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

BlockCounts counts_of(const Graph& graph, const Partition& groups) {
  BlockCounts counts(group_count(groups), graph.directed);
  counts.add(make_snapshot(graph), groups);
  return counts;
}

Graph block_snapshot(const Matrix& chances, const Partition& groups, std::uint64_t seed) {
  return make_graph(groups.size(), draw_block_edges({}, chances, group_members(groups),
                                                    std::vector<double>(groups.size(), 1), {.seed = seed}));
}

}  // namespace

TEST_CASE("without smoothing, PisCES and fusion are spectral clustering of each snapshot", "[dynamic]") {
  const Dataset data = in_time("planted128");
  const History alone = history_of(pisces(data, {.k = 4, .smoothing = 0}));
  CHECK(history_of(spectral_fusion(data, {.k = 4, .span = 1})) == alone);
  const Timeline timeline = make_timeline(data, {});
  for (std::size_t step = 0; step < timeline.size(); step += 3) {
    const Matrix basis = leading_basis(normalised_adjacency(timeline[step].graph), 4, {});
    CHECK(misplaced_count(contingency(cluster_basis(timeline[step], basis, {}, 50), alone[step])) <= 6);
  }
}

TEST_CASE("fusion does not depend on the signs of eigenvectors", "[dynamic]") {
  const Timeline timeline = make_timeline(in_time("planted128"), {});
  std::vector<Matrix> bases;
  for (std::size_t step = 0; step < 3; ++step)
    bases.push_back(leading_basis(normalised_adjacency(timeline[step].graph), 4, {}));
  const Matrix before = fuse_bases(bases, 4);
  for (double& value : bases[1].row(2)) value = -value;
  const Matrix overlap = product(before, transposed(fuse_bases(bases, 4)));
  for (std::size_t vector = 0; vector < 4; ++vector)
    CHECK_THAT(std::abs(overlap(vector, vector)), WithinAbs(1, 1e-9));
}

TEST_CASE("each method reaches its known accuracy on the two benchmarks", "[dynamic][statistical]") {
  const Dataset planted = in_time("planted128");
  const Dataset corrected = in_time("dcsbm500");
  const Setting four{"k", 4.0}, ten{"k", 10.0};
  CHECK(mean_nmi(planted, "pisces", {four, {"smoothing", 0.1}}) >= 0.85);
  CHECK(mean_nmi(corrected, "pisces", {ten, {"smoothing", 0.1}}) >= 0.90);
  CHECK(mean_nmi(planted, "pisces") >= 0.85);
  CHECK(mean_nmi(corrected, "pisces") >= 0.90);
  CHECK(mean_nmi(planted, "spectral-fusion", {four}) >= 0.65);
  CHECK(mean_nmi(corrected, "spectral-fusion", {ten}) >= 0.62);
  CHECK(mean_nmi(planted, "dsbm", {four}) >= 0.92);
  CHECK(mean_nmi(planted, "dsbm", {four, {"online", true}}) >
        mean_nmi(planted, "per-snapshot", {four, {"base", std::string("spectral")}}) + 0.1);
  CHECK(mean_nmi(planted, "lda-g", {four}) >= 0.27);
  CHECK(mean_nmi(planted, "dynamic-topics", {four}) >= 0.68);
}

TEST_CASE("the flat block model gives the scores worked out by hand", "[dynamic]") {
  const auto check = [](const BlockCounts& counts, double likelihood, double evidence) {
    CHECK_THAT(counts.log_likelihood(), WithinAbs(likelihood, 1e-6));
    CHECK_THAT(counts.log_evidence(), WithinAbs(evidence, 1e-6));
  };
  check(counts_of(two_triangles(), {0, 0, 0, 1, 1, 1}), -3.139489, -7.272398);
  check(counts_of(two_triangles(), {0, 0, 0, 0, 0, 0}), -10.363850, -11.542096);
  const Dataset karate = sample("karate", {.weight_column = "none"});
  check(counts_of(karate.graph, karate.attribute("club").codes), -198.499367, -206.832236);
}

TEST_CASE("a Gibbs step of the dynamic block model agrees with the posterior counted afresh", "[dynamic]") {
  const EdgeModel model = GENERATE(EdgeModel::bernoulli, EdgeModel::geometric);
  Random random(5);
  std::vector<Graph> graphs;
  for (int step = 0; step < 4; ++step) {
    EdgeList edges;
    for (int edge = 0; edge < 14; ++edge) {
      const NodeId source = random.below(12);
      edges.add(source, random.below(12));
    }
    graphs.push_back(make_graph(12, edges));
  }
  const Timeline timeline = make_timeline(stacked(graphs), {}, {.weights = model == EdgeModel::geometric});
  History history;
  for (const Snapshot& snapshot : timeline.snapshots)
    history.push_back(among_present(snapshot, random_partition(random, 12, 3)));
  DynamicBlocks state(timeline, history, 0, 4, 3, model);
  for (std::size_t step = 0; step < 4; ++step) {
    for (const NodeId node : timeline[step].nodes) {
      const GroupId from = history[step][node];
      const double before = DynamicBlocks(timeline, history, 0, 4, 3, model).log_posterior();
      const std::span<double> scores = state.lift(step, node);
      state.place(step, node, (from + 1) % 3);
      CHECK_THAT(scores[(from + 1) % 3] - scores[from],
                 WithinAbs(DynamicBlocks(timeline, history, 0, 4, 3, model).log_posterior() - before, 1e-8));
    }
  }
}

TEST_CASE("the screen hides no move that the exact posterior favours, and rules out most", "[dynamic]") {
  const EdgeModel model = GENERATE(EdgeModel::bernoulli, EdgeModel::geometric);
  const double nodes = GENERATE(24.0, 200.0);
  const Dataset data =
      generate("dynamic-planted", {{"nodes", nodes}, {"mean_degree", nodes / 8}, {"mixing", 0.3}});
  const Timeline timeline = make_timeline(data, {});
  History history = history_of(dsbm(data, {.k = 4}));
  DynamicBlocks state(timeline, history, 0, timeline.size(), 4, model);
  state.refresh_screen();
  std::uint64_t hidden = 0, ruled_out = 0;
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    for (const NodeId node : timeline[step].nodes) {
      const GroupId own = history[step][node];
      const double most = state.most_gain(step, node);
      const std::span<double> scores = state.lift(step, node);
      state.place(step, node, own);
      for (GroupId group = 0; group < 4; ++group)
        hidden += group != own && scores[group] - scores[own] > most ? 1 : 0;
      ruled_out += most < 0 ? 1 : 0;
    }
  }
  CHECK(hidden == 0);
  CHECK((nodes < 100 || 10 * ruled_out > 9 * timeline.appearances()));
}

TEST_CASE("draws by score come as often as the exponentials say", "[dynamic]") {
  // At -0.39 the envelope is furthest from the exponential.
  const std::vector<double> scores = {-2000, 7 - 0.39, 7, 4, -INFINITY};
  const double sum = 1 + std::exp(-0.39) + std::exp(-3);
  Random random(6);
  std::vector<double> shares(scores.size());
  for (int draw = 0; draw < 400'000; ++draw) shares[draw_by_score(scores, random)] += 1.0 / 400'000;
  for (std::size_t index = 0; index < scores.size(); ++index)
    CHECK_THAT(shares[index], WithinAbs(std::exp(scores[index] - 7) / sum, 0.003));
}

TEST_CASE("the dynamic block model gives back the chances of moves and edges", "[dynamic]") {
  const Result result = dsbm(in_time("planted128"));
  REQUIRE(result.score("groups") == 4);
  for (std::size_t cell = 0; cell < 16; ++cell) {
    CHECK_THAT(table_of(result, "transitions").columns[2].numbers[cell],
               WithinAbs(cell % 5 == 0 ? 0.9 : 0.033, 0.04));
    CHECK_THAT(table_of(result, "block_probabilities").columns[2].numbers[cell],
               WithinAbs(cell % 5 == 0 ? 8.0 / 31 : 8.0 / 96, 0.02));
  }
}

TEST_CASE("the dynamic block model follows groups until none of their first members is left",
          "[dynamic][statistical]") {
  CHECK(mean_nmi(generate("dynamic-planted", {{"steps", 50.0}, {"mixing", 0.4}}), "dsbm") > 0.95);
}

TEST_CASE("the Kalman filter beats the raw densities, and its bands hold the truth", "[dynamic]") {
  Random random(2);
  double filtered = 0, raw = 0, held = 0, cells = 0;
  for (int draw = 0; draw < 10; ++draw) {
    Partition groups(128);
    for (GroupId node = 0; node < 128; ++node) groups[node] = node % 4;
    Matrix logits(4, 4, std::log(0.0834 / 0.9166));
    for (std::size_t group = 0; group < 4; ++group) logits(group, group) = std::log(0.258 / 0.742);
    std::vector<Matrix> chances(10, logits);
    std::vector<Graph> graphs;
    for (Matrix& now : chances) {
      BlockCounts(4, false).for_each_block([&](std::uint32_t row, std::uint32_t column) {
        logits(row, column) += 0.1 * random.normal();
        now(row, column) = now(column, row) = 1 / (1 + std::exp(-logits(row, column)));
      });
      graphs.push_back(block_snapshot(now, groups, random.next()));
    }
    Dataset data = stacked(graphs);
    data.attributes.push_back(make_attribute("team", groups));
    const Result result = ekf_blocks(data, {.known = "team", .shared_drift = 0});
    const Table& table = table_of(result, "block_probabilities");
    for (std::size_t row = 0; row < table.row_count(); ++row, ++cells) {
      const auto cell = [&](std::size_t column) { return table.columns[column].numbers[row]; };
      const auto team = [&](std::size_t column) {
        return std::stoi(
            table_of(result, "known_groups").columns[1].texts[static_cast<std::size_t>(cell(column))]);
      };
      const double truth = chances[row / 10](team(1), team(2));
      filtered += std::pow(cell(3) - truth, 2);
      raw += std::pow(cell(6) - truth, 2);
      held += cell(4) <= truth && truth <= cell(5) ? 1 : 0;
    }
  }
  CHECK(filtered < 0.7 * raw);
  CHECK_THAT(held / cells, WithinAbs(0.95, 0.025));
}

TEST_CASE("the slopes of the filter's score are its differences, even after a sudden change", "[dynamic]") {
  BlockCounts counts(2, true);
  counts.pairs.values = {1e6, 2e6, 2e6, 3e6};
  counts.edges.values = {2e5, 1e4, 4e4, 6e5};
  BlockFilter filter(counts, {});
  filter.update(counts);
  counts.edges.values = {2.5e5, 3e5, 3e4, 3e5};
  const std::vector<MoveScreen::Block> slopes = filter.slopes(counts);
  for (std::size_t block = 0; block < 4; ++block) {
    BlockCounts more = counts;
    ++more.pairs.values[block];
    CHECK_THAT(filter.score(more) - filter.score(counts), WithinAbs(slopes[block].per_hole, 1e-4));
    ++more.edges.values[block];
    CHECK_THAT(filter.score(more) - filter.score(counts), WithinAbs(slopes[block].per_edge, 1e-4));
  }
}

TEST_CASE("the Kalman filter finds unknown groups, and refuses too many before it starts",
          "[dynamic][statistical]") {
  double filtered = 0, alone = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Dataset data = generate("dynamic-planted", {}, {.seed = seed});
    filtered +=
        *run(data, {.method = "ekf-sbm", .settings = {{"k", 4.0}}, .truth = "group"}).score("ari") / 5;
    alone += *run(data, {.method = "pisces", .settings = {{"k", 4.0}, {"smoothing", 0.0}}, .truth = "group"})
                  .score("ari") /
             5;
  }
  CHECK(filtered > 0.72);
  CHECK(filtered > alone + 0.05);
  CHECK_THROWS_WITH(ekf_blocks(in_time("planted128"), {.k = 40}), ContainsSubstring("820 blocks"));
}

TEST_CASE("the hierarchical model matches groups across layers whose nodes have nothing in common",
          "[dynamic][statistical]") {
  const Matrix chances = parse_number_rows(".9,.75,.5;.75,.6,.25;.5,.25,.1", "");
  Random random(4);
  double sum = 0;
  for (std::uint64_t draw = 0; draw < 10; ++draw) {
    std::vector<Graph> graphs;
    Partition truth, found;
    for (int layer = 0; layer < 5; ++layer) {
      Partition groups(200);
      for (GroupId& group : groups)
        group = static_cast<GroupId>(random.weighted(std::vector{45.0, 35.0, 25.0}));
      graphs.push_back(block_snapshot(chances, groups, random.next()));
      truth.insert(truth.end(), groups.begin(), groups.end());
    }
    for (const Slice& slice : run(stacked(graphs, true), {.method = "hsbm", .seed = draw}).slices)
      found.insert(found.end(), slice.groups.begin(), slice.groups.end());
    sum += normalised_mutual_information(contingency(truth, found));
  }
  CHECK(sum / 10 >= 0.93);
}

TEST_CASE("LDA-G shares out the node that two cliques have in common", "[dynamic]") {
  EdgeList edges;
  for (NodeId first = 0; first < 23; ++first) {
    for (NodeId second = first + 1; second < 23; ++second) {
      if (second <= 11 || first >= 11) edges.add(first, second);
    }
  }
  const Result result =
      run(make_dataset(make_graph(23, edges)), {.method = "lda-g", .settings = {{"k", 2.0}}});
  CHECK(result.slices.empty());
  CHECK(result.groups[0] != result.groups[22]);
  CHECK(result.memberships.shares_of(0)[0] > 0.8);
  CHECK_THAT(result.memberships.shares_of(11)[0], WithinAbs(0.5, 0.1));
}
