#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <cmath>

#include "base/error.hpp"
#include "catalogue/catalogue.hpp"
#include "generate/generator.hpp"
#include "graph/operations.hpp"
#include "spectral/affinity.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace std::string_literals;
using Catch::Matchers::WithinAbs;

namespace {

double agreement(const Dataset& data, const char* method, Settings settings = {}) {
  const Result result = run(data, {.method = method, .settings = std::move(settings), .truth = "group"});
  fixtures::check_result(data, result);
  return *result.score("ari");
}

}  // namespace

TEST_CASE("the four distances", "[spectral]") {
  const std::vector<double> a = {1, 0, 2}, b = {1, 4, -1}, zero(3);
  CHECK(distance(Metric::l2, a, b) == 5);
  CHECK(distance(Metric::l1, a, b) == 7);
  CHECK(distance(Metric::hamming, a, b) == 2.0 / 3);
  CHECK_THAT(distance(Metric::cosine, a, b), WithinAbs(1 + 1 / std::sqrt(90), 1e-15));
  CHECK(distance(Metric::cosine, a, zero) == 1);
}

TEST_CASE("the tree finds the neighbours that all pairs give, ties included", "[spectral]") {
  Random random(1);
  Matrix points(300, 3);
  for (double& value : points.values) value = random.below(7);
  for (const Metric metric : {Metric::l2, Metric::l1}) {
    const auto between = [&](NodeId a, NodeId b) { return distance(metric, points.row(a), points.row(b)); };
    CHECK(nearest_neighbours(points, metric, 9) == nearest_of_all_pairs(300, between, 3, 9));
  }
  CHECK_THROWS_AS(nearest_of_all_pairs(1'000'000, {}, 50, 9), DataError);
}

TEST_CASE("single precision loses no neighbour in many dimensions, even beside a far cloud", "[spectral]") {
  Random random(2);
  for (const double far : {0.0, 1e4, 1e9}) {
    Matrix points(150, 20);
    for (double& value : points.values) value = 0.1 * random.below(3);
    for (NodeId point = 0; point < 150; point += 3) points(point, 0) += far;
    const auto between = [&](NodeId a, NodeId b) {
      return distance(Metric::l2, points.row(a), points.row(b));
    };
    CHECK(nearest_neighbours(points, Metric::l2, 9) == nearest_of_all_pairs(150, between, 20, 9));
  }
}

TEST_CASE("affinities follow their kernels, alone and combined", "[spectral]") {
  Dataset data = generate("blobs", {{"points", 3.0}});
  data.points.values = {0, 1, 1, 1, 4, 2};
  const auto weights = [&](const AffinityOptions& options) {
    return edges_of(affinity_graph(data, options)).weights;
  };
  CHECK_THAT(weights({.neighbours = 1, .sigma = 2}).at(1), WithinAbs(std::exp(-10.0 / 8), 1e-12));
  CHECK_THAT(weights({.neighbours = 1}).at(0), WithinAbs(std::exp(-1 / std::sqrt(170)), 1e-12));
  CHECK(weights({.neighbours = 1, .mutual = true}).size() == 1);
  CHECK_THAT(weights({.sigma = 1, .kernels = "3 * l1(x1) + hamming( x1, x2 )"}).at(0),
             WithinAbs(0.75 * std::exp(-0.5) + 0.25 * 0.5, 1e-12));
  for (const char* text : {"l3", "l2+", "0*l2", "l2(x1", "l2(x1)x", "x*l1"})
    CHECK_THROWS_AS(weights({.kernels = text}), UsageError);
  CHECK_THROWS_AS(weights({.kernels = "l2(height)"}), DataError);
}

TEST_CASE("spectral clustering parts moons and circles, and k-means cannot", "[spectral]") {
  for (const char* shape : {"moons", "circles"}) {
    const Dataset data = generate(shape);
    for (const char* laplacian : {"normalised", "random-walk", "unnormalised"})
      CHECK(agreement(data, "spectral", {{"laplacian", std::string(laplacian)}}) == 1);
    CHECK(agreement(data, "spectral", {{"k", 2.0}, {"metric", "l1"s}, {"width", "global"s}}) == 1);
    CHECK(agreement(data, "spectral", {{"k", 2.0}, {"mutual", true}, {"neighbours", 15.0}}) > 0.98);
    CHECK(agreement(data, "fiedler") == 1);
    CHECK(agreement(data, "kmeans", {{"k", 2.0}}) < 0.3);
  }
}

TEST_CASE("blobs are counted, and standardising undoes a change of units", "[spectral]") {
  Dataset data = generate("blobs", {{"k", 4.0}, {"dimensions", 3.0}, {"spread", 0.6}});
  for (const char* method : {"spectral", "kmeans", "gmm"}) CHECK(agreement(data, method) == 1);
  for (NodeId point = 0; point < data.node_count(); ++point) data.points(point, 0) = 1e4 * std::sin(point);
  const Result raw = run(data, {"kmeans", {{"k", 4.0}}, 1, "group"});
  CHECK(raw.notes.at(0).ends_with("--standardise."));
  CHECK(agreement(data, "spectral", {{"k", 4.0}, {"standardise", true}}) > *raw.score("ari") + 0.3);
}

TEST_CASE("auto gives shapes to spectral clustering and clouds to a mixture", "[spectral][statistical]") {
  const auto check = [](const Dataset& data, const std::string& method, double least) {
    const Result result = run(data, {.method = "auto", .truth = "group"});
    INFO(data.name << ": " << result.notes.at(0));
    CHECK(result.notes.at(0).find(" is " + method) != std::string::npos);
    CHECK(*result.score("ari") >= least);
  };
  for (const char* shape : {"moons", "circles"}) check(generate(shape), "spectral", 1);
  check(generate("blobs", {{"k", 1.0}}), "gmm", 1);
  check(generate("blobs", {{"k", 5.0}, {"spread", 1.4}}), "gmm", 0.85);
  Dataset wide = generate("blobs", {{"k", 4.0}, {"dimensions", 20.0}, {"spread", 0.6}});
  for (NodeId point = 0; point < wide.node_count(); ++point) wide.points(point, 0) = 1e4 * std::sin(point);
  check(wide, "spectral", 0.95);
}
