#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "catalogue/catalogue.hpp"
#include "generate/generator.hpp"
#include "graph/operations.hpp"
#include "linalg/kernels.hpp"
#include "score/agreement.hpp"
#include "spectral/embed.hpp"
#include "spectral/skip_gram.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace std::string_literals;
using Catch::Matchers::WithinAbs;

namespace {

const std::array every_method = {"ase", "lse", "spectral", "score", "score-plus", "scoreh-plus"};

Result judged(const Dataset& data, const char* method, Settings settings = {}) {
  Result result = run(data, {.method = method, .settings = std::move(settings), .truth = "group"});
  fixtures::check_result(data, result);
  return result;
}

const Figure& figure(const Result& result, std::string_view id) {
  const auto found = std::ranges::find(result.figures, id, &Figure::id);
  REQUIRE(found != result.figures.end());
  return *found;
}

void check_starts_with(const std::vector<double>& values, const std::vector<double>& expected,
                       double tolerance) {
  REQUIRE(values.size() >= expected.size());
  for (std::size_t index = 0; index < expected.size(); ++index)
    CHECK_THAT(values[index], WithinAbs(expected[index], tolerance));
}

Dataset keep_edges(Dataset data, const auto& keep) {
  data.graph = reweighted(data.graph, [&](NodeId a, NodeId b, double) { return keep(a, b) ? 1 : 0; });
  return data;
}

}  // namespace

TEST_CASE("the karate club has graspologic's singular values and elbows", "[spectral]") {
  const Result result = run(fixtures::sample("karate"), {"ase", {{"elbow", 2.0}, {"unit_rows", false}}});
  const std::vector<double>& values = result.tables[0].columns[0].numbers;
  check_starts_with(values, {7.00355, 5.24477, 4.21281, 3.19014, 3.06830, 2.85553}, 1e-5);
  CHECK(find_elbows(values, 2) == std::vector<std::uint32_t>{2, 3});
  CHECK(result.embedding.columns == 3);
  CHECK(find_elbows(std::vector{5.0, 5.0, 1.0, 1.0}, 3) == std::vector<std::uint32_t>{2, 4});
}

TEST_CASE("a full directed embedding gives the matrix back", "[spectral]") {
  const Dataset data =
      make_dataset(fixtures::graph_of(4, {{0, 1, 2}, {1, 2, -1}, {2, 0, 3}, {2, 3, 0.5}, {3, 2, 4}}, true));
  const Matrix positions =
      run(data, {"ase", {{"dimensions", 4.0}, {"unit_rows", false}, {"augment", false}}}).embedding;
  Matrix rest(4, 4);
  data.graph.for_each_edge([&](NodeId from, NodeId to, double weight) { rest(from, to) = weight; });
  for (std::size_t cell = 0; cell < 16; ++cell) {
    for (std::size_t axis = 0; axis < 4; ++axis)
      rest.values[cell] -= positions(cell / 4, axis) * positions(cell % 4, 4 + axis);
    CHECK_THAT(rest.values[cell], WithinAbs(0, 1e-9));
  }
}

TEST_CASE("weights pass to ranks", "[spectral]") {
  const Graph graph = fixtures::graph_of(3, {{0, 1, 5}, {1, 2, 2}});
  check_starts_with(edges_of(pass_to_ranks(graph, Ranks::nonzero)).weights, {0.7, 0.3}, 1e-12);
  check_starts_with(edges_of(pass_to_ranks(graph, Ranks::all)).weights, {0.35, 0.15}, 1e-12);
  check_starts_with(edges_of(pass_to_ranks(graph, Ranks::zero_boost)).weights, {1, 2.0 / 3}, 1e-12);
}

TEST_CASE("the textbook's three block models come out as it says", "[spectral][statistical]") {
  int perfect = 0;
  std::array<int, 3> threes{};
  double mixture_lead = 0;
  constexpr int draws = 15;
  for (std::uint64_t seed = 1; seed <= draws; ++seed) {
    const Dataset first =
        generate("sbm", {{"sizes", "50,40,30"s}, {"inside", 0.6}, {"between", 0.2}}, {.seed = seed});
    perfect += judged(first, "ase", {{"k", 3.0}}).score("ari") == 1;
    const Dataset second =
        generate("sbm", {{"sizes", "50,40,30"s}, {"matrix", ".5,.2,.2;.2,.5,.2;.2,.2,.4"s}}, {.seed = seed});
    const Dataset third = generate("dcsbm",
                                   {{"sizes", "50,100,60"s},
                                    {"matrix", ".3,.25,.3;.25,.6,.1;.3,.1,.4"s},
                                    {"propensities", "1,1;1,1.2;.8,1.5"s}},
                                   {.seed = seed});
    const Setting elbow{"elbow", 2.0}, raw{"unit_rows", false}, mixture{"clustering", "gmm"s},
        three{"k", 3.0};
    threes[0] += judged(second, "ase").score("groups") == 3;

    threes[2] += judged(third, "ase", {mixture}).score("groups") == 3;
    threes[1] += judged(third, "ase", {elbow, raw, mixture}).score("groups") == 3;
    mixture_lead += *judged(third, "ase", {elbow, raw, three, mixture}).score("ari") -
                    *judged(third, "ase", {elbow, raw, three}).score("ari");
  }
  CHECK(perfect >= draws - 2);
  for (const int count : threes) CHECK(count > draws / 2);
  CHECK(mixture_lead / draws > 0.02);
}

TEST_CASE("with no k, planted groups are counted and found", "[spectral][statistical]") {
  const Dataset hubs = generate("dcsbm", {{"nodes", 480.0}, {"k", 4.0}, {"inside", 0.2}, {"between", 0.02}});
  Dataset two_mode = keep_edges(generate("sbm", {{"nodes", 240.0}, {"inside", 0.5}}),
                                [](NodeId a, NodeId b) { return (a + b) % 2 == 1; });
  for (NodeId node = 0; node < 240; ++node) two_mode.sides.push_back(node % 2);
  for (const Dataset& data : {hubs, two_mode, generate("sbm", {{"directed", true}}),
                              generate("lfr", {{"nodes", 600.0}, {"min_size", 25.0}, {"mixing", 0.2}})}) {
    for (const char* method : every_method) {
      INFO(method << " on " << data.name << " of " << data.node_count());
      const Result result = judged(data, method);
      CHECK(result.score("groups") == group_count(data.attribute("group").codes));
      CHECK(result.score("ari") > 0.93);
    }
  }
  CHECK(judged(hubs, "lse", {{"clustering", "gmm"s}}).score("ari") > 0.9);
  CHECK(judged(generate("erdos-renyi", {{"nodes", 400.0}}), "score-plus").score("groups") == 1);
}

TEST_CASE("groups that avoid each other are found by magnitude", "[spectral]") {
  const Dataset data = generate("sbm", {{"inside", 0.03}, {"between", 0.4}});
  CHECK(judged(data, "ase").score("ari") == 1);
  CHECK(judged(data, "score-plus", {{"disassortative", true}}).score("ari") == 1);
  CHECK(judged(generate("sbm", {{"directed", true}, {"matrix", "0,.3,0;0,0,.3;.3,0,0"s}}), "lse")
            .score("ari") == 1);
}

TEST_CASE("components are split or kept whole, and stray nodes are placed", "[spectral]") {
  // Two groups in one component, a third in another, and then three lone nodes.
  const Dataset data =
      keep_edges(generate("sbm", {{"sizes", "50,50,40,3"s}, {"inside", 0.4}, {"between", 0.02}}),
                 [](NodeId a, NodeId b) { return (a < 100) == (b < 100) && b < 140; });
  for (const char* method : every_method) {
    INFO(method);
    CHECK(judged(data, method).score("ari") == 1);
    const Result three = judged(data, method, {{"k", 3.0}});
    CHECK((three.score("groups") == 3 && three.score("errors") == 3));
    CHECK(misplaced_count(contingency(three.alternatives.at(0).groups, data.attribute("group").codes)) == 0);
  }
  CHECK(judged(data, "fiedler").score("conductance") == 0);
}

TEST_CASE("the SCORE family has its published errors", "[spectral]") {
  const Dataset karate = fixtures::sample("karate");
  const Result plus = run(karate, {"score-plus", {{"k", 2.0}}});
  check_starts_with(figure(plus, "eigenvalues").panels[0].series[0].y, {0.7501, 0.6128, 0.4939}, 1e-4);
  CHECK(plus.score("eigenvectors") == 2);
  CHECK(run(karate, {"score-plus", {{"k", 2.0}, {"weak_gap", 0.2}}}).score("eigenvectors") == 3);
  CHECK_THAT(*plus.score("modularity"), WithinAbs(0.360, 5e-4));

  Dataset blogs = fixtures::sample("polblogs");
  const Graph both_ways = undirected(blogs.graph);
  const Partition pieces = components(both_ways);
  blogs.graph = both_ways;
  blogs = keep_edges(blogs, [](NodeId, NodeId) { return true; });
  Partition leaning = blogs.attribute("leaning").codes;
  for (NodeId node = 0; node < leaning.size(); ++node)
    leaning[node] = pieces[node] == 0 ? leaning[node] : no_group;
  blogs.attributes = {make_attribute("group", leaning)};
  CHECK(judged(blogs, "score", {{"k", 2.0}}).score("errors") == 58);
  const Result plain = judged(blogs, "score-plus", {{"k", 2.0}});
  CHECK(plain.score("errors") == 51);
  CHECK(judged(blogs, "score-plus", {{"k", 2.0}, {"refine", true}}).score("modularity") >
        plain.score("modularity"));
}

TEST_CASE("the Katz operator is the dense inverse, and a diverging sum is refused", "[spectral]") {
  const Dataset karate = fixtures::sample("karate");
  constexpr double beta = 0.1;
  Matrix system = identity_matrix(34);
  karate.graph.for_each_edge([&](NodeId a, NodeId b, double) { system(a, b) = system(b, a) = -beta; });
  Matrix proximity = cholesky_solve(cholesky(system).value(), identity_matrix(34));
  std::vector<double> degrees(34);
  for (NodeId node = 0; node < 34; ++node) {
    proximity(node, node) -= 1;
    degrees[node] = 34 * mean_of(proximity.row(node));
  }
  const double ridge = 0.1 * std::ranges::max(degrees);
  for (std::size_t cell = 0; cell < proximity.values.size(); ++cell)
    proximity.values[cell] /= std::sqrt((degrees[cell / 34] + ridge) * (degrees[cell % 34] + ridge));
  std::vector<double> expected = symmetric_eigen(proximity).values;
  expected.resize(4);
  check_starts_with(
      figure(run(karate, {"scoreh-plus", {{"k", 2.0}, {"beta", beta}}}), "eigenvalues").panels[0].series[0].y,
      expected, 1e-7);
  CHECK_THROWS_AS(run(karate, {"scoreh-plus", {{"beta", 0.15}}}), DataError);

  for (const char* rbf : {"gaussian", "multiquadric", "inverse-multiquadric"}) {
    const Result swept = run(karate, {"scoreh-plus", {{"k", 2.0}, {"rbf", std::string(rbf)}}});
    fixtures::check_result(karate, swept);
    CHECK(swept.score("modularity") == std::ranges::max(figure(swept, "shape-sweep").panels[0].series[0].y));
    CHECK(run(karate,
              {"scoreh-plus", {{"k", 2.0}, {"rbf", std::string(rbf)}, {"shape", *swept.score("shape")}}})
              .groups == swept.groups);
  }
}

TEST_CASE("a solver that does not converge says so", "[spectral]") {
  const Dataset data = generate("erdos-renyi", {{"nodes", 400.0}});
  for (const char* method : every_method) {
    const Result result = judged(data, method, {{"k", 4.0}, {"solver_steps", 10.0}});
    CHECK((result.score("converged") == 0 && result.verdict.ends_with("did not converge.")));
  }
}

TEST_CASE("the karate club's Fiedler value and sweep cut are the known ones", "[spectral]") {
  const Dataset karate = fixtures::sample("karate");
  Partition sides(34);
  for (const NodeId node : {0, 1, 3, 4, 5, 6, 7, 10, 11, 12, 13, 16, 17, 19, 21}) sides[node] = 1;
  const Result sign = run(karate, {"fiedler", {{"cut", "sign"s}}});
  CHECK_THAT(*sign.score("fiedler_value"), WithinAbs(0.468525, 1e-6));
  CHECK(sign.groups == sides);
  sides[2] = 1;
  const Result sweep = run(karate, {"fiedler"});
  CHECK_THAT(*sweep.score("normalised_fiedler_value"), WithinAbs(0.132272, 1e-6));
  CHECK_THAT(*sweep.score("conductance"), WithinAbs(10.0 / 76, 1e-12));
  CHECK(sweep.groups == sides);
  CHECK(group_sizes(run(karate, {"fiedler", {{"cut", "median"s}}}).groups)[1] == 17);
}

TEST_CASE("block matrices and their likelihoods have the known values", "[spectral]") {
  Dataset karate = fixtures::sample("karate");
  Partition clubs(34, 1);
  for (const NodeId node : {0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 16, 17, 19, 21}) clubs[node] = 0;
  const auto estimate = [](Dataset data, const Partition& groups) {
    data.attributes = {make_attribute("group", groups)};
    return judged(data, "block-matrix", {{"groups", "group"s}});
  };
  const Result factions = estimate(karate, clubs);
  check_starts_with(figure(factions, "block-matrix").panels[0].series[0].cells.values,
                    {0.228758, 0.034722, 0.034722, 0.275}, 1e-6);
  check_starts_with(figure(factions, "degree-corrected-block-matrix").panels[0].series[0].cells.values,
                    {70 * 156 / 6400.0, 10 * 156 / 6080.0}, 1e-12);
  clubs[8] = 0;
  const Result joined = estimate(karate, clubs);
  check_starts_with({*joined.score("log_likelihood"), *joined.score("log_evidence")},
                    {-198.499367, -206.832236}, 1e-6);

  const Dataset triangles =
      make_dataset(fixtures::graph_of(6, {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {4, 5}, {3, 5}}));
  const Result two = estimate(triangles, {0, 0, 0, 1, 1, 1}), one = estimate(triangles, Partition(6));
  check_starts_with({*two.score("log_likelihood"), *two.score("log_evidence"), *one.score("log_likelihood"),
                     *one.score("log_evidence")},
                    {-3.139489, -7.272398, -10.363850, -11.542096}, 1e-6);
  CHECK_THAT(*estimate(triangles, {0, 1, 2, 3, 4, 5}).score("log_evidence"),
             WithinAbs(-15 * std::log(2), 1e-9));
  const Result arcs =
      judged(generate("sbm", {{"sizes", "90,80"s}, {"matrix", ".5,.3;0,.2"s}, {"directed", true}}),
             "block-matrix", {{"groups", "group"s}});
  check_starts_with(figure(arcs, "block-matrix").panels[0].series[0].cells.values, {0.5, 0.3, 0, 0.2}, 0.02);
}

TEST_CASE("node2vec walks with the paper's biases, and finds planted groups", "[spectral]") {
  const Graph graph = fixtures::graph_of(4, {{0, 1}, {0, 2}, {1, 2, 2}, {1, 3, 3}});
  const BiasedWalker walker(graph, 0.5, 3);
  Random random(1);
  std::vector<double> shares(4);
  for (int draw = 0; draw < 20'000; ++draw) shares[walker.step(0, 1, random)] += 1.0 / 20'000;
  check_starts_with(shares, {0.4, 0, 0.4, 0.2}, 0.015);
  const Dataset data = generate("sbm", {{"inside", 0.4}, {"between", 0.03}});
  for (const char* clustering : {"kmeans", "gmm"})
    CHECK(judged(data, "node2vec", {{"clustering", std::string(clustering)}}).score("ari") > 0.95);
}

TEST_CASE("a window of skip-gram climbs the gradient of its likelihood", "[spectral]") {
  constexpr std::size_t size = 75;
  SkipGram model(12, size, Random(1));
  Matrix inputs = model.positions(), outputs(12, size);
  Random random(2);
  for (int window = 0; window < 60; ++window) {
    const std::vector<NodeId> nodes = random.permutation(12);
    const std::span around = std::span(nodes).subspan(8),
                    negatives = std::span(nodes).subspan(1, 1 + window % 7);
    model.learn(nodes[0], around, negatives, 0.2F);
    const Matrix old_inputs = inputs, old_outputs = outputs;
    for (const NodeId node : around) {
      for (const NodeId target : std::span(nodes).first(negatives.size() + 1)) {
        const double* input = old_inputs.row(node).data();
        const double* output = old_outputs.row(target).data();
        // The model looks the chance up in steps of 1/64.
        const double score = (std::floor(64 * dot(input, output, size)) + 0.5) / 64;
        const double step = 0.2 * ((target == nodes[0] ? 1 : 0) - 1 / (1 + std::exp(-score)));
        add_multiple(inputs.row(node).data(), step, output, size);
        add_multiple(outputs.row(target).data(), step, input, size);
      }
    }
  }
  REQUIRE(std::ranges::max(inputs.values) > 0.1);
  check_starts_with(model.positions().values, inputs.values, 2e-3);
}

TEST_CASE("more groups than eigenvalues examined are still found", "[spectral][statistical]") {
  const Dataset data =
      generate("sbm", {{"nodes", 2400.0}, {"k", 150.0}, {"inside", 0.8}, {"between", 0.001}});
  for (const char* method : {"lse", "score-plus"}) CHECK(judged(data, method).score("ari") > 0.95);
}

TEST_CASE("steps are in the coordinates of the embedding, with a place for every node", "[spectral]") {
  const Dataset data = keep_edges(generate("sbm"), [](NodeId a, NodeId) { return a > 0; });
  for (const char* clustering : {"kmeans", "gmm"}) {
    std::vector<Step> steps;
    const Result result = run(data, {"ase", {{"clustering", std::string(clustering)}}}, {.steps = &steps});
    REQUIRE(!steps.empty());
    CHECK(
        (steps.back().groups.at(0) == no_group && steps.back().centres.columns == result.embedding.columns));
    CHECK(misplaced_count(contingency(steps.back().groups, result.groups)) == 0);
  }
}
