#include "lesson/play.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/scoring.hpp"
#include "figure/charts.hpp"
#include "generate/generator.hpp"
#include "io/read.hpp"

namespace mesoscope {
namespace {

/// The settings whose names begin with a prefix, without it. With none, those that have none.
Settings part_of(const Settings& setup, std::string_view prefix) {
  Settings part;
  for (const Setting& setting : setup) {
    if (prefix.empty() ? setting.name.find('.') == std::string::npos : setting.name.starts_with(prefix))
      part.push_back({setting.name.substr(prefix.size()), setting.value});
  }
  return part;
}

std::string take(Settings& settings, std::string_view name) {
  std::string text = value_text(find_setting(settings, name));
  std::erase_if(settings, [&](const Setting& setting) { return setting.name == name; });
  return text;
}

std::uint64_t take_seed(Settings& settings) {
  const Parameter seed = {.name = "seed",
                          .type = Parameter::Type::whole,
                          .fallback = static_cast<double>(default_seed),
                          .range = at_least(0)};
  return static_cast<std::uint64_t>(std::get<double>(seed.check(take(settings, "seed"))));
}

const Parameters<Plan>& figure_parameters() {
  static const auto parameters =
      Parameters<Plan>()
          .add("show", &Plan::show, "")
          .choice("colour", &Plan::colour, {"groups", "truth", "errors", "none"}, "")
          .choice("layout", &Plan::layout, {"force", "groups", "truth", "discs", "embedding"}, "")
          .add("level", &Plan::level, at_least(0), "")
          .add("names", &Plan::names, "")
          .add("scores", &Plan::scores, "");
  return parameters;
}

Figure state_figure(const Matrix& embedding, const Step& step) {
  Panel panel = scatter_panel(embedding, 0, 1, {});
  Series centres{.mark = Mark::points, .tint = Tint::group};
  Series crosses{.mark = Mark::labels};
  for (std::uint32_t group = 0; group < step.centres.rows; ++group) {
    centres.x.push_back(step.centres(group, 0));
    centres.y.push_back(step.centres(group, 1));
    centres.sizes.push_back(2.6);
    centres.groups.push_back(static_cast<GroupId>(group));
    if (!step.covariances.empty())
      panel.series.push_back(
          ellipse(step.centres.row(group), step.covariances.row(group), 0, 1, static_cast<GroupId>(group)));
  }
  std::tie(crosses.x, crosses.y, crosses.texts) =
      std::tuple(centres.x, centres.y, std::vector<std::string>(centres.x.size(), "×"));
  // The axes are held to the points, so that they stand still from step to step.
  for (const auto& [axis, values] :
       {std::pair(&panel.x, &panel.series[0].x), {&panel.y, &panel.series[0].y}}) {
    const auto [low, high] = std::ranges::minmax(*values);
    std::tie(axis->low, axis->high) = std::pair(low - 0.12 * (high - low), high + 0.12 * (high - low));
  }
  panel.series.insert(panel.series.end(), {std::move(centres), std::move(crosses)});
  return {.id = "state",
          .title = "The algorithm at this step",
          .caption = "Each dot is a node, and each cross the centre of a group.",
          .panels = {std::move(panel)}};
}

}  // namespace

Settings with_choices(Settings setup, const Settings& choices) {
  const std::string old_method = value_text(find_setting(setup, "method"));
  for (const Setting& choice : choices) set_setting(setup, choice.name, choice.value);
  const std::string method = value_text(find_setting(setup, "method"));
  if (method == old_method || old_method.empty() || old_method == by_hand) return setup;
  const auto has = [](const std::string& id, const std::string& name) {
    return std::ranges::count(find_method(id).parameters, name, &Parameter::name) > 0;
  };
  std::erase_if(setup, [&](const Setting& setting) {
    return has(old_method, setting.name) && !has(method, setting.name);
  });
  return setup;
}

Plan make_plan(const Settings& setup, AssetFinder find) {
  Plan plan = figure_parameters().read(resolve(figure_parameters().list(), part_of(setup, "figure.")));
  Settings data = part_of(setup, "data.");
  Recipe& recipe = plan.recipe = {.sample = take(data, "sample"),
                                  .generator = take(data, "generator"),
                                  .table = take(data, "table"),
                                  .seed = take_seed(data)};
  const std::string truth = take(data, "truth");
  if (!data.empty() && recipe.sample.empty() && recipe.generator.empty() && recipe.table.empty())
    throw UsageError("The sample or the generator comes first.");
  static_cast<void>(resolve(
      recipe.generator.empty() ? read_parameters().list() : find_generator(recipe.generator).parameters,
      data));
  recipe.settings = std::move(data);

  Settings run = part_of(setup, "");
  const std::string usual_truth = recipe_truth(recipe, find);
  plan.request = {.method = take(run, "method"),
                  .seed = take_seed(run),
                  .truth = truth.empty()     ? usual_truth
                           : truth == "none" ? ""
                                             : truth};
  plan.stepping = !take(run, "step").empty();
  take(run, "hand");
  if (plan.request.method == "none") plan.request.method.clear();
  const bool computed = !plan.request.method.empty() && plan.request.method != by_hand;
  if (!computed && !run.empty()) throw UsageError("The method comes before its settings.");
  if (computed) plan.request.settings = resolve(find_method(plan.request.method).parameters, run);
  return plan;
}

Request fitted_request(const Dataset& data, Request request) {
  const bool sliced = std::ranges::any_of(
      data.sliced_attributes, [&](const SlicedAttribute& each) { return each.labels.name == request.truth; });
  if (!sliced && data.find_attribute(request.truth) == nullptr) request.truth.clear();
  return request;
}

Result result_at_step(const Dataset& data, const Result& result, std::size_t step) {
  if (result.steps.empty()) return result;
  step = std::min(step, result.steps.size() - 1);
  const Step& state = result.steps[step];
  Result then{.groups = state.groups,
              .embedding = result.embedding,
              .verdict = state.caption,
              .request = result.request};
  then.groups.resize(data.node_count(), no_group);
  if (std::ranges::count(then.groups, no_group) == 0) {
    Result scored{.groups = canonical(then.groups), .request = result.request};
    add_common_scores(data, scored);
    then.scores = scored.scores;
  }
  then.set_score("value", state.value);
  then.set_score("step", static_cast<double>(step));
  then.set_score("steps_left", static_cast<double>(result.steps.size() - 1 - step));
  if (result.embedding.columns >= 2 && state.centres.columns >= 2)
    then.figures = {state_figure(result.embedding, state)};
  return then;
}

Partition hand_groups(const Dataset& data, const Settings& setup) {
  const std::string hand = value_text(find_setting(setup, "hand"));
  const Attribute* attribute = data.find_attribute(hand);
  Partition groups(data.node_count());
  for (NodeId node = 0; node < groups.size(); ++node)
    groups[node] =
        attribute != nullptr ? attribute->codes[node] > 0 : node < hand.size() && hand[node] == '1';
  return groups;
}

Result shown_result(const Dataset& data, const Plan& plan, const Settings& setup, const Result* computed) {
  if (computed != nullptr) {
    const double step = parse_number(value_text(find_setting(setup, "step"))).value_or(1e9);
    return plan.stepping
               ? result_at_step(data, *computed, static_cast<std::size_t>(std::clamp(step, 0.0, 1e9)))
               : *computed;
  }
  if (plan.request.method != by_hand) return {};
  const Partition groups = hand_groups(data, setup);
  Result result = score_partition(data, {canonical(groups)}, fitted_request(data, plan.request).truth);
  result.groups = groups;
  result.figures.clear();
  return result;
}

Positions plan_layout(const Dataset& data, const Plan& plan, const Result& result, const Context& context) {
  if (plan.layout == Plan::Places::embedding && !result.embedding.empty())
    return embedding_layout(result.embedding);
  const Attribute* truth = data.find_attribute(plan.request.truth);
  Partition groups = plan.layout == Plan::Places::groups                      ? result.groups
                     : plan.layout != Plan::Places::force && truth != nullptr ? truth->codes
                                                                              : Partition();
  groups.resize(data.node_count(), 0);
  std::ranges::replace(groups, no_group, group_count(groups));
  // With no edges to rank them by, nodes keep their places when the data is drawn again.
  return plan.layout == Plan::Places::discs ? group_layout(make_graph(data.node_count(), {}), groups)
                                            : default_layout(data, groups, context);
}

Settings facts_of(const Settings& setup, const Dataset& data, const Result& result) {
  Settings facts = result.request.settings;
  for (const Parameter& parameter : figure_parameters().list())
    facts.push_back({"figure." + parameter.name, parameter.fallback});
  for (const Setting& setting : setup) set_setting(facts, setting.name, setting.value);
  set_setting(facts, "nodes", static_cast<double>(data.node_count()));
  set_setting(facts, "edges", static_cast<double>(data.graph.edge_count));
  for (const Score& score : result.scores) set_setting(facts, score.name, score.value);
  return facts;
}

std::string with_facts(std::string_view text, const Settings& facts) {
  std::string filled;
  while (true) {
    const std::size_t open = text.find('{');
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) return filled + std::string(text);
    const Value& fact = find_setting(facts, text.substr(open + 1, close - open - 1));
    const auto* number = std::get_if<double>(&fact);
    filled += concat(text.substr(0, open), number != nullptr   ? rounded_number(*number, 3)
                                           : fact.index() == 0 ? "…"
                                                               : value_text(fact));
    text.remove_prefix(close + 1);
  }
}

bool is_right(const LessonQuestion& question, std::string_view response, const Settings& facts) {
  if (!question.answer.empty()) {
    const std::optional<double> fact = parse_number(value_text(find_setting(facts, question.answer)));
    std::string typed = split_trimmed(response, "\n")[0];
    const auto near = [&](std::optional<double> number) {
      return fact && number && std::abs(*number - *fact) <= question.within + 1e-9;
    };
    // A comma may be a decimal mark, or stand between thousands as it does in the window.
    if (near(parse_number(typed, ','))) return true;
    std::erase(typed, ',');
    return near(parse_number(typed));
  }
  if (question.options.empty()) return question.goal.holds(facts);
  return std::ranges::any_of(question.options, [&](const auto& option) {
    return option.text == response && option.when && option.when->holds(facts);
  });
}

std::string to_fragment(const Settings& settings) {
  std::string fragment;
  for (const Setting& setting : settings) {
    fragment += concat(fragment.empty() ? "" : "&", setting.name, '=');
    for (const char byte : value_text(setting.value)) {
      const auto code = static_cast<std::uint8_t>(byte);
      const bool plain = code < 0x80 && (std::isalnum(code) != 0 ||
                                         std::string_view("-._,;:").find(byte) != std::string_view::npos);
      fragment +=
          plain ? concat(byte) : concat('%', "0123456789ABCDEF"[code / 16], "0123456789ABCDEF"[code % 16]);
    }
  }
  return fragment;
}

Settings from_fragment(std::string_view fragment) {
  Settings settings;
  for (const std::string& pair : split_trimmed(fragment, "&")) {
    const std::size_t equals = pair.find('=');
    std::string value;
    for (std::size_t at = equals + 1; equals != std::string::npos && at < pair.size(); ++at) {
      std::uint8_t code = pair[at];
      if (code == '%' && at + 2 < pair.size() &&
          std::from_chars(&pair[at + 1], &pair[at + 1] + 2, code, 16).ec == std::errc())
        at += 2;
      value += static_cast<char>(code);
    }
    if (!value.empty()) set_setting(settings, pair.substr(0, equals), value);
  }
  return settings;
}

}  // namespace mesoscope
