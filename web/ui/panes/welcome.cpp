#include <cmath>

#include "base/text.hpp"
#include "ui/kit/containers.hpp"
#include "ui/panes/panes.hpp"
#include "ui/state/samples.hpp"

namespace mesoscope::ui {
namespace {

void centred_text(std::string_view content, const TextLook& look, const Box& area) {
  const float width = std::min(measure(content, look.size, look.bold) + 2, area.width() - 32);
  ImGui::SetCursorScreenPos({std::round(area.centre().x - width / 2), ImGui::GetCursorScreenPos().y});
  text(content, {look.size, look.bold, look.colour, width});
}

WelcomeChoice draw_drop_zone(Workspace& workspace, Shell& shell) {
  Box zone = remaining_area();
  const bool narrow = zone.width() < 720;
  zone.bottom = zone.top + (narrow ? 232 : 212);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({zone.left, zone.top}, {zone.right, zone.bottom},
                     packed(theme().accent_wash().faded(0.6)), 14);
  list.AddRect({zone.left, zone.top}, {zone.right, zone.bottom}, packed(theme().accent.faded(0.45)), 14, 0,
               1.5F);
  paint_text({zone.centre().x, zone.top + 38}, icon::upload,
             {.size = 24, .colour = theme().accent, .align = Align::centre});
  ImGui::SetCursorScreenPos({zone.left, zone.top + 60});
  centred_text("Drop your file here", {.size = 18, .bold = true}, zone);
  centred_text(
      "A spreadsheet or CSV with one tie a row, a matrix, GraphML, GEXF, GML or Pajek. Or paste cells.",
      {.colour = theme().muted}, zone);
  gap(12);

  WelcomeChoice chosen = WelcomeChoice::none;
  const auto reading = std::ranges::find(workspace.tasks.running(), "open", &Task::topic);
  if (reading != workspace.tasks.running().end()) {
    ImGui::SetCursorScreenPos({zone.centre().x - 160, ImGui::GetCursorScreenPos().y});
    if (draw_task(*reading, 320))
      workspace.tasks.cancel_if([](const Task& task) { return task.topic == "open"; });
  } else {
    ImGui::SetCursorScreenPos({std::round(zone.centre().x - 218), ImGui::GetCursorScreenPos().y});
    if (button("Open a file", {.icon = icon::open, .emphasis = Emphasis::primary, .width = 140}))
      workspace.platform.choose_files();
    ImGui::SameLine();
    if (button("Draw one", {.icon = icon::pencil, .width = 140})) chosen = WelcomeChoice::draw;
    ImGui::SameLine();
    if (button("Generate one", {.icon = icon::dice, .width = 140})) shell.generator.open = true;
  }
  constexpr std::string_view promise = "Your data never leaves this machine. Nothing is uploaded.";
  ImGui::SetCursorScreenPos(
      {std::round(zone.centre().x - measure(promise, small_size) / 2 - 10), zone.bottom - 32});
  remark(icon::lock, promise);
  ImGui::SetCursorScreenPos({zone.left, zone.bottom});
  gap(22);
  return chosen;
}

void draw_recent(Workspace& workspace, const std::vector<StoredWork>& recent) {
  if (recent.empty()) return;
  text("Recent work", {.size = 15, .bold = true});
  constexpr std::size_t few = 4;
  for (std::size_t index = 0; index < recent.size(); ++index) {
    if (index == few && !fold(concat("Older work (", recent.size() - few, ')'))) break;
    const StoredWork& work = recent[index];
    const Box line = remaining_area();
    ImGui::PushID(work.key.c_str());
    {
      const Pane pane("work",
                      {line.left, line.top, line.right - control_height - 4, line.top + control_height},
                      {.background = theme().panel, .padding = {0, 2}, .scrolls = false});
      if (row(work.title, {.icon = icon::network, .detail = concat(work.when, "  ·  ", work.detail)}))
        workspace.platform.load_work(work.key);
    }
    ImGui::SameLine(0, 4);
    if (const Menu menu("remove", icon_button(icon::bin, "Remove " + work.title), 270); menu) {
      if (menu.item("Delete it from this device", {.icon = icon::bin}))
        workspace.platform.remove_work(work.key);
    }
    ImGui::PopID();
    ImGui::SetCursorScreenPos({line.left, line.top + control_height});
  }
  gap(22);
}

void draw_samples(Workspace& workspace) {
  text("Or try a sample", {.size = 15, .bold = true});
  std::vector<std::string> titles;
  std::vector<CardLook> looks;
  for (const Sample& sample : samples()) {
    titles.push_back(sample.title);
    looks.push_back({.body = sample.shows, .footnote = sample.credit});
  }
  if (const auto chosen = card_grid(titles, looks, 250))
    workspace.open(sample_source(samples()[*chosen], workspace.platform));
}

}  // namespace

WelcomeChoice draw_welcome(Workspace& workspace, const Keeper& keeper, Shell& shell, Box area) {
  const Pane pane("welcome", area, {.padding = {std::max(24.0F, std::floor((area.width() - 1100) / 2)), 30}});
  text("Find the groups in your network", {.size = 26, .bold = true});
  text("See its communities, learn whether they are real, and take away the table and the figure.",
       {.size = 15, .colour = theme().muted});
  gap(16);
  WelcomeChoice chosen = draw_drop_zone(workspace, shell);
  if (card("New to this, or teaching it? Take the lessons",
           {.body = "Short, hands-on lessons that go from what a community is to whether it is real, and on "
                    "to networks in time."})) {
    chosen = WelcomeChoice::lessons;
  }
  gap(22);
  draw_recent(workspace, keeper.recent());
  draw_samples(workspace);
  return chosen;
}

}  // namespace mesoscope::ui
