// The controls and questions inside a step.
#include <algorithm>

#include "base/text.hpp"
#include "figure/charts.hpp"
#include "ui/kit/containers.hpp"
#include "ui/lessons/classroom.hpp"

namespace mesoscope::ui {
namespace {

/// A symmetric matrix of chances, as a slider for each cell on or above the diagonal.
void draw_grid(Player& player, const Control& control, const std::string& value) {
  std::vector<std::vector<std::string>> cells;
  for (const std::string& line : split_trimmed(value, ";")) cells.push_back(split_trimmed(line, ","));
  const std::size_t size = cells.size();
  if (size > 6 || std::ranges::any_of(cells, [&](const auto& line) { return line.size() != size; }))
    return hint(value);
  const float width = (ImGui::GetContentRegionAvail().x + 8) / static_cast<float>(size) - 8;
  bool changed = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 2});
  for (std::size_t down = 0; down < size; ++down) {
    for (std::size_t across = 0; across < size; ++across) {
      double chance = parse_number(cells[down][across]).value_or(0);
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      ImGui::GetWindowDrawList()->AddRectFilled(
          corner, corner + ImVec2(width, control_height),
          packed(theme().accent.faded(0.06 + 0.35 * std::clamp(chance, 0.0, 1.0))), 6);
      paint_text(corner + ImVec2(7, control_height / 2), rounded_number(chance, 2),
                 {.size = small_size, .colour = theme().ink});
      ImGui::SetCursorScreenPos(corner + ImVec2(36, 0));
      if (slider(concat("Between groups ", down, " and ", across), chance, 0, 1, 0.01, width - 40)) {
        cells[down][across] = cells[across][down] = exact_number(chance);
        changed = true;
      }
      if (across + 1 < size) ImGui::SameLine(0, 12);
    }
  }
  ImGui::PopStyleVar();
  gap(10);
  std::string text;
  for (const auto& line : cells) {
    for (const std::string& cell : line) text += cell + ',';
    text.back() = ';';
  }
  if (changed) player.choose(control.setting, text.substr(0, text.size() - 1));
}

/// Like a button, but its text may run over several lines.
bool answer_button(const std::string& label, bool chosen) {
  const float width = ImGui::GetContentRegionAvail().x;
  const TextLook look = {.width = width - 22};
  ImGui::BeginGroup();
  const Touch area = touch_area({.role = "button", .label = label, .chosen = chosen},
                                {width, text_height(label, look) + 12});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(area.corner, area.far_corner, packed(chosen ? theme().accent_wash() : theme().raised),
                     6);
  list.AddRect(area.corner, area.far_corner, packed(chosen || area.hovered ? theme().accent : theme().border),
               6);
  const std::size_t described = this_frame().items.size();
  ImGui::SetCursorScreenPos(area.corner + ImVec2(11, 6));
  text(label, look);
  this_frame().items.resize(described);
  ImGui::EndGroup();
  return area.pressed;
}

void draw_trace(const Player& player, const Control& control) {
  Panel panel{.x = {.label = control.label,
                    .low = control.from - control.step / 2,
                    .high = control.to + control.step / 2},
              .y = {.label = score_title(control.plot)}};
  const auto traces = player.traces.find(control.setting);
  if (traces == player.traces.end()) return;
  for (const auto& [name, points] : traces->second) {
    Series line{
        .mark = Mark::line, .name = name, .colour = static_cast<std::int32_t>(panel.series.size() / 2)};
    for (const auto& [x, y] : points) {
      line.x.push_back(x);
      line.y.push_back(y);
    }
    panel.series.push_back(line);
    line.mark = Mark::points;
    panel.series.push_back(std::move(line));
  }
  Paper paper = theme().paper();
  paper.grid = theme().border;
  paper.text_size = 11;
  const Colouring none;
  const ImVec2 size(ImGui::GetContentRegionAvail().x, 180);
  paint(arrange({.panels = {std::move(panel)}}, {none, none, size.x, size.y, paper, {}, false}).scene,
        ImGui::GetCursorScreenPos());
  ImGui::Dummy(size);
}

}  // namespace

void draw_control(Player& player, const Control& control) {
  std::string value = value_text(find_setting(player.setup(), control.setting));
  if (value.empty()) value = value_text(find_setting(player.facts, control.setting));
  if (control.kind == Control::Kind::button) {
    if (button(control.label, {.icon = icon::dice}))
      player.choose(control.setting, parse_number(value).value_or(default_seed) + 1);
    return;
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 2});
  heading(control.kind == Control::Kind::slider
              ? concat(control.label, ": ", value.empty() ? "automatic" : value)
              : control.label);
  ImGui::PopStyleVar();
  if (control.kind == Control::Kind::grid) return draw_grid(player, control, value);
  if (control.kind == Control::Kind::slider) {
    double number = parse_number(value).value_or(control.from);
    if (slider(control.label, number, control.from, control.to, control.step))
      player.choose(control.setting, number);
    if (!control.plot.empty()) draw_trace(player, control);
    return;
  }
  for (std::size_t index = 0; index < control.values.size(); ++index) {
    if (index > 0) flow(button_width(control.value_labels[index]));
    if (button(control.value_labels[index], {.chosen = control.values[index] == value}))
      player.choose(control.setting, control.values[index]);
  }
}

void draw_question(Player& player, const LessonQuestion& question, std::string& typed) {
  const Progress::Attempt* attempt = player.progress.find(player.step(), question);
  const bool ready = player.is_current() && player.error.empty();
  const bool solved = attempt != nullptr && attempt->right;
  std::optional<std::string> response;
  gap(10);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Indent(14);
  text(with_facts(question.ask, player.facts), {.size = 14, .bold = true});
  for (const LessonQuestion::Option& option : question.options) {
    if (answer_button(option.text, attempt != nullptr && attempt->response == option.text) && ready)
      response = option.text;
  }
  if (!question.answer.empty()) {
    if (typed.empty() && attempt != nullptr && !ImGui::IsAnyItemActive()) typed = attempt->response;
    text_field("Your answer", typed, "A number", 130);
    if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter) && ready && !typed.empty())
      response = typed;
    ImGui::SameLine();
  }
  if (question.options.empty() &&
      button("Check", {.emphasis = solved ? Emphasis::normal : Emphasis::primary, .width = 84}) && ready)
    response = typed;
  if (attempt != nullptr) {
    const std::string words =
        solved ? concat("Right. ", question.because) : concat("Not yet. ", question.hint);
    remark(solved ? icon::right_answer : icon::wrong_answer, with_facts(words, player.facts),
           solved ? theme().good : theme().danger, body_size);
  }
  ImGui::Unindent(14);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + 3, ImGui::GetCursorScreenPos().y - 6},
                                            packed(solved ? theme().good : theme().accent), 2);
  gap(10);
  if (!response) return;
  player.answer(question, *response);
  // The reply may fall below the fold.
  ImGui::SetScrollY(std::max(ImGui::GetScrollY(), ImGui::GetCursorPosY() + 110 - ImGui::GetWindowHeight()));
}

}  // namespace mesoscope::ui
