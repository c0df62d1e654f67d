#include "lesson/handout.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/report.hpp"
#include "catalogue/truth.hpp"
#include "figure/arrange.hpp"
#include "figure/matrix.hpp"
#include "figure/svg.hpp"

namespace mesoscope {
namespace {

/// Runs the step again, which gives the very result that the student saw.
Scene picture_of(const Settings& setup, AssetFinder find, Context context) {
  const Plan plan = make_plan(setup, find);
  const Dataset data = follow_recipe(plan.recipe, find, context);
  std::optional<Result> computed;
  if (!plan.request.method.empty() && plan.request.method != by_hand)
    computed = run(data, fitted_request(data, plan.request), context, {}, plan.stepping);
  const Result result = shown_result(data, plan, setup, computed ? &*computed : nullptr);
  const Colouring groups = result_colouring(result);
  NetworkStyle style{.colouring = groups,
                     .sizes = degree_sizes(data.graph),
                     .edge_groups = result.edge_groups,
                     .labels = plan.names};
  const Attribute* truth = data.find_attribute(plan.request.truth);
  if (plan.colour == Plan::Colours::none) style.colouring = {};
  if (plan.colour == Plan::Colours::truth && truth != nullptr) style.colouring = attribute_colouring(*truth);
  if (plan.colour == Plan::Colours::errors && truth != nullptr && computed)
    style.colouring = difference_colouring(result.groups, truth->codes);

  if (const auto figure = std::ranges::find(result.figures, plan.show, &Figure::id);
      figure != result.figures.end()) {
    return arrange(*figure, {groups, style.colouring, 700, 460}).scene;
  }
  if (plan.show == "matrix") {
    const MatrixPicture matrix(data, data.graph, style);
    return matrix.scene(matrix.overview(560, 460));
  }
  const Positions positions = plan_layout(data, plan, result, context);
  const NetworkPicture network(data, data.graph, positions, style);
  return network.scene(network.overview(600, 460));
}

}  // namespace

const Progress::Attempt* Progress::find(const LessonStep& in, const LessonQuestion& question) const {
  const auto found = std::ranges::find_if(attempts, [&](const Attempt& attempt) {
    return attempt.step == in.title && attempt.question == question.ask;
  });
  return found == attempts.end() ? nullptr : &*found;
}

std::pair<int, int> Progress::tally(const Lesson& lesson) const {
  std::pair<int, int> counts;
  for (const LessonStep& each : lesson.steps) {
    for (const auto& item : each.items) {
      const auto* question = std::get_if<LessonQuestion>(&item);
      if (question == nullptr) continue;
      ++counts.second;
      if (const Attempt* attempt = find(each, *question); attempt != nullptr && attempt->right)
        ++counts.first;
    }
  }
  return counts;
}

std::string answers_page(const Lesson& lesson, const Progress& progress, AssetFinder find,
                         const Context& context) {
  const auto [right, all] = progress.tally(lesson);
  std::string html = html_element("p", concat(right, " of ", counted(all, "question"), " answered rightly."));
  for (const LessonStep& step : lesson.steps) {
    context.progress(
        static_cast<double>(&step - lesson.steps.data()) / static_cast<double>(lesson.steps.size()),
        step.title);
    html += html_element("h2", step.title);
    Settings choices;
    for (const auto& item : step.items) {
      const auto* question = std::get_if<LessonQuestion>(&item);
      if (question == nullptr) continue;
      const Progress::Attempt* attempt = progress.find(step, *question);
      html += html_element("p", question->ask);
      if (attempt == nullptr) {
        html += html_element("blockquote", "Not answered.");
        continue;
      }
      choices = attempt->choices;
      std::vector<std::string> chosen;
      for (const Setting& choice : choices)
        chosen.push_back(concat(choice.name, " = ", value_text(choice.value)));
      html +=
          html_element("blockquote", concat(attempt->response, attempt->response.empty() ? "" : " — ",
                                            attempt->right ? "right" : "not yet right", ", after ",
                                            counted(attempt->tries, "try", "tries"),
                                            chosen.empty() ? "" : concat(", with ", listed(chosen)), '.'));
    }
    html += to_svg(picture_of(with_choices(step.setup, choices), find, context.part(0, 0)));
  }
  return html_page(concat("My answers: ", lesson.title), html);
}

}  // namespace mesoscope
