#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <filesystem>
#include <map>

#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "lesson/formula.hpp"
#include "lesson/handout.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using Catch::Matchers::StartsWith;

namespace {

std::string_view asset(std::string_view path) {
  static std::map<std::string, std::string> files;
  const auto [entry, fresh] = files.try_emplace(std::string(path));
  if (fresh) entry->second = fixtures::file_bytes(concat("assets/", path));
  return entry->second;
}

struct Situation {
  Plan plan;
  Result result;
  Settings facts;
};

Situation play(const LessonStep& step, const Settings& choices) {
  const Settings setup = with_choices(step.setup, choices);
  Situation now{make_plan(setup, asset)};
  const Dataset data = follow_recipe(now.plan.recipe, asset);
  std::optional<Result> computed;
  if (!now.plan.request.method.empty() && now.plan.request.method != by_hand)
    computed = run(data, fitted_request(data, now.plan.request), {}, {}, now.plan.stepping);
  now.result = shown_result(data, now.plan, setup, computed ? &*computed : nullptr);
  now.facts = facts_of(setup, data, now.result);
  const std::string& show = now.plan.show;
  INFO("it shows " << show);
  CHECK((show == "network" || show == "matrix" || show == "table" ||
         std::ranges::count(now.result.figures, show, &Figure::id) > 0 ||
         std::ranges::count(now.result.tables, show.substr(show.find(':') + 1), &Table::name) > 0));
  return now;
}

std::string facts_text(const Settings& facts) {
  std::string text;
  for (const Setting& fact : facts) text += concat(fact.name, '=', value_text(fact.value).substr(0, 8), ' ');
  return text;
}

void check_question(const LessonStep& step, const LessonQuestion& question, const Settings& at_first) {
  INFO("the question on line " << question.line);
  const Settings facts = question.solution.empty() ? at_first : play(step, question.solution).facts;
  INFO(facts_text(facts));
  if (!question.answer.empty()) {
    const double right = std::get<double>(find_setting(facts, question.answer));
    CHECK(is_right(question, rounded_number(right, std::abs(right) < 10 ? 3 : 4),
                   facts));  // As the window shows it.
    CHECK(!is_right(question, exact_number(right + 2 * question.within + 0.01), facts));
    CHECK(!is_right(question, "no idea", facts));
  } else if (question.options.empty()) {
    CHECK(!is_right(question, "", at_first));
    CHECK(is_right(question, "", facts));
  } else {
    CHECK(std::ranges::count_if(question.options, [&](const auto& option) {
            return is_right(question, option.text, facts);
          }) == 1);
  }
}

void check_step(const LessonStep& step) {
  INFO("the step on line " << step.line);
  const Situation first = play(step, {});
  for (const std::string& score : split_trimmed(first.plan.scores, ",")) {
    INFO("the score " << score);
    CHECK((score.empty() || find_setting(first.facts, score).index() != 0));
  }
  for (const auto& item : step.items) {
    if (const auto* question = std::get_if<LessonQuestion>(&item))
      check_question(step, *question, first.facts);
    if (const auto* control = std::get_if<Control>(&item)) {
      std::vector<std::string> values = control->values;
      if (control->kind == Control::Kind::slider)
        values = {exact_number(control->from), exact_number(control->to)};
      for (const std::string& value : values) play(step, {{control->setting, value}});
    }
    if (const auto* paragraph = std::get_if<Paragraph>(&item)) {
      for (const TextRun& run : paragraph->runs)
        CHECK((run.formula || run.code || with_facts(run.text, first.facts).find("…") == std::string::npos));
    }
  }
  for (const Claim& claim : step.claims) {
    const Settings facts = claim.with.empty() ? first.facts : play(step, claim.with).facts;
    INFO("the check on line " << claim.line << ", with " << facts_text(facts));
    CHECK(claim.condition.holds(facts));
  }
}

const std::string small_lesson = "# T\n\n## One\n\n```data\nsample: karate\n```\n\n";

}  // namespace

TEST_CASE("every step of every lesson is as its text says", "[lesson][statistical]") {
  int lessons = 0;
  for (const auto& entry : std::filesystem::directory_iterator("assets/lessons")) {
    const std::string path = entry.path();
    INFO(path);
    ++lessons;
    for (const LessonStep& step : parse_lesson(fixtures::file_bytes(path), asset).steps) check_step(step);
  }
  CHECK(lessons == 8);
}

TEST_CASE("a mistake in a lesson gets its line", "[lesson]") {
  for (const auto& [text, line] :
       {std::pair("```run\nmethod: leyden\n```\n", 10),
        {"```run\nmethod: leiden\n\nresolution: -1\n```\n", 12},
        {"```rnu\n```\n", 9},
        {"Text\n\nand $\\unknown$.\n", 11},
        {"```question\nask: Why?\n```\n", 10},
        {"```run\nmethod: leiden\n```\n```control\nsetting: k\nfrom: 1\nto: 3\nstep: 1\n```\n", 13}}) {
    CHECK_THROWS_WITH(parse_lesson(small_lesson + text, asset), StartsWith(concat("Line ", line, ':')));
  }
  CHECK_THROWS_WITH(parse_lesson("# T\n\n## No data\n", asset), StartsWith("Line 3:"));
}

TEST_CASE("markup in a lesson is only text, also in the answers", "[lesson]") {
  const Lesson lesson = parse_lesson(
      small_lesson +
          "<script>x</script> ![a](b.png) **c**\n\n```question\nask: <img src=x>\nanswer: nodes\n```\n",
      asset);
  std::string shown;
  for (const TextRun& run : std::get<Paragraph>(lesson.steps[0].items[0]).runs) shown += run.text;
  CHECK(shown == "<script>x</script> a c");
  const std::string page =
      answers_page(lesson, {.attempts = {{"One", "<img src=x>", "<b>34", true, 1}}}, asset);
  CHECK((page.find("<img") == std::string::npos && page.find("<b>") == std::string::npos));
  CHECK((page.find("1 of 1 question") != std::string::npos && page.find("<svg") != std::string::npos));
}

TEST_CASE("a fraction stacks, and scripts stand off the line", "[lesson]") {
  const Formula formula = set_formula(
      R"(\frac{k_i^2}{2m})", 10, [](std::string_view text, float size) { return text_width(text, size); });
  REQUIRE(formula.pieces.size() == 5);
  const auto height = [&](std::size_t piece) { return -formula.pieces[piece].at.y; };
  CHECK((height(2) > height(0) && height(0) > height(1) && height(1) > 0 && height(3) < 0));
  CHECK(formula.pieces[1].at.x == formula.pieces[2].at.x);
}

TEST_CASE("settings survive a link", "[lesson]") {
  const Settings settings = {{"data.matrix", std::string("0.6,0.2;0.2,0.6")},
                             {"data.truth", std::string("a&b=ü %")}};
  CHECK(from_fragment(to_fragment(settings)) == settings);
}
