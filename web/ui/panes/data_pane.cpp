#include "base/text.hpp"
#include "catalogue/form_words.hpp"
#include "method/describe.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {

void draw_data_pane(Workspace& workspace, Shell& shell) {
  const Document document = workspace.document();
  const Dataset& data = *document.data;
  heading("Data");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 3});
  text(data.name, {.size = 15, .bold = true});
  ImGui::PopStyleVar();
  text(describe(data), {.colour = theme().muted});
  const bool folded = data.notes.size() > 2;
  if (!folded || fold(concat("What was done in reading (", data.notes.size(), ')'), true)) {
    for (const std::string& note : data.notes) remark(icon::info, in_form_words(note));
  }
  if (!document.parent.empty() && workspace.can_undo() &&
      button("Back to " + document.parent, {.icon = icon::back, .width = full}))
    workspace.back_to_parent();
  const float wider = (ImGui::GetContentRegionAvail().x - 8) * 0.58F;
  const bool has_files = workspace.source && document.parent.empty();
  if (has_files) {
    if (button("How it was read", {.width = wider})) shell.import.show(workspace, *workspace.source);
    tooltip("See the first rows, change what each column means, or add a table of the nodes.");
    ImGui::SameLine();
  }
  if (button("Filter", {.icon = icon::filter,
                        .width = full,
                        .enabled = data.kind != DataKind::sequence && data.node_count() > 0}))
    shell.filter.show();
}

}  // namespace mesoscope::ui
