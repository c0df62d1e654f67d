// Work coming in and going out.
#include <algorithm>
#include <chrono>

#include "base/text.hpp"
#include "catalogue/export.hpp"
#include "catalogue/report.hpp"
#include "ui/state/workspace.hpp"

namespace mesoscope::ui {
namespace {

std::string stem_of(std::string name) {
  for (const std::string_view ending : {".gz", ".csv", ".tsv", ".txt", ".xlsx", ".graphml", ".gexf", ".gml",
                                        ".net", ".mtx", ".json", ".mesoscope", ".edges", ".points"}) {
    if (name.ends_with(ending) && name.size() > ending.size()) name.resize(name.size() - ending.size());
  }
  std::ranges::replace_if(
      name,
      [](char byte) {
        return std::string_view("/\\:*?\"<>|").find(byte) != std::string_view::npos || (byte & 0xe0) == 0;
      },
      '-');
  return name.empty() ? "network" : name;
}

std::string input_words(const Source& source) {
  std::string words;
  for (const File& file : source.files)
    words += concat(words.empty() ? "" : " ",
                    shell_word(file.name.starts_with('-') ? "./" + file.name : file.name));
  return words + flags_for(read_parameters().list(), source.reading);
}

const Parameters<Display>& saved_display() {
  static const auto parameters = Parameters<Display>()
                                     .add("colour_by", &Display::colour_by, "")
                                     .add("size_by", &Display::size_by, "")
                                     .add("truth", &Display::truth, "")
                                     .add("labels", &Display::labels, "")
                                     .add("arrows", &Display::arrows, "")
                                     .add("weights", &Display::weights, "")
                                     .add("pies", &Display::pies, "");
  return parameters;
}

Display restored_display(const Settings& view) {
  try {
    return saved_display().read(view);
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

Document Workspace::new_document(const BlobPointer& data) const {
  const auto now = std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::system_clock::now().time_since_epoch());
  Document next{.key = concat(now.count(), '-', revision_),
                .data = std::make_shared<const Dataset>(from_bytes<Dataset>(data->read())),
                .blob = data,
                .layout_number = revision_ + 1};
  next.input = shell_word(stem_of(next.data->name) + ".mesoscope");
  return next;
}

void Workspace::open(Source files, const std::function<void(const std::string&)>& failed,
                     const std::string& key) {
  OpenJob job{.reading = files.reading, .truth = files.truth, .title = files.title};
  Parts inputs;
  for (const File& file : files.files) {
    job.names.push_back(file.name);
    inputs.push_back(file.content);
  }
  const auto done = [this, files = std::move(files), key](const std::vector<Parts>& answers) {
    const Parts& parts = answers[0];
    Document next = new_document(parts[0]);
    const Desk desk = from_bytes<Desk>(parts[1]->read());
    for (std::size_t run = 0; run < desk.runs.size(); ++run) add_run(next, parts[2 + run], desk.runs[run]);
    if (const auto* current = std::get_if<double>(&find_setting(desk.view, "run"))) {
      next.current = *current >= 0 && *current < static_cast<double>(next.runs.size())
                         ? static_cast<std::size_t>(*current)
                         : next.current;
    }
    if (desk.positions.size() == std::size_t{2} * next.data->node_count())
      next.positions = std::make_shared<const Positions>(as_points(desk.positions));
    next.pinned = desk.pinned;
    if (key.empty()) next.input = input_words(files);
    if (!key.empty()) next.key = key;
    const bool is_project = next.positions || !next.runs.empty();
    begin(std::move(next));
    display = [&, slice = display.slice] {
      Display restored = restored_display(desk.view);
      restored.slice = slice;
      if (!files.truth.empty()) restored.truth = files.truth;
      return restored;
    }();
    touched_ = find_setting(desk.view, "touched") == Value(true);
    source = is_project ? std::nullopt : std::optional(files);
    first_look();
  };
  tasks.start({.title = concat("Reading ", job.title.empty() ? job.names[0] : job.title),
               .topic = "open",
               .survives = true,
               .done = done,
               .failed = failed},
              {job}, inputs);
}

void Workspace::generate(const Request& request) {
  const auto done = [this](const std::vector<Parts>& answers) {
    begin(new_document(answers[0][0]));
    source.reset();
    if (data().find_attribute("group") != nullptr || !data().sliced_attributes.empty())
      display.truth = "group";
    first_look();
  };
  tasks.start({.title = "Generating", .topic = "open", .survives = true, .done = done},
              {GenerateJob{request}}, {});
}

void Workspace::start_drawing() {
  Document next = new_document(platform.make_blob(to_bytes(Dataset{.name = "My drawing"})));
  next.positions = std::make_shared<const Positions>();
  begin(std::move(next));
  source.reset();
  display.size_by = "same";
}

Desk Workspace::desk() const {
  Desk saved{.positions = document_.positions ? flattened(*document_.positions) : std::vector<float>(),
             .pinned = document_.pinned,
             .view = {{"colour_by", display.colour_by},
                      {"size_by", display.size_by},
                      {"truth", display.truth},
                      {"labels", display.labels},
                      {"arrows", display.arrows},
                      {"weights", display.weights},
                      {"pies", display.pies},
                      {"run", static_cast<double>(document_.current)},
                      {"touched", touched_}}};
  for (const RunPointer& run : document_.runs) saved.runs.push_back(run->label);
  return saved;
}

Parts Workspace::project_parts() const {
  Parts parts = {document_.blob};
  for (const RunPointer& run : document_.runs) parts.push_back(run->blob);
  return parts;
}

std::string Workspace::file_stem() const { return stem_of(data().name); }

void Workspace::export_file(const std::string& ending) {
  ExportJob job{file_stem() + ending, desk()};
  Parts inputs = project_parts();
  if (ending != ".mesoscope" && document_.run()) {
    job.desk.runs = {document_.run()->label};
    inputs = {document_.blob, document_.run()->blob};
  }
  const auto done = [this, name = job.file_name,
                     losses = export_losses(job.file_name, data())](const std::vector<Parts>& answers) {
    platform.save_file({name, answers[0][0]});
    if (!losses.empty()) notify(losses[0]);
  };
  tasks.start({.title = "Writing " + job.file_name, .survives = true, .done = done}, {job}, inputs);
}

void Workspace::export_picture(PictureJob job, const std::string& ending) {
  job.file_name = file_stem() + ending;
  job.style = stage.style;
  job.positions = flattened(stage.positions);
  job.run_colouring = stage.run_colouring;
  if (stage.slice() != nullptr) job.slice = *stage.slice();
  Parts inputs = {document_.blob};
  if (job.kind == PictureKind::report) {
    job.style.paper = {};
    job.style.selected.clear();
    job.label = document_.run()->label;
    inputs.push_back(document_.run()->blob);
  }
  const auto done = [this, name = job.file_name](const std::vector<Parts>& answers) {
    platform.save_file({name, answers[0][0]});
  };
  tasks.start({.title = "Writing " + job.file_name, .survives = true, .done = done}, {job}, inputs);
}

}  // namespace mesoscope::ui
