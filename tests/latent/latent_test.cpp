#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>
#include <cmath>

#include "catalogue/catalogue.hpp"
#include "generate/generator.hpp"
#include "latent/beliefs.hpp"
#include "latent/graphon.hpp"
#include "latent/space.hpp"
#include "linalg/dense.hpp"
#include "support/blockmodel.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace mesoscope::latent;
using namespace std::string_literals;
using blockmodel::column_of;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

Result checked(const Dataset& data, const char* method, const Settings& settings = {},
               const char* truth = "group") {
  Result result = run(data, {.method = method, .settings = settings, .truth = truth});
  fixtures::check_result(data, result);
  return result;
}

double distance(const Matrix& positions, NodeId first, NodeId second) {
  return std::hypot(positions(first, 0) - positions(second, 0), positions(first, 1) - positions(second, 1));
}

double likelihood_by_definition(const Graph& graph, const Space& space) {
  double sum = 0;
  for (NodeId first = 0; first < graph.node_count(); ++first) {
    for (NodeId second = 0; second < first; ++second) {
      const double chance = space.chance(distance(space.positions, first, second));
      sum += std::log(std::ranges::binary_search(graph.out.row(first), second) ? chance : 1 - chance);
    }
  }
  return sum;
}

Matrix planted_positions(const Dataset& data) {
  Matrix positions(data.node_count(), 2);
  for (NodeId node = 0; node < positions.rows; ++node) {
    positions(node, 0) = *data.attribute("x1").number(node);
    positions(node, 1) = *data.attribute("x2").number(node);
  }
  return positions;
}

/// After the best shift, turn, mirroring and scaling.
double procrustes_correlation(Matrix first, Matrix second) {
  centre_columns(first);
  centre_columns(second);
  const auto trace_norm = [](const Matrix& a, const Matrix& b) {
    const std::vector<double> values = thin_svd(product(transposed(a), b)).values;
    return values[0] + values[1];
  };
  return trace_norm(first, second) / std::sqrt(trace_norm(first, first) * trace_norm(second, second));
}

}  // namespace

TEST_CASE("the quadrature integrates the Bernstein polynomials exactly", "[latent]") {
  const Quadrature rule = legendre_rule(5);
  CHECK_THAT(rule.points[0], WithinAbs((1 - 0.906179845938664) / 2, 1e-14));  // DLMF table 3.5.1.
  const Matrix basis = bernstein_basis(rule.points, 9);
  for (std::uint32_t term = 0; term < basis.columns; ++term) {
    double integral = 0;
    for (std::uint32_t point = 0; point < basis.rows; ++point)
      integral += rule.weights[point] * basis(point, term);
    CHECK_THAT(integral, WithinAbs(0.1, 1e-13));
  }
}

TEST_CASE("on k cliques the beliefs gain ln k an edge, less the cost of the groups", "[latent]") {
  const NodeId k = GENERATE(2, 20), size = 10 * k;
  const Dataset data = fixtures::planted(size, static_cast<GroupId>(k), 1, 0, 1);
  Matrix start(size, k, 0.6 / k);
  for (NodeId node = 0; node < size; ++node) start(node, node % k) += 0.4;
  Beliefs beliefs(data.graph, {identity_matrix(k), Matrix(1, k, 1.0 / k), Partition(size, 0)}, start);
  for (int sweep = 0; sweep < 30; ++sweep) beliefs.sweep({});
  CHECK(beliefs.settled());
  CHECK_THAT(beliefs.model().couplings(0, 0), WithinAbs(k, 1e-4));
  CHECK_THAT(beliefs.gain(), WithinAbs((45 * k - size) * std::log(k), 1e-2));
}

TEST_CASE("aligned metadata raises accuracy, and random metadata does not lower it",
          "[latent][statistical]") {
  const bool ordered = GENERATE(false, true);
  double aligned = 0, random = 0, alone = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const auto fit = [&](double alignment) {
      return checked(
          generate("metadata-prior", {{"alignment", alignment}, {"ordered", ordered}}, {.seed = seed}),
          "metadata-prior", {{"k", 2.0}});
    };
    const Result helped = fit(0.6), unhelped = fit(0);
    CHECK(helped.score("log10_odds_of_metadata") > 3);
    CHECK(unhelped.score("log10_odds_of_metadata") < 1);
    aligned += *helped.score("error_rate") / 5;
    random += *unhelped.score("error_rate") / 5;
    alone +=
        *checked(generate("metadata-prior", {}, {.seed = seed}), "sbm", {{"k", 2.0}}).score("error_rate") / 5;
  }
  CHECK(aligned < 0.75 * random);
  CHECK(random <= alone);
}

TEST_CASE("random metadata is no evidence on a large network either", "[latent][statistical]") {
  const Dataset data =
      generate("metadata-prior", {{"nodes", 20'000.0}, {"k", 3.0}, {"mixing", 0.45}, {"alignment", 0.0}});
  CHECK(checked(data, "metadata-prior").score("log10_odds_of_metadata") < 1);
}

TEST_CASE("metadata with many rare values does not talk itself into the groups", "[latent]") {
  Dataset data = generate("metadata-prior", {{"mixing", 0.4}});
  Random random(3);
  data.attributes.push_back(
      make_attribute("noise", fixtures::random_partition(random, data.node_count(), 150)));
  CHECK(checked(data, "metadata-prior", {{"metadata", "noise"s}, {"ordered", false}})
            .score("log10_odds_of_metadata") < 1);
}

TEST_CASE("the teams that disagree with their conference include the independents", "[latent]") {
  const Dataset football = fixtures::sample("football");
  const Result result = checked(football, "planted-partition", {}, "conference");
  const std::vector<std::string>& labels = column_of(result, "disagreements", "label").texts;
  CHECK(std::ranges::count(labels, "Independents") >= 3);
  CHECK(std::ranges::count(labels, "Big Ten") == 0);
}

TEST_CASE("the latent space's likelihood and its slope follow the definition", "[latent]") {
  const Dataset data = generate("latent-space", {{"nodes", 25.0}, {"mean_degree", 8.0}});
  const Space space{GENERATE(Link::logistic, Link::gaussian), 0.7, planted_positions(data)};
  Random random(1);
  CHECK_THAT(log_likelihood(data.graph, space, random),
             WithinRel(likelihood_by_definition(data.graph, space), 1e-9));
  const Slope slope = likelihood_slope(data.graph, space, random);
  const auto difference = [&](auto coordinate) {
    Space above = space, below = space;
    coordinate(above) += 1e-5;
    coordinate(below) -= 1e-5;
    return (likelihood_by_definition(data.graph, above) - likelihood_by_definition(data.graph, below)) / 2e-5;
  };
  CHECK_THAT(slope.intercept, WithinAbs(difference([](Space& at) -> double& { return at.intercept; }), 1e-4));
  for (std::size_t index = 0; index < 50; index += 7) {
    CHECK_THAT(slope.positions.values[index],
               WithinAbs(difference([&](Space& at) -> double& { return at.positions.values[index]; }), 1e-4));
  }
}

TEST_CASE("sampled pairs stand for all of them", "[latent][statistical]") {
  const Dataset data = generate("latent-space", {{"nodes", 1500.0}});
  const Space space{Link::gaussian, 1.4, planted_positions(data)};
  REQUIRE(!takes_all_pairs(1500));
  Random random(1);
  double mean = 0;
  for (int draw = 0; draw < 50; ++draw) mean += log_likelihood(data.graph, space, random) / 50;
  CHECK_THAT(mean, WithinRel(likelihood_by_definition(data.graph, space), 0.01));
}

TEST_CASE("the latent space recovers planted positions", "[latent][statistical]") {
  const Dataset data = generate("latent-space", {{"nodes", GENERATE(200.0, 2000.0)}});
  const Result result = checked(data, "latent-space", {{"link", GENERATE("logistic"s, "gaussian"s)}});
  CHECK(procrustes_correlation(result.embedding, planted_positions(data)) > 0.95);
}

TEST_CASE("the graphon recovers a line and blocks, and finds nothing in noise", "[latent][statistical]") {
  const std::uint64_t seed = GENERATE(1, 2, 3);
  const Result line = checked(generate("graphon", {}, {.seed = seed}), "graphon", {{"against", "position"s}});
  CHECK(column_of(line, "correlations", "correlation").numbers[0] > 0.95);
  CHECK(checked(generate("sbm", {{"nodes", 300.0}, {"inside", 0.2}, {"between", 0.02}}, {.seed = seed}),
                "graphon")
            .score("ari") > 0.95);
  CHECK(checked(generate("sbm", {{"nodes", 200.0}, {"matrix", "0.02,0.2;0.2,0.02"s}}, {.seed = seed}),
                "graphon")
            .score("ari") > 0.95);
  CHECK(checked(generate("erdos-renyi", {}, {.seed = seed}), "graphon").score("groups") == 1);
}
