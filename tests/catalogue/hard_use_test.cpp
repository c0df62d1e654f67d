// Every method on a few hundred odd data sets with odd settings, some of the runs cancelled part of the way.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/report.hpp"
#include "support/examples.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;

namespace {

/// Near the default or at an end of the range, but never so high that the run would only be long.
Value odd_value(const Parameter& parameter, const Dataset& data, Random& random) {
  using Type = Parameter::Type;
  if (parameter.type == Type::flag) return random.chance(0.5);
  if (parameter.type == Type::choice) return parameter.choices[random.below(parameter.choices.size())];
  if (parameter.type == Type::attribute) return std::string(random.chance(0.9) ? "colour" : "missing");
  if (parameter.type == Type::text)
    return std::string(std::array{"colour", "1,2", "day", "l1(x0)", "?"}[random.below(5)]);
  const auto* usual = std::get_if<double>(&parameter.fallback);
  const double low = std::max(parameter.range.low, -5.0);
  const double high = std::min(parameter.range.high, parameter.name == "k"
                                                         ? data.node_count() + 1.0
                                                         : std::max(low + 3, usual != nullptr ? *usual : 0));
  const double value = std::array{low, high, low + 1e-9, random.uniform(low, high)}[random.below(4)];
  return parameter.type == Type::whole ? std::round(value) : value;
}

}  // namespace

TEST_CASE("odd data, odd settings and cancelling give a valid result or a message", "[contract]") {
  const Method* method = &methods()[GENERATE(range(std::size_t{0}, methods().size()))];
  const char* given_seed = std::getenv("MESOSCOPE_HARD_USE_SEED");
  const std::uint64_t seed = given_seed != nullptr ? std::stoull(given_seed) : 1;
  int finished = 0;
  for (std::uint64_t trial = 0, sent = 0; sent < 200 && trial < 10'000; ++trial) {
    Random random(derive_seed(seed, trial));
    const Dataset data = fixtures::odd_data(random);
    if (!method->misfit(data).empty()) continue;
    ++sent;
    Request request{.method = method->id, .seed = trial, .truth = random.chance(0.3) ? "colour" : ""};
    for (const Parameter& parameter : method->parameters) {
      if (random.chance(parameter.type == Parameter::Type::attribute ? 0.8 : 0.2))
        request.settings.push_back({parameter.name, odd_value(parameter, data, random)});
    }
    INFO("trial " << trial << ": " << command_line(request, data.name));
    Monitor monitor;
    std::thread canceller;
    if (random.chance(0.3)) {
      canceller =
          std::thread([&monitor, wait = std::chrono::microseconds(random.below(1 << random.below(13)))] {
            std::this_thread::sleep_for(wait);
            monitor.cancelled = true;
          });
    }
    try {
      fixtures::check_result(
          data, run(data, request, {.threads = 1 + static_cast<int>(trial % 2), .monitor = &monitor}));
      ++finished;
    } catch (const Cancelled&) {
      CHECK(monitor.cancelled);
    } catch (const DataError& error) {
      CHECK(std::string_view(error.what()).ends_with('.'));
    } catch (const UsageError& error) {
      CHECK(std::string_view(error.what()).ends_with('.'));
    } catch (const std::exception& error) {
      FAIL_CHECK(error.what());
    }
    if (canceller.joinable()) canceller.join();
  }
  INFO(method->id);
  CHECK(finished >= 20);
}
