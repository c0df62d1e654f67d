#include "ui/lessons/player.hpp"

#include <array>
#include <utility>

#include "assets/assets.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace mesoscope::ui {
namespace {

std::string progress_name(const Lesson& lesson) {
  std::uint64_t digest = 0;
  for (const char byte : lesson.title) digest = derive_seed(digest, static_cast<std::uint8_t>(byte));
  return concat("lesson-", digest);
}

}  // namespace

Progress stored_progress(const Platform& platform, const Lesson& lesson) {
  try {
    return from_bytes<Progress>(platform.preference(progress_name(lesson)));
  } catch (const DataError&) {
    return {};
  }
}

Player::Player(Platform& platform, std::string markdown)
    : source(std::move(markdown)),
      lesson(parse_lesson(source, find_asset)),
      progress(stored_progress(platform, lesson)),
      workspace(platform) {
  workspace.on_control = [this](const std::string& setting, double value) { choose(setting, value); };
  go_to(progress.step);
}

void Player::remember() const {
  workspace.platform.set_preference(progress_name(lesson), to_bytes(progress));
}

void Player::go_to(std::size_t step) {
  progress.step = std::min(step, lesson.steps.size() - 1);
  choices_.clear();
  for (const Progress::Attempt& attempt : progress.attempts) {
    if (attempt.step == this->step().title) choices_ = attempt.choices;
  }
  traces.clear();
  workspace.select({});
  remember();
  refresh();
}

void Player::choose(const std::string& setting, Value value) {
  set_setting(choices_, setting, std::move(value));
  // Another run has other steps, so it is watched from its start.
  if (setting != "step" && !setting.starts_with("figure."))
    std::erase_if(choices_, [](const Setting& choice) { return choice.name == "step"; });
  refresh();
}

void Player::refresh() {
  stale_ = busy_;
  if (!std::exchange(busy_, true)) advance(setup());
}

void Player::start(const Job& job, const Parts& inputs, const Settings& wanted,
                   const std::function<void(const BlobPointer&)>& keep) {
  const auto done = [this, wanted, keep](const std::vector<Parts>& answers) {
    keep(answers[0][0]);
    advance(wanted);
  };
  const auto failed = [this](const std::string& message) {
    error = message;
    busy_ = false;
    if (stale_) refresh();
  };
  workspace.tasks.start({.title = "The lesson", .survives = true, .done = done, .failed = failed}, {job},
                        inputs);
}

// Each stage is skipped if it still holds, so a control costs only what it changes.
void Player::advance(const Settings& wanted) try {
  const Plan next = make_plan(wanted, find_asset);
  if (!data_ || next.recipe != recipe_) {
    return start(RecipeJob{next.recipe}, {}, wanted, [this, recipe = next.recipe](const BlobPointer& blob) {
      data_ = std::make_shared<const Dataset>(from_bytes<Dataset>(blob->read()));
      std::tie(recipe_, data_blob_, run_key_, layout_key_) = std::tuple(recipe, blob, "", "");
    });
  }
  const bool has_method = !next.request.method.empty() && next.request.method != by_hand;
  const RunJob job{fitted_request(*data_, next.request), {}, next.stepping};
  if (const std::string key = job_bytes(job); has_method && key != run_key_) {
    return start(job, {data_blob_}, wanted, [this, key](const BlobPointer& blob) {
      std::tie(run_key_, computed_) = std::pair(key, from_bytes<Result>(blob->read()));
    });
  }
  const Result result = shown_result(*data_, next, wanted, has_method ? &*computed_ : nullptr);
  const bool follows_run =
      has_method && (next.layout == Plan::Places::groups || next.layout == Plan::Places::embedding);
  // A figure or a matrix needs no layout.
  if (const std::string key = concat(static_cast<int>(next.layout), follows_run ? run_key_ : "");
      key != layout_key_ && next.show == "network") {
    const BlobPointer basis = workspace.platform.make_blob(to_bytes(has_method ? *computed_ : Result()));
    return start(PlanLayoutJob{wanted}, {data_blob_, basis}, wanted, [this, key](const BlobPointer& blob) {
      positions_ = std::make_shared<const Positions>(as_points(from_bytes<std::vector<float>>(blob->read())));
      layout_key_ = key;
    });
  }
  recorded_steps = has_method && next.stepping ? computed_->steps.size() : 0;
  present(wanted, next, result);
} catch (const std::runtime_error& fault) {
  error = fault.what();
  busy_ = false;
}

void Player::present(const Settings& wanted, const Plan& wanted_plan, const Result& result) {
  plan = wanted_plan;
  facts = facts_of(wanted, *data_, result);
  error.clear();
  for (const auto& item : step().items) {
    const auto* control = std::get_if<Control>(&item);
    if (control == nullptr || !result.score(control->plot)) continue;
    std::vector<std::string> others;
    for (const auto& other_item : step().items) {
      const auto* other = std::get_if<Control>(&other_item);
      if (other == nullptr || other == control || other->kind != Control::Kind::list ||
          other->setting.starts_with("figure."))
        continue;
      const auto chosen = std::ranges::find(other->values, value_text(find_setting(facts, other->setting)));
      if (chosen != other->values.end())
        others.push_back(other->value_labels[chosen - other->values.begin()]);
    }
    if (const auto x = parse_number(value_text(find_setting(facts, control->setting))))
      traces[control->setting][listed(others)][*x] = *result.score(control->plot);
  }
  Display& display = workspace.display;
  display.truth = fitted_request(*data_, plan.request).truth;
  display.colour_by =
      std::array<std::string, 4>{"groups", concat(attribute_prefix, display.truth), "errors", "none"}.at(
          static_cast<std::size_t>(plan.colour));
  display.labels = plan.names;
  workspace.present({.data = data_,
                     .blob = data_blob_,
                     .recipe = recipe_,
                     .positions = layout_key_.empty() ? nullptr : positions_},
                    result);
  display.level = plan.level;
  busy_ = false;
  if (stale_) refresh();
}

void Player::answer(const LessonQuestion& question, std::string response) {
  const Progress::Attempt* earlier = progress.find(step(), question);
  const bool right = is_right(question, response, facts);
  Progress::Attempt attempt = {
      step().title, question.ask, std::move(response), right, earlier != nullptr ? earlier->tries + 1 : 1,
      choices_};
  if (earlier != nullptr)
    progress.attempts.erase(progress.attempts.begin() + (earlier - progress.attempts.data()));
  progress.attempts.push_back(std::move(attempt));
  remember();
}

void Player::export_answers() {
  const auto done = [this](const std::vector<Parts>& answers) {
    workspace.platform.save_file({"my-answers.html", answers[0][0]});
  };
  workspace.tasks.start({.title = "Writing your answers", .survives = true, .done = done},
                        {AnswersJob{source, progress}}, {});
}

}  // namespace mesoscope::ui
