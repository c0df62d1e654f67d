#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "linalg/eigensolver.hpp"
#include "linalg/exponentials.hpp"
#include "linalg/kernels.hpp"
#include "linalg/multiply.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;

namespace {

double largest_difference(const Matrix& a, const Matrix& b) {
  REQUIRE(a.values.size() == b.values.size());
  double largest = 0;
  for (std::size_t at = 0; at < a.values.size(); ++at)
    largest = std::max(largest, std::abs(a.values[at] - b.values[at]));
  return largest;
}

/// The values expected, true residuals within the tolerance, and vectors at right angles.
EigenPairs check_pairs(const Operator& matrix, const EigenOptions& options, std::vector<double> expected,
                       std::uint64_t seed = 1) {
  std::ranges::sort(expected, std::greater(), [&](double value) { return eigen_rank(value, options.order); });
  EigenPairs pairs = leading_eigenpairs(matrix, options, {.seed = seed});
  REQUIRE(pairs.converged);
  REQUIRE(pairs.values.size() == options.count);
  std::vector<double> rest(matrix.size);
  for (std::size_t index = 0; index < options.count; ++index) {
    const double scale = std::max(1.0, std::abs(expected[index]));
    CHECK(std::abs(pairs.values[index] - expected[index]) < 20 * options.tolerance * scale);
    matrix.apply(pairs.vectors.row(index), rest);
    add_multiple(rest.data(), -pairs.values[index], pairs.vectors.row(index).data(), rest.size());
    CHECK(std::sqrt(dot(rest.data(), rest.data(), rest.size())) < 4 * options.tolerance * scale);
  }
  CHECK(largest_difference(product(pairs.vectors, transposed(pairs.vectors)),
                           identity_matrix(options.count)) < 1e-7);
  return pairs;
}

Operator diagonal_operator(const std::vector<double>& values) {
  return {static_cast<std::uint32_t>(values.size()),
          [values](std::span<const double> x, std::span<double> y) {
            std::ranges::transform(x, values, y.begin(), std::multiplies());
          }};
}

Matrix random_matrix(std::size_t rows, std::size_t columns, Random& random) {
  Matrix matrix(rows, columns);
  for (double& value : matrix.values) value = random.normal();
  return matrix;
}

}  // namespace

TEST_CASE("a ring's double eigenvalues are all found, across restarts", "[linalg]") {
  constexpr NodeId size = 301;
  EdgeList edges;
  std::vector<double> expected;
  for (NodeId node = 0; node < size; ++node) {
    edges.add(node, (node + 1) % size);
    expected.push_back(2 * std::cos(2 * std::numbers::pi * node / size));
  }
  const Operator ring = sparse_operator({make_graph(size, edges).out});
  check_pairs(ring, {.count = 7}, expected);
  check_pairs(ring, {.count = 6, .order = EigenOrder::magnitude}, expected);
  CHECK(!leading_eigenpairs(ring, {.count = 7, .most_products = 30}).converged);
}

TEST_CASE("values that repeat many times, or lie below zero, are found", "[linalg]") {
  Random random(2);
  for (std::uint64_t draw = 0; draw < 12; ++draw) {
    std::vector<double> values(90 + random.below(300));
    const std::uint32_t levels = draw % 2 == 0 ? 1 + random.below(6) : 60;
    for (double& value : values) value = random.below(levels) * 0.37 - (draw % 3 == 0 ? 30 : 1);
    const EigenOptions options{.count = 1 + random.below(draw == 5 ? 89 : 20),
                               .order = draw % 4 == 3 ? EigenOrder::magnitude : EigenOrder::highest};
    INFO("draw " << draw);
    check_pairs(diagonal_operator(values), options, values, draw);
  }
  check_pairs(diagonal_operator(std::vector<double>(100)), {.count = 3}, std::vector<double>(100));
}

TEST_CASE("sparse products and their leading pairs agree with the dense ones", "[linalg]") {
  Random random(3);
  constexpr NodeId size = 160, begin = 7;
  EdgeList edges;
  for (int edge = 0; edge < 900; ++edge) {
    const NodeId source = begin + random.below(size), target = begin + random.below(1 + random.below(size));
    edges.add(source, target, random.uniform(-1, 3));
  }
  const Graph graph = make_graph(begin + size, edges);
  const Matrix extras = random_matrix(2, begin + size, random);
  Matrix dense(size, size);
  for (NodeId node = begin; node < begin + size; ++node) {
    graph.out.for_each(node, [&](NodeId other, double weight) {
      dense(node - begin, other - begin) = extras(0, node) * weight * extras(0, other);
    });
    dense(node - begin, node - begin) += extras(1, node);
  }
  const Operator matrix = sparse_operator({graph.out, extras.row(0), extras.row(1), begin, begin + size});
  for (const EigenOrder order : {EigenOrder::highest, EigenOrder::magnitude})
    check_pairs(matrix, {.count = 12, .order = order, .tolerance = 1e-10}, symmetric_eigen(dense).values);
}

TEST_CASE("a product of many tiles is right, and the same on two threads", "[linalg]") {
  Random random(4);
  constexpr NodeId size = 70'000;
  EdgeList edges;
  for (NodeId node = 0; node < size; ++node) edges.add(node, node % 8 == 0 ? random.below(size) : 5);
  const Graph graph = make_graph(size, edges);
  std::vector<double> x(size), expected(size), y(size);
  for (double& value : x) value = random.below(100);
  for (NodeId node = 0; node < size; ++node)
    graph.out.for_each(node, [&](NodeId other, double weight) { expected[node] += weight * x[other]; });
  for (const int threads : {1, 2}) {
    sparse_operator({graph.out}, {.threads = threads}).apply(x, y);
    CHECK(y == expected);
  }
}

TEST_CASE("a dense block of ones is multiplied by octets as it would be by entries", "[linalg]") {
  constexpr NodeId begin = 5, end = 1106;
  Random random(1);
  EdgeList edges;
  std::vector<double> x(end - begin), y(x.size()), expected(x.size());
  for (double& value : x) value = random.below(1000);
  for (NodeId row = begin; row < end; ++row) {
    for (NodeId column = begin; column < row; ++column) {
      if (!random.chance(0.3)) continue;
      edges.add(row, column, 1);
      expected[row - begin] += x[column - begin];
      expected[column - begin] += x[row - begin];
    }
  }
  sparse_operator({make_graph(end + 2, edges).out, {}, {}, begin, end}).apply(x, y);
  CHECK(y == expected);
}

TEST_CASE("a guess saves products, and a wrong one hides nothing", "[linalg]") {
  std::vector<double> values(2000);
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = index < 3 ? 1.3 - 0.1 * static_cast<double>(index) : std::cos(index);
  const Operator matrix = diagonal_operator(values);
  const EigenPairs cold = check_pairs(matrix, {.count = 3}, values);
  CHECK(check_pairs(matrix, {.count = 3, .guess = &cold.vectors}, values).products < cold.products);
  const Matrix stale = select_rows(cold.vectors, std::vector<std::uint32_t>{1, 2});
  check_pairs(matrix, {.count = 2, .tolerance = 1e-4, .guess = &stale}, values);
  CHECK_THROWS_AS(leading_eigenpairs({10'000'000, {}}, {.count = 500}), DataError);
}

TEST_CASE("among plenty of large values, a blend of them comes cheaply", "[linalg]") {
  std::vector<double> values(3000);
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = (index < 100 ? 2 : 0) + std::cos(index) * (index < 100 ? 0.2 : 1);
  const Operator matrix = diagonal_operator(values);
  const EigenPairs exact = check_pairs(matrix, {.count = 20, .plenty_above = 2.19}, values);
  const EigenPairs blend = leading_eigenpairs(matrix, {.count = 20, .plenty_above = 1.1});
  CHECK(2 * blend.products < exact.products);
  for (std::size_t pair = 0; pair < 20; ++pair)
    CHECK(dot(blend.vectors.row(pair).data(), blend.vectors.row(pair).data(), 100) > 0.99);
}

TEST_CASE("products of every shape are the plain sums, to the bit", "[linalg]") {
  Random random(6);
  const Matrix left = random_matrix(9, 9, random), right = random_matrix(9, 19, random);
  for (std::size_t rows = 1; rows <= 9; rows += 4) {
    for (std::size_t columns = 1; columns <= 19; ++columns) {
      Matrix found(9, 19), expected(9, 19);
      multiply({rows, 7, columns}, {left.values.data(), 1, 9}, {right.values.data(), 19}, found.values.data(),
               19);
      for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t at = 0; at < 7; ++at)
          add_multiple(expected.row(row).data(), left(at, row), right.row(at).data(), columns);
      }
      CHECK(found.values == expected.values);
    }
  }
}

TEST_CASE("exponentials in bulk are those of the C library", "[linalg]") {
  Random random(7);
  std::vector<double> powers = {0, -1e9, 1e9};
  while (powers.size() < 501) powers.push_back(random.uniform(-300, 300));
  std::vector<double> values = powers;
  exponentiate(values.data(), values.size());
  CHECK(values[0] == 1);
  for (std::size_t at = 0; at < values.size(); ++at)
    CHECK(std::abs(values[at] / std::exp(std::clamp(powers[at], -300.0, 300.0)) - 1) < 2e-11);
}

TEST_CASE("the dense helpers give back what they factor", "[linalg]") {
  Random random(5);
  for (const auto& [rows, columns] : {std::pair(9, 4), std::pair(3, 7)}) {
    const Matrix matrix = random_matrix(rows, columns, random);
    ThinSvd svd = thin_svd(matrix);
    CHECK(std::ranges::is_sorted(svd.values, std::greater()));
    CHECK(largest_difference(product(transposed(svd.left), svd.left), identity_matrix(svd.values.size())) <
          1e-10);
    for (std::size_t at = 0; at < svd.left.values.size(); ++at)
      svd.left.values[at] *= svd.values[at % svd.values.size()];
    CHECK(largest_difference(product(svd.left, transposed(svd.right)), matrix) < 1e-10);
  }
  const Matrix tall = random_matrix(8, 5, random), right = random_matrix(5, 2, random);
  Matrix gram = product(transposed(tall), tall);
  CHECK(largest_difference(product(gram, cholesky_solve(cholesky(gram).value(), right)), right) < 1e-10);
  gram(2, 2) = -1;
  CHECK(!cholesky(gram));
}
