#include "ui/kit/form.hpp"

#include <algorithm>

#include "base/context.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/form_words.hpp"
#include "ui/kit/widgets.hpp"

namespace mesoscope::ui {
namespace {

/// The values that a list offers; an empty one leaves the parameter unset.
std::vector<std::string> offered_values(const Parameter& parameter, const Dataset* data) {
  std::vector<std::string> values = parameter.choices;
  if (parameter.type == Parameter::Type::flag) values = {"true", "false"};
  if (parameter.type == Parameter::Type::attribute && data != nullptr) {
    for (const Attribute& attribute : data->attributes) values.push_back(attribute.name);
  }
  if (parameter.fallback.index() == 0) values.insert(values.begin(), "");
  return values;
}

}  // namespace

void field_label(std::string_view title, std::string_view explanation) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {4, 3});
  text(title, {.size = small_size, .colour = theme().muted});
  ImGui::SameLine();
  help(title, explanation);
  ImGui::PopStyleVar();
}

bool field(const Parameter& parameter, Settings& settings, const Dataset* data) {
  using Type = Parameter::Type;
  const std::string title = field_title(parameter);
  const std::string fallback = value_text(parameter.fallback);
  std::string value = value_text(find_setting(settings, parameter.name));
  bool changed = false;
  if (parameter.type == Type::flag && !fallback.empty()) {
    bool on = (value.empty() ? fallback : value) == "true";
    changed = toggle(title, on);
    value = on ? "true" : "false";
    ImGui::SameLine(0, 4);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
    help(title, parameter.help);
  } else {
    field_label(title, parameter.help);
    if (parameter.type == Type::whole || parameter.type == Type::real || parameter.type == Type::text) {
      changed = text_field(title, value, fallback.empty() ? "Automatic" : fallback);
    } else {
      const std::vector<std::string> values = offered_values(parameter, data);
      std::vector<std::string> labels = values;
      for (std::string& label : labels)
        label = label.empty() ? "Automatic" : label == "true" ? "Yes" : label == "false" ? "No" : label;
      std::size_t chosen = std::ranges::find(values, value.empty() ? fallback : value) - values.begin();
      changed = choice(title, labels, chosen);
      if (changed) value = values[chosen];
    }
  }
  if (changed) set_setting(settings, parameter.name, value);
  if (!settings_fault({&parameter, 1}, settings).empty())
    remark(icon::warning, concat("This takes ", parameter.expectation(), '.'), theme().danger);
  return changed;
}

bool fields(std::span<const Parameter> parameters, bool advanced, Settings& settings, const Dataset* data) {
  bool changed = false;
  for (const Parameter& parameter : parameters) {
    if (parameter.advanced == advanced) changed |= field(parameter, settings, data);
  }
  return changed;
}

std::string settings_fault(std::span<const Parameter> parameters, const Settings& settings) {
  try {
    for (const Parameter& parameter : parameters)
      static_cast<void>(parameter.check(find_setting(settings, parameter.name)));
  } catch (const UsageError& error) {
    return error.what();
  }
  return {};
}

const Parameter& seed_parameter() {
  static const Parameter seed = {
      .name = "seed",
      .type = Parameter::Type::whole,
      .help = "The same seed always gives the same answer. Try another to see how much is down to chance.",
      .fallback = static_cast<double>(default_seed),
      .range = at_least(0),
      .advanced = true};
  return seed;
}

}  // namespace mesoscope::ui
