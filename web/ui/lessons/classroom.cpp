#include "ui/lessons/classroom.hpp"

#include <cmath>
#include <utility>

#include "assets/assets.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "ui/kit/containers.hpp"
#include "ui/lessons/prose.hpp"

namespace mesoscope::ui {
namespace {

std::string_view shipped_lesson(std::string_view name) { return find_asset(concat("lessons/", name, ".md")); }

}  // namespace

void Classroom::open_shipped(std::string_view name, std::size_t step) {
  if (shipped_lesson(name).empty())
    return workbench_.notify(concat("There is no lesson called \"", name, "\"."), true);
  open(std::string(shipped_lesson(name)), std::string(name));
  if (step > 0) player->go_to(step - 1);
}

void Classroom::open(std::string markdown, std::string name) {
  try {
    player = std::make_unique<Player>(workbench_.platform, std::move(markdown));
  } catch (const DataError& error) {
    return workbench_.notify(concat("The lesson cannot be read. ", error.what()), true);
  }
  name_ = std::move(name);
  list_open = false;
  seen_step_ = SIZE_MAX;
}

void Classroom::close() {
  player.reset();
  workbench_.platform.set_preference(open_link, "");
}

Settings Classroom::link() const {
  if (name_.empty()) return {};
  return {{"lesson", name_}, {"step", static_cast<double>(player->progress.step + 1)}};
}

void Classroom::draw_list() {
  const Dialog dialog("Lessons", list_open, 900);
  if (!dialog) return;
  for (const std::string& name :
       shipped_.empty() ? split_trimmed(find_asset("lessons"), "\n") : std::vector<std::string>()) {
    shipped_.emplace_back(name, parse_lesson(shipped_lesson(name), find_asset));
  }
  hint(
      "Each takes about fifteen minutes, and runs the real methods on live data. To use a lesson of your "
      "own, drop its Markdown file on the window.");
  std::vector<std::string> titles;
  std::vector<std::string> footnotes;
  for (const auto& [name, lesson] : shipped_) {
    const auto [right, all] = stored_progress(workbench_.platform, lesson).tally(lesson);
    titles.push_back(concat(titles.size() + 1, ". ", lesson.title));
    footnotes.push_back(concat(counted(std::ssize(lesson.steps), "step"),
                               right == 0 ? "" : concat(" · ", right, " of ", all, " questions answered")));
  }
  std::vector<CardLook> looks;
  for (std::size_t index = 0; index < shipped_.size(); ++index)
    looks.push_back({.body = shipped_[index].second.summary, .footnote = footnotes[index]});
  if (const auto chosen = card_grid(titles, looks, 380)) open_shipped(shipped_[*chosen].first);
}

void Classroom::draw_step() {
  const LessonStep& step = player->step();
  if (std::exchange(seen_step_, player->progress.step) != seen_step_) {
    ImGui::SetScrollY(0);
    typed_.clear();
    playing_ = false;
    workbench_.platform.set_preference(open_link, to_fragment(link()));
  }
  heading(concat(player->lesson.title, " · step ", seen_step_ + 1, " of ", player->lesson.steps.size()));
  text(step.title, {.size = 20, .bold = true});
  for (const auto& item : step.items) {
    ImGui::PushID(&item);
    if (const auto* paragraph = std::get_if<Paragraph>(&item)) draw_paragraph(*paragraph, player->facts);
    if (const auto* control = std::get_if<Control>(&item)) draw_control(*player, *control);
    if (const auto* question = std::get_if<LessonQuestion>(&item))
      draw_question(*player, *question, typed_[question->ask]);
    ImGui::PopID();
  }
}

void Classroom::draw_footer(Box area) {
  const Pane pane("footer", area, {.padding = {20, 10}, .scrolls = false});
  const std::size_t step = player->progress.step;
  const bool last = step + 1 == player->lesson.steps.size();
  if (button("Back", {.icon = icon::left, .enabled = step > 0})) player->go_to(step - 1);
  ImGui::SameLine();
  if (button("My answers",
             {.icon = icon::download, .emphasis = Emphasis::quiet, .icon_only = area.width() < 420}))
    player->export_answers();
  const std::string_view label = last ? "Open in the workbench" : "Next";
  const ButtonLook look = {
      .emphasis = Emphasis::primary, .width = last ? 0.0F : 90.0F, .enabled = !last || player->is_current()};
  align_right(last ? button_width(label, look) : look.width);
  if (!button(label, look)) return;
  if (!last) return player->go_to(step + 1);
  workbench_.adopt(player->workspace);
  close();
}

void Classroom::draw_stepper(Box area) {
  const Pane pane("stepper", area, {.padding = {14, 7}, .scrolls = false});
  const auto last = static_cast<double>(player->recorded_steps - 1);
  const double before =
      std::min(last, parse_number(value_text(find_setting(player->setup(), "step"))).value_or(0));
  double position = before;
  if (icon_button(playing_ ? icon::pause : icon::play, playing_ ? "Pause" : "Play", true, playing_)) {
    playing_ = !playing_;
    if (playing_ && position == last) position = 0;
    next_step_ = ImGui::GetTime() + 0.2;
  }
  if (playing_ && ImGui::GetTime() >= next_step_) {
    next_step_ = ImGui::GetTime() + std::clamp(10 / last, 0.08, 0.8);
    playing_ = ++position < last;
  }
  if (playing_) redraw_in(next_step_ - ImGui::GetTime());
  ImGui::SameLine(0, 2);
  if (icon_button(icon::left, "One step back", position > 0)) --position, playing_ = false;
  ImGui::SameLine(0, 2);
  if (button("One step on", {.enabled = position < last})) ++position, playing_ = false;
  ImGui::SameLine();
  if (slider("Step of the algorithm", position, 0, last, 1)) playing_ = false;
  const RunPointer run = player->workspace.document().run();
  text(fitted(concat("Step ", before, " of ", last, ". ", run ? run->result->verdict : ""), body_size,
              area.width() - 28));
  if (position != before) player->choose("step", position);
}

void Classroom::draw_readings(Box area) {
  const Pane pane("readings", area, {.background = theme().canvas, .padding = {18, 9}, .scrolls = false});
  if (!player->error.empty()) return remark(icon::warning, player->error, theme().danger, body_size);
  for (const std::string& name : split_trimmed(player->plan.scores, ",")) {
    const auto* value = std::get_if<double>(&find_setting(player->facts, name));
    if (value == nullptr) continue;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string title = score_title(name);
    const std::string number = rounded_number(*value, std::abs(*value) < 10 ? 3 : 4);
    ImGui::Dummy({std::max({measure(title, small_size), measure(number, 19, true), 64.0F}), 40});
    paint_text(corner + ImVec2(0, 8), title, {.size = small_size, .colour = theme().muted});
    paint_text(corner + ImVec2(0, 29), number, {.size = 19, .colour = theme().ink, .bold = true});
    describe_area({.role = "text", .label = concat(title, ": ", number)}, corner, ImGui::GetItemRectMax());
    ImGui::SameLine(0, 28);
  }
  // A figure has a legend of its own.
  const Stage& stage = player->workspace.stage;
  const bool bare = player->plan.show == "network" || player->plan.show == "matrix";
  if (!bare || player->plan.colour == Plan::Colours::groups || stage.listed_groups.size() > 3) return;
  Scene legend;
  float right = area.right - 18;
  std::vector<LegendEntry> entries = legend_entries(stage.style.colouring);
  std::ranges::reverse(entries);
  for (const LegendEntry& entry : entries) {
    legend.text({right, area.top + 29}, entry.name,
                {.size = body_size, .colour = theme().ink, .align = Align::right});
    right -= measure(entry.name, body_size) + 11;
    legend.circle({right, area.top + 29}, 5, entry.colour);
    right -= 22;
  }
  paint(legend, {0, 0});
}

void Classroom::draw_view(Box area) {
  Workspace& workspace = player->workspace;
  if (player->plan.request.method == by_hand && player->is_current() && workspace.selection()->size() == 1) {
    std::string hand;
    for (const GroupId group : hand_groups(workspace.data(), player->setup()))
      hand += static_cast<char>('0' + group);
    hand[workspace.selection()->front()] ^= 1;
    workspace.select({});
    player->choose("hand", hand);
  }
  const float readings = player->plan.scores.empty() && player->error.empty() && workspace.is_open() ? 0 : 58;
  if (readings > 0)
    draw_readings({area.left, area.top, area.right, workspace.is_open() ? area.top + readings : area.bottom});
  if (!workspace.is_open()) return;
  area.top += readings;
  if (player->recorded_steps > 1) {
    area.bottom -= 74;
    draw_stepper({area.left, area.bottom + 1, area.right, area.bottom + 74});
  }
  if (const RunPointer run = workspace.document().run();
      run && !run->result->slices.empty() && player->plan.show == "network") {
    area.bottom -= 46;
    timeline_.draw(workspace, {area.left, area.bottom + 1, area.right, area.bottom + 46});
  }
  workspace.stage.update(workspace.document(), workspace.document().run(), workspace.display,
                         workspace.selection(), theme().paper());
  const std::string& show = player->plan.show;
  views_.tab = show == "network"           ? Tab::network
               : show == "matrix"          ? Tab::matrix
               : show.starts_with("table") ? Tab::table
                                           : Tab::figures;
  views_.figures.chosen_id = show;
  views_.table.chosen = show.substr(show.find(':') + 1);
  views_.draw_view(workspace, area, false);
}

void Classroom::draw(Box area) {
  const float split = std::floor(area.left + std::clamp(0.38F * area.width(), 340.0F, 560.0F));
  const float foot = area.bottom - control_height - 20;
  {
    const Pane pane("step", {area.left, area.top, split, foot - 1}, {.padding = {22, 18}});
    draw_step();
  }
  draw_view({split + 1, area.top, area.right, area.bottom});
  for (Notice& notice : std::exchange(player->workspace.notices, {}))
    workbench_.notify(std::move(notice.text), notice.is_error);
  draw_footer({area.left, foot, split, area.bottom});
}

}  // namespace mesoscope::ui
