#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <cmath>
#include <map>
#include <numbers>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/text_builder.hpp"

using namespace mesoscope;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

TEST_CASE("numbers are written as the standard library's shortest text", "[base]") {
  Random random(3);
  for (int draw = 0; draw < 200'000; ++draw) {
    const double scale = std::pow(10.0, random.below(9));
    const double value = std::round(random.normal() * std::pow(10.0, random.below(13))) / scale;
    std::array<char, 32> text{};
    char* end = value == std::trunc(value)
                    ? std::to_chars(text.data(), text.data() + 32, static_cast<std::int64_t>(value)).ptr
                    : std::to_chars(text.data(), text.data() + 32, value).ptr;
    if (exact_number(value) != std::string(text.data(), end))
      FAIL(exact_number(value) << " for " << text.data());
  }
  CHECK(exact_number(-0.0) == "0");
}

TEST_CASE("a text builder keeps parts of any length in order", "[base]") {
  Random random(4);
  TextBuilder builder;
  std::string expected;
  for (int part = 0; part < 2000; ++part) {
    const std::string text(random.below(part % 50 == 0 ? 9000 : 80), static_cast<char>('a' + part % 26));
    builder.add(part, text, ' ', 0.25, text, "end");
    expected += concat(part, text, " 0.25", text, "end");
  }
  const std::string built = std::move(builder).finish();
  CHECK(built == expected);
}

TEST_CASE("the portable functions agree with the C library", "[base]") {
  Random random(1);
  for (int draw = 0; draw < 2000; ++draw) {
    const double x = std::exp(random.uniform(-700, 700));
    const double y = random.uniform(-40, 40);
    CHECK_THAT(math::log(x), WithinRel(std::log(x), 1e-15));
    CHECK_THAT(math::log(1 + y / 50), WithinRel(std::log(1 + y / 50), 1e-15));
    CHECK_THAT(math::log1p(y * 1e-9), WithinRel(std::log1p(y * 1e-9), 1e-15));
    CHECK_THAT(math::exp(17 * y), WithinRel(std::exp(17 * y), 1e-15));
    CHECK_THAT(math::log_gamma(y * y),
               WithinRel(std::lgamma(y * y), 1e-14) || WithinAbs(std::lgamma(y * y), 1e-13));
    CHECK_THAT(math::direction(y).x, WithinAbs(std::cos(2 * std::numbers::pi * y), 1e-13));
    CHECK_THAT(math::direction(y).y, WithinAbs(std::sin(2 * std::numbers::pi * y), 1e-13));
  }
  CHECK_THAT(math::digamma(1), WithinAbs(-std::numbers::egamma, 1e-13));
  CHECK_THAT(math::log(5e-324), WithinRel(std::log(5e-324), 1e-15));
  CHECK((math::log(0) == -INFINITY && math::exp(-INFINITY) == 0 && math::exp(800) == INFINITY &&
         math::pow(0, 2) == 0));
}

TEST_CASE("each distribution has its mean and variance", "[base]") {
  Random random(2);
  const auto check = [](const std::function<double()>& draw, double mean, double variance) {
    constexpr int draws = 20'000;
    double sum = 0;
    double squares = 0;
    for (int index = 0; index < draws; ++index) {
      const double deviation = draw() - mean;
      sum += deviation;
      squares += deviation * deviation;
    }
    CHECK_THAT(sum / draws, WithinAbs(0, 4 * std::sqrt(variance / draws)));
    CHECK_THAT(squares / draws, WithinRel(variance, 0.1));
  };
  check([&] { return random.below(10); }, 4.5, 8.25);
  check([&] { return random.normal(); }, 0, 1);
  check([&] { return random.gamma(0.5); }, 0.5, 0.5);
  check([&] { return random.beta(2, 3); }, 0.4, 0.04);
  check([&] { return static_cast<double>(random.poisson(3)); }, 3, 3);
  check([&] { return static_cast<double>(random.poisson(5000)); }, 5000, 5000);
  check([&] { return random.weighted(std::vector<double>{1, 0, 3}); }, 1.5, 0.75);
}

TEST_CASE("a shuffle gives every order alike", "[base]") {
  Random random(3);
  std::map<std::vector<std::uint32_t>, int> counts;
  for (int draw = 0; draw < 6000; ++draw) ++counts[random.permutation(3)];
  CHECK(counts.size() == 6);
  for (const auto& [order, count] : counts) CHECK(std::abs(count - 1000) < 120);
}

TEST_CASE("parallel_for does each task once, and passes on the first failure", "[base]") {
  const Context context{.threads = 2};
  std::vector<int> visits(1000);
  parallel_for(context, 10, [&](std::size_t outer) {
    parallel_for(context, 100, [&](std::size_t inner) { ++visits[100 * outer + inner]; });
  });
  CHECK(visits == std::vector<int>(1000, 1));
  CHECK_THROWS_AS(parallel_for(context, 50,
                               [](std::size_t index) {
                                 if (index == 20) throw DataError("first");
                                 if (index > 20) throw UsageError("later");
                               }),
                  DataError);
}

TEST_CASE("numbers are written for people and for machines", "[base]") {
  CHECK(concat(1234567.8, ' ', 0.123456, ' ', 12, ' ', counted(2000, "node")) ==
        "1,234,568 0.1235 12 2,000 nodes");
  CHECK(parse_number(exact_number(0.1 + 0.2)) == 0.1 + 0.2);
  CHECK(parse_number("2,5", ',') == 2.5);
  CHECK((!parse_number("nan") && !parse_number("1x") && !parse_number("")));
  CHECK(date_text(1353283200 + 3600) == "2012-11-19 01:00");
}
