#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/form_words.hpp"
#include "ui/kit/containers.hpp"
#include "ui/kit/form.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {
namespace {

void draw_truth(Workspace& workspace) {
  std::vector<std::string> names = {"Nothing"};
  for (const Attribute& attribute : workspace.data().attributes) {
    if (attribute.name != "label" && !attribute.values.empty()) names.push_back(attribute.name);
  }
  for (const SlicedAttribute& sliced : workspace.data().sliced_attributes)
    names.push_back(sliced.labels.name);
  std::size_t chosen =
      (std::find(names.begin() + 1, names.end(), workspace.display.truth) - names.begin()) % names.size();
  if (names.size() > 1) {
    field_label("Score against",
                "A column of groups that you already know. The method never sees it; the result is compared "
                "with it afterwards.");
    choice("Score against", names, chosen);
  }
  workspace.display.truth = chosen == 0 ? "" : names[chosen];
}

}  // namespace

Request MethodPane::request(const Workspace& workspace) const {
  const Value seed = seed_parameter().check(find_setting(extras_, "seed"));
  return {method_, settings_, static_cast<std::uint64_t>(std::get<double>(seed)), workspace.display.truth};
}

void MethodPane::draw_chooser() {
  const Dialog dialog("What do you want to know?", choosing_, 1080, 860);
  if (!dialog) return;
  const Pane pane("methods", remaining_area(), {.background = theme().raised.faded(0), .padding = {2, 0}});
  // The questions that this data can answer come first.
  for (const bool answerable : {true, false}) {
    for (std::size_t first = 0, last = 0; first < methods().size(); first = last) {
      std::vector<std::string> titles;
      std::vector<CardLook> looks;
      for (; last < methods().size() && methods()[last].question == methods()[first].question; ++last) {
        const Method& method = methods()[last];
        titles.push_back(method.title);
        looks.push_back({.body = misfits_[last]->empty() ? method.summary : *misfits_[last],
                         .enabled = misfits_[last]->empty(),
                         .chosen = method.id == method_});
      }
      if (std::ranges::any_of(looks, &CardLook::enabled) != answerable) continue;
      text(question_text(methods()[first].question),
           {.size = 14.5F, .bold = true, .colour = answerable ? theme().ink : theme().muted});
      ImGui::PushID(static_cast<int>(first));
      if (const auto chosen = card_grid(titles, looks, 300)) {
        if (std::exchange(method_, methods()[first + *chosen].id) != method_) settings_.clear();
        choosing_ = false;
      }
      ImGui::PopID();
      gap(12);
    }
  }
}

void MethodPane::draw_studies(Workspace& workspace, const Method& method) {
  if (!fold("Go further")) return;
  if (button("Compare all methods", {.width = full})) workspace.compare_all();
  tooltip("Runs the main methods that suit this data, and sets their results in one table.");
  std::optional<Study> study;
  if (button("Check stability over 20 seeds", {.width = full, .enabled = ready_}))
    study = {request(workspace)};
  tooltip(
      "Runs this method with twenty seeds, and shows the consensus and how sure each node's place in it is.");
  for (const Parameter& parameter : method.parameters) {
    if (parameter.name != "k" && parameter.name != "resolution") continue;
    const std::string title = parameter.name == "k" ? "number of groups" : parameter.name;
    const Parameter values = {
        .name = "values_to_sweep",
        .type = Parameter::Type::text,
        .help =
            "A list such as 0.5,1,2, or a range such as 2:10, or a range with its step such as 0.2:2:0.2.",
        .fallback = std::string(parameter.name == "k"
                                    ? concat("2:", std::clamp(workspace.data().node_count(), 3U, 12U))
                                    : "0.2:3:0.2")};
    field(values, extras_);
    if (button("Sweep the " + title, {.width = full, .enabled = ready_})) {
      study = {request(workspace), parameter.name,
               value_text(values.check(find_setting(extras_, values.name)))};
    }
    break;
  }
  try {
    if (study) workspace.run_study(*study);
  } catch (const UsageError& error) {
    workspace.notify(error.what(), true);
  }
}

void MethodPane::draw(Workspace& workspace) {
  if (judged_.lock() != workspace.document().data) {
    judged_ = workspace.document().data;
    misfits_.clear();
  }
  if (const std::optional<Request> linked = std::exchange(workspace.wanted_form, std::nullopt)) {
    method_ = linked->method;
    settings_ = linked->settings;
    set_setting(extras_, "seed", static_cast<double>(linked->seed));
  }
  const Method& method = find_method(method_);
  const std::size_t index = &method - methods().data();
  // Judging a method can take a pass over the edges, so all are judged only when they are to be listed.
  misfits_.resize(methods().size());
  for (std::size_t each = 0; each < misfits_.size(); ++each) {
    if (!misfits_[each] && (choosing_ || each == index))
      misfits_[each] = in_form_words(methods()[each].misfit(workspace.data()));
  }
  draw_chooser();

  heading("Method");
  const Touch area = touch_area({.role = "combobox", .label = "Method", .value = method.title},
                                {ImGui::GetContentRegionAvail().x, 36});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(area.corner, area.far_corner, packed(theme().raised), 6);
  list.AddRect(area.corner, area.far_corner, packed(area.hovered ? theme().accent : theme().border), 6);
  paint_text(area.corner + ImVec2(10, 18),
             fitted(method.title, body_size, area.far_corner.x - area.corner.x - 76, true),
             {.size = body_size, .colour = theme().ink, .bold = true});
  paint_text(area.far_corner - ImVec2(10, 18), "Change",
             {.size = small_size, .colour = theme().accent, .align = Align::right});
  choosing_ |= area.pressed;
  hint(method.summary);
  if (!misfits_[index]->empty()) remark(icon::warning, *misfits_[index], theme().danger);

  ImGui::PushID(method.id.c_str());
  fields(method.parameters, false, settings_, &workspace.data());
  draw_truth(workspace);
  if (fold("More settings")) {
    fields(method.parameters, true, settings_, &workspace.data());
    field(seed_parameter(), extras_);
  }
  ImGui::PopID();
  ready_ = misfits_[index]->empty() && settings_fault(method.parameters, settings_).empty() &&
           settings_fault({&seed_parameter(), 1}, extras_).empty();

  draw_studies(workspace, method);
}

void MethodPane::draw_footer(Workspace& workspace, Box area) {
  const Pane pane("run", area, {.padding = {16, 7}, .scrolls = false});
  if (button("Run", {.icon = icon::play, .emphasis = Emphasis::primary, .width = full, .enabled = ready_}))
    workspace.run(request(workspace));
}

}  // namespace mesoscope::ui
