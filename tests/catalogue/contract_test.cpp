// What every method in the catalogue promises.
#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "catalogue/catalogue.hpp"
#include "support/examples.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;

namespace {

bool has_parameter(const Method& method, std::string_view name) {
  return std::ranges::count(method.parameters, name, &Parameter::name) > 0;
}

std::vector<Dataset> data_that_suits(const Method& method) {
  std::vector<Dataset> all = fixtures::ordinary_data();
  std::erase_if(all, [&](const Dataset& data) { return !method.misfit(data).empty(); });
  REQUIRE(!all.empty());
  return all;
}

void check_result_or_message(const Dataset& data, const Request& request) {
  try {
    fixtures::check_result(data, run(data, request));
  } catch (const DataError& error) {
    CHECK(std::string_view(error.what()).ends_with('.'));
  }
}

}  // namespace

TEST_CASE("every method is fully declared", "[contract]") {
  std::set<std::string> ids;
  for (const Method& method : methods()) {
    INFO(method.id);
    CHECK(ids.insert(method.id).second);
    CHECK((!method.title.empty() && method.summary.ends_with('.') && !method.references.empty()));
    std::set<std::string> names = {"seed", "threads", "truth", "json", "figures", "nodes", "output", "shard"};
    for (const Parameter& parameter : read_parameters().list()) names.insert(parameter.name);
    for (const Parameter& parameter : method.parameters) {
      INFO(parameter.name);
      CHECK(names.insert(parameter.name).second);
      CHECK(parameter.help.ends_with('.'));
      CHECK(parameter.check(parameter.fallback) == parameter.fallback);
    }
  }
}

TEST_CASE("awkward data gives a valid result or a message", "[contract]") {
  for (const Dataset& data : fixtures::awkward_data()) {
    for (const Method& method : methods()) {
      INFO(method.id << " on " << data.name);
      check_result_or_message(data, {.method = method.id});
      if (!has_parameter(method, "k")) continue;
      for (const double k : {1, 2, 4}) {
        INFO("k = " << k);
        check_result_or_message(data, {.method = method.id, .settings = {{"k", k}}});
      }
    }
  }
}

TEST_CASE("more groups than nodes is refused", "[contract]") {
  for (const Method& method : methods()) {
    INFO(method.id);
    const Dataset data = data_that_suits(method)[0];
    const Request request{.method = method.id, .settings = {{"k", data.node_count() + 1.0}}};
    if (has_parameter(method, "k")) {
      CHECK_THROWS_AS(run(data, request), DataError);
    } else {
      CHECK_THROWS_AS(run(data, request), UsageError);
    }
  }
}

TEST_CASE("the seed decides the answer, at any number of threads", "[contract]") {
  for (const Method& method : methods()) {
    for (const Dataset& data : data_that_suits(method)) {
      INFO(method.id << " on " << data.name);
      Request request{.method = method.id, .seed = 7};
      if (method.restartable) request.settings = {{"restarts", 2.0}};
      const Result one = run(data, request, {.threads = 1});
      const Result two = run(data, request, {.threads = 2});
      fixtures::check_result(data, one);
      CHECK(one.groups == two.groups);
      CHECK(one.embedding.values == two.embedding.values);
      for (const Score& score : one.scores) CHECK(two.score(score.name) == score.value);
    }
  }
}

TEST_CASE("every method reports progress and can be cancelled", "[contract]") {
  for (const Method& method : methods()) {
    INFO(method.id);
    Monitor monitor;
    monitor.on_progress = [&](double, std::string_view) { monitor.cancelled = true; };
    try {
      static_cast<void>(run(data_that_suits(method)[0], {.method = method.id}, {.monitor = &monitor}));
    } catch (const Cancelled&) {
      SUCCEED();
    }
    CHECK(monitor.cancelled);
  }
}

TEST_CASE("the best of the shards is the whole run's result", "[contract]") {
  const Dataset data = fixtures::planted(120, 4, 0.12, 0.06, 3);
  const Request request{.method = "louvain", .settings = {{"restarts", 7.0}}};
  std::vector<Result> shards;
  shards.reserve(3);
  for (std::uint32_t index = 0; index < 3; ++index) shards.push_back(run(data, request, {}, {index, 3}));
  const Result whole = run(data, request);
  CHECK(std::ranges::min(shards, is_better).groups == whole.groups);
  CHECK(whole.score("modularity") > run(data, {.method = "louvain"}).score("modularity"));
}
