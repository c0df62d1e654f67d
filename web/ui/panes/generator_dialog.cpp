#include "generate/generator.hpp"
#include "ui/kit/containers.hpp"
#include "ui/kit/form.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {

void GeneratorDialog::draw(Workspace& workspace) {
  const Dialog dialog("Generate data with known groups", open, 680, 600);
  if (!dialog) return;
  const Box area = remaining_area();
  const float split = area.left + 0.42F * area.width();
  const float foot = area.bottom - control_height - 10;
  const Colour clear = theme().raised.faded(0);
  {
    const Pane pane("models", {area.left, area.top, split - 14, area.bottom},
                    {.background = clear, .padding = {0, 0}});
    for_visible_rows(generators().size(), [&](std::size_t index) {
      if (!row(generators()[index].title, {.chosen = index == chosen_})) return;
      chosen_ = index;
      settings_.clear();
    });
  }
  const Generator& generator = generators()[chosen_];
  std::vector<Parameter> parameters = generator.parameters;
  parameters.push_back(seed_parameter());
  {
    const Pane pane("settings", {split, area.top, area.right, foot},
                    {.background = clear, .padding = {4, 4}});
    text(generator.summary);
    fields(parameters, false, settings_);
    if (fold("More settings")) fields(parameters, true, settings_);
  }
  ImGui::SetCursorScreenPos({area.right - 120, foot + 10});
  if (!button("Generate", {.emphasis = Emphasis::primary,
                           .width = 120,
                           .enabled = settings_fault(parameters, settings_).empty()}))
    return;
  Recipe recipe{.generator = generator.id,
                .settings = settings_,
                .seed = static_cast<std::uint64_t>(
                    std::get<double>(seed_parameter().check(find_setting(settings_, "seed"))))};
  std::erase_if(recipe.settings, [](const Setting& setting) { return setting.name == "seed"; });
  workspace.open_recipe(recipe);
  open = false;
}

}  // namespace mesoscope::ui
