#include "base/text.hpp"
#include "catalogue/form_words.hpp"
#include "ui/kit/containers.hpp"
#include "ui/kit/form.hpp"
#include "ui/panes/panes.hpp"

namespace mesoscope::ui {

void ImportDialog::show(Workspace& workspace, Source source, std::string error) {
  source_ = std::move(source);
  error_ = std::move(error);
  preview_ = {};
  open_ = true;
  refresh(workspace);
}

void ImportDialog::refresh(Workspace& workspace) {
  if (!settings_fault(read_parameters().list(), source_.reading).empty()) return;
  OpenJob job{.reading = source_.reading, .truth = source_.truth, .preview = true};
  Parts inputs;
  for (const File& file : source_.files) {
    job.names.push_back(file.name);
    inputs.push_back(file.content);
  }
  const auto done = [this](const std::vector<Parts>& answers) {
    preview_ = from_bytes<ReadPreview>(answers[0][0]->read());
  };
  workspace.tasks.start({.topic = "preview",
                         .survives = true,
                         .done = done,
                         .failed = [this](const std::string& error) { error_ = error; }},
                        {job}, inputs);
}

bool ImportDialog::draw_file(const FilePreview& file) {
  text(file.name, {.bold = true});
  hint(concat(file.format, file.encoding.empty() ? "" : ", ", file.encoding));
  const std::size_t count = std::min<std::size_t>(file.columns.size(), 40);
  constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_BordersInnerH |
                                    ImGuiTableFlags_BordersOuter | ImGuiTableFlags_PadOuterX;
  const std::size_t rows = std::min<std::size_t>(file.rows.size(), 6);
  if (count == 0 ||
      !ImGui::BeginTable("preview", static_cast<int>(count), flags, {0, 84 + 27 * static_cast<float>(rows)}))
    return false;
  constexpr float width = 118;
  const auto cell = [](std::string_view content, bool bold, Colour colour) {
    ImGui::TableNextColumn();
    text(fitted(content, small_size, width, bold),
         {.size = small_size, .bold = bold, .colour = colour, .width = 2 * width});
  };
  for (std::size_t column = 0; column < count; ++column)
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, width);
  bool changed = false;
  for (std::size_t column = 0; column < count; ++column) {
    ImGui::TableNextColumn();
    std::vector<ColumnRole> roles = file.choices;
    if (std::ranges::count(roles, file.roles[column]) == 0) roles.push_back(file.roles[column]);
    std::vector<std::string> names;
    for (const ColumnRole role : roles) names.emplace_back(role_name(role));
    std::size_t chosen = std::ranges::find(roles, file.roles[column]) - roles.begin();
    ImGui::PushID(static_cast<int>(column));
    if (choice("Role of " + file.columns[column], names, chosen)) {
      assign_role(source_.reading, file, column, roles[chosen]);
      changed = true;
    }
    ImGui::PopID();
  }
  for (std::size_t column = 0; column < count; ++column)
    cell(file.columns[column], true, file.header ? theme().ink : theme().muted);
  for (const std::vector<std::string>& cells : std::span(file.rows).first(rows)) {
    for (std::size_t column = 0; column < count; ++column)
      cell(cells[column], false, file.roles[column] == ColumnRole::unused ? theme().muted : theme().ink);
  }
  ImGui::EndTable();
  return changed;
}

void ImportDialog::draw(Workspace& workspace) {
  const Dialog dialog("How the data is read", open_, 980, 640);
  if (!dialog) return;
  const std::string& fault = error_.empty() ? preview_.error : error_;
  if (!fault.empty()) text(in_form_words(fault), {.colour = theme().danger});
  const Box area = remaining_area();
  const float split = area.right - 250;
  const float foot = area.bottom - control_height - 10;
  const Colour clear = theme().raised.faded(0);
  bool changed = false;
  {
    const Pane pane("files", {area.left, area.top, split - 14, foot},
                    {.background = clear, .padding = {0, 0}});
    for (std::size_t index = 0; index < preview_.files.size(); ++index) {
      ImGui::PushID(static_cast<int>(index));
      changed |= draw_file(preview_.files[index]);
      ImGui::PopID();
    }
  }
  {
    const Pane pane("settings", {split, area.top, area.right, foot},
                    {.background = clear, .padding = {4, 0}});
    std::vector<Parameter> parameters = read_parameters().list();
    for (Parameter& parameter : parameters) {
      parameter.advanced =
          parameter.name != "directed" && parameter.name != "encoding" && parameter.name != "header";
      if (parameter.name != "encoding") continue;
      parameter.type = Parameter::Type::choice;
      parameter.choices.assign(common_encodings().begin(), common_encodings().end());
    }
    if (preview_.kind == DataKind::network && !preview_.files.empty())
      hint(preview_.directed ? "Read as a directed network." : "Read as an undirected network.");
    changed |= fields(parameters, false, source_.reading);
    if (fold("More settings")) changed |= fields(parameters, true, source_.reading);
  }
  if (changed) {
    error_.clear();
    refresh(workspace);
  }
  ImGui::SetCursorScreenPos({area.left, foot + 10});
  if (button("Add a node table or other file", {.icon = icon::plus})) workspace.platform.choose_files();
  if (source_.files.size() > 1) {
    ImGui::SameLine();
    if (button("Remove the last file")) {
      source_.files.pop_back();
      show(workspace, source_);
    }
  }
  align_right(228);
  if (button("Cancel", {.width = 100})) open_ = false;
  ImGui::SameLine();
  if (button("Read it so", {.emphasis = Emphasis::primary,
                            .width = 120,
                            .enabled = settings_fault(read_parameters().list(), source_.reading).empty()})) {
    open_ = false;
    source_.recipe = {};  // It may no longer be the sample as a link would give it.
    read(workspace, source_);
  }
}

void ImportDialog::read(Workspace& workspace, const Source& source) {
  workspace.open(source,
                 [this, &workspace, source](const std::string& error) { show(workspace, source, error); });
}

void ImportDialog::take(Workspace& workspace, const std::vector<File>& files) {
  if (!open_) return read(workspace, {.files = files});
  source_.files.insert(source_.files.end(), files.begin(), files.end());
  error_.clear();
  refresh(workspace);
}

}  // namespace mesoscope::ui
