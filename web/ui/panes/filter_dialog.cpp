#include "base/text.hpp"
#include "ui/kit/containers.hpp"
#include "ui/kit/form.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {
namespace {

/// Two fields side by side, which set `least` and `most`. False if either is no number.
bool range_fields(const std::string& what, Settings& texts, std::optional<double>& least,
                  std::optional<double>& most) {
  heading(what);
  const float half = (ImGui::GetContentRegionAvail().x - 8) / 2;
  bool sound = true;
  for (const auto& [placeholder, bound] : {std::pair("At least", &least), {"At most", &most}}) {
    const std::string name = concat(what, ": ", placeholder);
    std::string typed = value_text(find_setting(texts, name));
    if (bound == &most) ImGui::SameLine();
    if (text_field(name, typed, placeholder, half)) set_setting(texts, name, typed);
    *bound = parse_number(typed);
    sound &= typed.empty() || bound->has_value();
  }
  if (!sound) remark(icon::warning, "This takes a number, such as 2 or 0.5.", theme().danger);
  return sound;
}

}  // namespace

void FilterDialog::show() { *this = FilterDialog(), open_ = true; }

void FilterDialog::draw(Workspace& workspace) {
  open_ &= workspace.is_open();
  const Dialog dialog("Keep only a part", open_, 420);
  if (!dialog || !open_) return;
  const Dataset& data = workspace.data();
  hint("The part is analysed afresh. The whole stays as it is, and you can go back to it.");
  bool sound = true;
  if (data.kind == DataKind::network) {
    toggle("Only the largest connected part", filter_.giant_component);
    sound &= range_fields("Ties of a node", bounds_, filter_.least_degree, filter_.most_degree);
  }
  if (data.graph.weighted())
    sound &= range_fields("Weight of an edge", bounds_, filter_.least_weight, filter_.most_weight);

  std::vector<std::string> names = {"Any"};
  for (const Attribute& attribute : data.attributes) {
    if (attribute.name != "label") names.push_back(attribute.name);
  }
  std::size_t chosen =
      (std::find(names.begin() + 1, names.end(), filter_.attribute) - names.begin()) % names.size();
  if (names.size() > 1) {
    heading("Attribute");
    if (choice("Attribute", names, chosen)) filter_.kept_values.clear();
  }
  filter_.attribute = chosen == 0 ? "" : names[chosen];
  if (const Attribute* attribute = chosen == 0 ? nullptr : data.find_attribute(filter_.attribute)) {
    std::vector<std::uint8_t>& kept = filter_.kept_values;
    kept.resize(attribute->values.size() + 1, 0);
    if (attribute->numeric() && attribute->values.size() > 20) {
      std::optional<double> least;
      std::optional<double> most;
      sound &= range_fields(attribute->name, bounds_, least, most);
      std::ranges::transform(attribute->numbers, kept.begin(), [&](double value) {
        return value >= least.value_or(value) && value <= most.value_or(value);
      });
    } else {
      hint("Choose the values to keep.");
      const Box area = remaining_area();
      const Pane pane("values",
                      {area.left, area.top, area.right,
                       area.top + 12 + (row_height + 1) * std::min(6.5F, static_cast<float>(kept.size()))},
                      {.background = theme().raised, .padding = {6, 6}, .floats = true});
      for_visible_rows(kept.size(), [&](std::size_t value) {
        if (row(value + 1 == kept.size() ? "No value" : attribute->values[value],
                {.icon = kept[value] != 0 ? icon::check : " ",
                 .chosen = kept[value] != 0,
                 .role = "checkbox"})) {
          kept[value] ^= 1;
        }
      });
    }
  }
  gap(12);
  if (!button("Keep this part", {.emphasis = Emphasis::primary, .width = full, .enabled = sound})) return;
  open_ = false;
  workspace.edit({.kind = EditKind::filter, .title = data.name + ", filtered", .filter = filter_});
}

}  // namespace mesoscope::ui
