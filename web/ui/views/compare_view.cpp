#include "ui/views/compare_view.hpp"

#include <cmath>

#include "base/text.hpp"
#include "figure/charts.hpp"
#include "score/agreement.hpp"
#include "ui/kit/containers.hpp"

namespace mesoscope::ui {

void CompareView::compare(const RunPointer& first, const RunPointer& second) {
  if (first == first_ && second == second_) return;
  first_ = first;
  second_ = second;
  const Partition& groups = first->result->groups;
  const std::vector<Partition> stages = {groups, aligned(second->result->groups, groups)};
  differing_.clear();
  for (NodeId node = 0; node < groups.size(); ++node) {
    if (stages[0][node] != stages[1][node]) differing_.push_back(node);
  }
  Run recoloured = *second;
  recoloured.palette = matching_palette(second->result->groups, first.get());
  recoloured_ = std::make_shared<const Run>(std::move(recoloured));
  const Contingency table = contingency(groups, stages[1]);
  agreement_ = concat("Agreement, where 1 is perfect and 0 is chance: AMI ",
                      rounded_number(adjusted_mutual_information(table), 3), ", ARI ",
                      rounded_number(adjusted_rand_index(table), 3), '.');
  flows = {.id = "two-runs",
           .title = "From one run to the other",
           .caption = agreement_,
           .panels = {alluvial_panel(stages, {first->label.name, second->label.name})}};
  flows_canvas_.invalidate();
}

void CompareView::draw(Workspace& workspace, Box area) {
  const Document document = workspace.document();
  const Pane pane("compare", area, {.background = theme().canvas, .padding = {14, 12}, .scrolls = false});
  if (document.runs.size() < 2 || !document.positions) {
    flows = {};
    first_.reset();
    return hint("Run a second method, or the same one with other settings, to see the two side by side.");
  }
  std::vector<std::string> names;
  std::size_t first = document.current;
  std::size_t second = first == 0 ? 1 : first - 1;
  for (const RunPointer& run : document.runs) {
    if (run->result == wanted_.lock()) second = names.size();
    names.push_back(concat(names.size() + 1, ". ", run->label.name));
  }
  const float half = std::floor(ImGui::GetContentRegionAvail().x / 2) - 4;
  const bool changed = choice("First run", names, first, half);
  ImGui::SameLine();
  if (choice("Second run", names, second, half)) wanted_ = document.runs[second]->result;
  compare(document.run(), document.runs[second]);
  other_.update(document, recoloured_,
                {.size_by = workspace.display.size_by, .labels = workspace.display.labels},
                workspace.selection(), workspace.stage.style.paper);

  const Box rest = remaining_area();
  const float split = std::floor(rest.top + 0.52F * rest.height());
  ImGui::PushID("left");
  left_.draw(workspace, workspace.stage, viewpoint_, {rest.left, rest.top, rest.left + half, split}, false);
  ImGui::PopID();
  right_.draw(workspace, other_, viewpoint_,
              {rest.left + half + 8, rest.top, rest.left + 2 * half + 8, split}, false);
  const Box below = {rest.left, split, rest.right, rest.bottom - control_height - 4};
  size = {.width = below.width(), .height = below.height()};
  flows_canvas_.draw(workspace, flows, below);
  ImGui::SetCursorScreenPos({rest.left, below.bottom + 4});
  if (differing_.empty()) hint("The two runs put every node in the same group.");
  if (!differing_.empty() && button(concat("Select the ", counted(std::ssize(differing_), "node that differs",
                                                                  "nodes that differ"))))
    workspace.select(differing_);
  if (changed) workspace.show_run(first);
}

}  // namespace mesoscope::ui
