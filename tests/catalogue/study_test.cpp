#include "catalogue/study.hpp"

#include <catch2/catch_test_macros.hpp>

#include "base/error.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/report.hpp"
#include "catalogue/truth.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;

namespace {

Result conduct(const Dataset& data, const Study& study) {
  std::vector<Result> results;
  for (const Request& request : study_requests(study)) results.push_back(run(data, request));
  Result result = summarise_study(data, study, results);
  fixtures::check_result(data, result);
  return result;
}

}  // namespace

TEST_CASE("a sweep of the resolution settles on the planted groups", "[study]") {
  const Dataset data = fixtures::planted(200, 5, 0.4, 0.03, 1);
  const Result result = conduct(data, {{.method = "leiden", .truth = "planted"}, "resolution", "0:8:0.5"});
  CHECK(result.alternatives.size() == 17);
  CHECK(result.score("ari") == 1);
  for (const char* values : {"", "1", "1,x", "3:1", "0:1:0", "1:9999"})
    CHECK_THROWS_AS(study_requests({{"leiden"}, "resolution", values}), UsageError);
}

TEST_CASE("planted groups are stable over seeds, and groups in noise are not", "[study]") {
  const Study study{.base = {.method = "louvain", .truth = "planted"}, .seeds = 10};
  const Result planted = conduct(fixtures::planted(200, 5, 0.4, 0.03, 2), study);
  CHECK((planted.score("ari") == 1 && planted.score("settled_share") == 1));
  CHECK(conduct(fixtures::planted(200, 5, 0.05, 0.05, 2), study).score("mean_agreement") < 0.4);
}

TEST_CASE("names stay text in a command line and in a report", "[study]") {
  CHECK(
      command_line(Request{"leiden", {{"resolution", 2.0}, {"iterations", 2.0}}, 7, "it's $(x)"}, "a.csv") ==
      R"(mesoscope run leiden a.csv --resolution 2 --seed 7 --truth 'it'\''s $(x)')");
  Dataset data = fixtures::from_text("source,target\n<script>,b\nb,c\n");
  data.name = "<img src=x>";
  const SavedRun saved{.result = run(data, {.method = "leiden"}), .name = "</h1>"};
  Colouring colouring = result_colouring(saved.result);
  colouring.names = {"<b>"};
  const std::string html = html_report(data, saved, colouring, {});
  for (const char* markup : {"<script", "<img", "<b>"}) CHECK(html.find(markup) == std::string::npos);
  CHECK(html.find("doi:10.1038/s41598-019-41695-z") != std::string::npos);
}
