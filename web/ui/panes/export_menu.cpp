#include "catalogue/export.hpp"
#include "ui/kit/containers.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {

void copy_link(Workspace& workspace, const Settings& link) {
  const std::string address = workspace.platform.page_address();
  ImGui::SetClipboardText(((address.empty() ? "mesoscope.html" : address) + '#' + to_fragment(link)).c_str());
  workspace.notify("The link is copied. Whoever opens it sees the same thing.");
}

void draw_export_menu(Workspace& workspace, const Views& views, bool open_now) {
  const Menu menu("export", open_now, 340);
  if (!menu) return;
  const RunPointer run = workspace.document().run();
  const bool has_picture = views.has_picture(workspace);
  heading("What is on screen");
  if (menu.item("Picture as SVG", {.detail = "for print", .enabled = has_picture}))
    views.export_picture(workspace, ".svg");
  if (menu.item("Picture as PNG", {.detail = "for slides", .enabled = has_picture}))
    views.export_picture(workspace, ".png");
  if (menu.item("Report of this run",
                {.detail = ".html", .enabled = run && workspace.stage.has_positions()})) {
    workspace.export_picture({.kind = PictureKind::report}, "-report.html");
  }
  divider();
  heading("To hand out");
  if (!workspace.platform.page_address().empty() && menu.item("Save as page", {.detail = "this work inside"}))
    workspace.export_page({});
  const Settings link = workspace.link();
  if (menu.item("Copy a link",
                {.detail = link.empty() ? "samples and generators" : "", .enabled = !link.empty()}))
    copy_link(workspace, link);
  divider();
  heading("Tables and networks");
  for (const ExportFormat& format :
       export_formats({.data = workspace.data(), .result = run ? run->result.get() : nullptr})) {
    if (format.ending == ".mesoscope") continue;
    ImGui::PushID(format.ending.c_str());
    if (menu.item(format.title, {.detail = format.ending.substr(format.ending.rfind('.'))}))
      workspace.export_file(format.ending);
    ImGui::PopID();
  }
}

}  // namespace mesoscope::ui
