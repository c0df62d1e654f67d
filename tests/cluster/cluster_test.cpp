#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cluster/selection.hpp"
#include "cluster/silhouettes.hpp"
#include "generate/shapes.hpp"
#include "linalg/kernels.hpp"
#include "score/agreement.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using Catch::Matchers::WithinAbs;

namespace {

Dataset iris() {
  const std::vector<InputFile> files = {
      {"iris.points.csv", fixtures::file_bytes("assets/samples/iris.points.csv")}};
  return read_dataset(files);
}

double agreement(const Dataset& data, const Partition& groups) {
  return adjusted_rand_index(contingency(data.attribute("group").codes, groups));
}

double gap(const Matrix& points, std::size_t point, const Matrix& centres, std::size_t centre) {
  return squared_distance(points.row(point).data(), centres.row(centre).data(), points.columns);
}

}  // namespace

TEST_CASE("k-means finds the best of all partitions of a few points", "[cluster]") {
  Random random(1);
  for (int draw = 0; draw < 8; ++draw) {
    Matrix points(8, 2);
    for (double& value : points.values) value = 1e6 + random.normal();
    double lowest = INFINITY;
    fixtures::for_each_partition(8, [&](const Partition& groups) {
      if (group_count(groups) != 3) return;
      const std::vector<std::uint32_t> sizes = group_sizes(groups);
      double inertia = 0;
      for (NodeId a = 0; a < 8; ++a) {
        for (NodeId b = 0; b < a; ++b)
          inertia += groups[a] == groups[b] ? gap(points, a, points, b) / sizes[groups[a]] : 0;
      }
      lowest = std::min(lowest, inertia);
    });
    CHECK_THAT(kmeans(points, {.k = 3}).inertia, WithinAbs(lowest, 1e-7));
  }
}

TEST_CASE("the recorded steps are Lloyd's, and end in the answer", "[cluster]") {
  const int k = GENERATE(11, 37);
  Matrix points = blob_points({.points = 1500, .k = k, .dimensions = 3, .spread = 3}).points;
  // So far from the mean, single precision cannot tell the centres apart.
  const double far = GENERATE(0, 1e4);
  for (NodeId point = 0; point < points.rows; point += 2) points(point, 0) += far;
  std::vector<Step> steps;
  const KMeans fit = kmeans(points, {.k = k, .starts = 3}, {.steps = &steps});
  REQUIRE(steps.size() > (far > 0 ? 2 : 4));
  CHECK(fit.groups == kmeans(points, {.k = k, .starts = 3}, {.threads = 2}).groups);
  CHECK((steps.back().groups == fit.groups && steps.back().centres.values == fit.centres.values));
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Step& step = steps[index];
    CHECK((index == 0 || step.value <= steps[index - 1].value + 1e-6));
    if (step.caption.starts_with("Each centre moves")) continue;
    int misplaced = 0;
    for (NodeId point = 0; point < points.rows; ++point) {
      for (GroupId centre = 0; centre < k; ++centre)
        misplaced += gap(points, point, step.centres, centre) <
                     gap(points, point, step.centres, step.groups[point]) - 1e-9;
    }
    CHECK(misplaced == 0);
  }
}

TEST_CASE("relocation mends a poor start, and copies of one point stay together", "[cluster]") {
  const Dataset data = blob_points({.points = 600, .k = 30, .spread = 0.4});
  Matrix crowded(30, 2);
  std::copy_n(data.points.values.begin(), 60, crowded.values.begin());
  CHECK(agreement(data, kmeans(data.points, {.k = 30, .relocate = false, .centres = &crowded}).groups) < 0.8);
  CHECK(agreement(data, kmeans(data.points, {.k = 30, .centres = &crowded}).groups) == 1);
  const Dataset copies = blob_points({.points = 40, .k = 2, .spread = 0});
  CHECK(agreement(copies, kmeans(copies.points, {.k = 5}).groups) == 1);
}

TEST_CASE("a far group is found even if the sample for the starts misses it", "[cluster]") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Matrix points = blob_points({.points = 30'000, .k = 3}, {.seed = seed}).points;
    points(0, 0) = points(1, 0) = 2000;
    const KMeans fit = kmeans(points, {.k = 4, .starts = 2}, {.seed = seed});
    CHECK(group_sizes(fit.groups)[fit.groups[0]] == 2);
    CHECK(fit.inertia < 1.001 * kmeans(points, {.k = 4, .starts = 2, .relocate = false}).inertia);
  }
}

TEST_CASE("on the irises, inertia, silhouette and BIC are scikit-learn's", "[cluster]") {
  const Matrix points = iris().points;
  const KMeans fit = kmeans(points, {.k = 3});
  CHECK_THAT(fit.inertia, WithinAbs(78.851441, 1e-5));
  CHECK_THAT(Silhouettes(TiledCloud(points)).mean(fit.groups), WithinAbs(0.552819, 1e-5));
  for (const auto& [type, bic] : {std::pair(Covariance::spherical, 853.82),
                                  {Covariance::diagonal, 744.64},
                                  {Covariance::tied, 633.85},
                                  {Covariance::full, 580.86}})
    CHECK_THAT(fit_mixture(points, fit.groups, {.covariance = type}).bic, WithinAbs(bic, 0.2));
}

TEST_CASE("the silhouette of part of the points stands for that of all", "[cluster]") {
  const Dataset data = blob_points({.points = 3001, .k = 4, .spread = 3});
  const Partition& groups = data.attribute("group").codes;
  const std::vector<std::uint32_t> sizes = group_sizes(groups);
  double expected = 0;
  for (NodeId point = 0; point < groups.size(); ++point) {
    std::vector<double> means(4);
    for (NodeId other = 0; other < groups.size(); ++other)
      means[groups[other]] += std::sqrt(gap(data.points, point, data.points, other)) /
                              (sizes[groups[other]] - (groups[other] == groups[point] ? 1 : 0));
    const double inside = std::exchange(means[groups[point]], INFINITY), outside = std::ranges::min(means);
    expected += (outside - inside) / std::max(inside, outside) / 3001;
  }
  CHECK_THAT(Silhouettes(TiledCloud(data.points)).mean(groups), WithinAbs(expected, 0.01));
}

TEST_CASE("a series of k-means gives the same in any order", "[cluster]") {
  const Dataset data = blob_points({.points = 400, .k = 20, .spread = 0.3});
  const TiledCloud cloud(data.points);
  KMeansSeries rising(cloud, 20, 1), falling(cloud, 20, 1);
  const Partition few = rising.groups(7, 3, {}), many = falling.groups(20, 1, {});
  CHECK(falling.groups(7, 3, {.threads = 2}) == few);
  CHECK(rising.groups(20, 1, {}) == many);
  CHECK(agreement(data, many) == 1);
}

TEST_CASE("each step of a mixture raises the likelihood", "[cluster]") {
  const Dataset data = blob_points({.points = 300, .stretch = 5}, {.seed = 3});
  std::vector<Step> steps;
  const Mixture fit = scan_mixtures(data.points, {.range = {3, 3}}, {.steps = &steps}).best;
  REQUIRE(steps.size() > 1);
  CHECK(std::ranges::is_sorted(steps, {}, &Step::value));
  CHECK((steps.back().groups == fit.groups && steps.back().covariances.values == fit.covariances.values));
  CHECK(fit.covariance == Covariance::full);
}

TEST_CASE("silhouette and BIC count the blobs", "[cluster]") {
  for (const int k : {2, 5, 17}) {
    const Matrix points = blob_points({.points = 30 * k, .k = k, .dimensions = 3, .spread = 0.5}).points;
    CHECK(scan_silhouettes(points, {2, 24}).best == k);
    CHECK(std::cmp_equal(scan_mixtures(points, {.range = {1, 24}}).best.means.rows, k));
  }
  CHECK(scan_mixtures(blob_points({.k = 1}).points, {}).best.means.rows == 1);
  const SilhouetteScan sampled =
      scan_silhouettes(blob_points({.points = 9000, .spread = 0.5}).points, {2, 4});
  CHECK((sampled.best == 3 && sampled.sample_size == 2000));
}
