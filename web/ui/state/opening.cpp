// Work coming in and going out.
#include <algorithm>
#include <chrono>

#include "assets/assets.hpp"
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

std::string new_key(int revision) {
  using namespace std::chrono;
  return concat(duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count(), '-', revision);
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
  Document next{.key = new_key(revision_),
                .data = std::make_shared<const Dataset>(from_bytes<Dataset>(data->read())),
                .blob = data,
                .layout_number = new_stamp()};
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
    next.recipe = files.recipe;
    if (key.empty() && files.recipe.sample.empty() && files.files[0].name != pasted_cells)
      next.input = input_words(files);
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

void Workspace::open_recipe(const Recipe& recipe, const Request& request) {
  const auto done = [this, recipe, request](const std::vector<Parts>& answers) {
    Document next = new_document(answers[0][0]);
    next.recipe = recipe;
    begin(std::move(next));
    source.reset();
    display.truth = fitted_request(data(), {.truth = request.method.empty() ? recipe_truth(recipe, find_asset)
                                                                            : request.truth})
                        .truth;
    if (request.method.empty() || request.method == by_hand) return first_look();
    wanted_form = request;
    start_run(fitted_request(data(), request), false, [this] { first_look(); });
  };
  tasks.start({.title = "Making the data", .topic = "open", .survives = true, .done = done},
              {RecipeJob{recipe}}, {});
}

void Workspace::present(Document shown, const Result& result) {
  shown.layout_number = shown.positions == document_.positions ? document_.layout_number : new_stamp();
  shown.input = shell_word(stem_of(shown.data->name) + ".mesoscope");
  if (!result.groups.empty()) {
    // The run that was shown lends its colours; failing that, the known groups do.
    const Attribute* truth = shown.data->find_attribute(display.truth);
    const bool was_stepped = document_.run() && document_.run()->result->score("step");
    if (was_stepped == result.score("step").has_value()) shown.runs = document_.runs;
    if (truth != nullptr && !result.score("step")) {
      shown.runs = {std::make_shared<const Run>(
          Run{.result = std::make_shared<const Result>(Result{.groups = truth->codes}),
              .palette = matching_palette(truth->codes, nullptr)})};
    }
    const bool own_colours = result.request.method.empty();
    if (own_colours) shown.runs.clear();
    add_run(
        shown, platform.make_blob(to_bytes(result)),
        {.command = own_colours || result.score("step") ? "" : command_line(result.request, shown.input)});
    shown.runs = {shown.runs.back()};
    shown.current = 0;
  }
  replace(std::move(shown));
}

void Workspace::adopt(const Workspace& other) {
  Document next = other.document_;
  next.key = new_key(revision_);
  next.layout_number = new_stamp();
  begin(std::move(next));
  source.reset();
  display.truth = other.display.truth;
  first_look();
}

Settings Workspace::link() const {
  const Recipe& recipe = document_.recipe;
  if (recipe.sample.empty() && recipe.generator.empty()) return {};
  Settings link = {recipe.sample.empty() ? Setting{"data.generator", recipe.generator}
                                         : Setting{"data.sample", recipe.sample}};
  const auto add = [&](const std::string& name, const Value& value, const Value& usual) {
    if (value_text(value) != value_text(usual)) link.push_back({name, value});
  };
  for (const Setting& setting : recipe.settings) add("data." + setting.name, setting.value, {});
  add("data.seed", static_cast<double>(recipe.seed), static_cast<double>(default_seed));
  const RunPointer run = document_.run();
  if (!run || !run->label.command.starts_with("mesoscope run ")) return link;
  const Request& request = run->result->request;
  add("data.truth", request.truth.empty() ? "none" : request.truth, recipe_truth(recipe, find_asset));
  link.push_back({"method", request.method});
  for (const Parameter& parameter : find_method(request.method).parameters)
    add(parameter.name, find_setting(request.settings, parameter.name), parameter.fallback);
  link.push_back({"seed", static_cast<double>(request.seed)});
  return link;
}

void Workspace::export_page(const std::string& lesson) {
  std::vector<File> files;
  if (!lesson.empty()) files.push_back({"lesson.md", platform.make_blob(lesson)});
  if (!is_open()) return platform.save_page("lesson.html", files);
  const auto done = [this, files, name = file_stem() + ".html"](const std::vector<Parts>& answers) mutable {
    files.push_back({"work.mesoscope", answers[0][0]});
    platform.save_page(name, files);
  };
  tasks.start({.title = "Writing the page", .survives = true, .done = done},
              {ExportJob{"work.mesoscope", desk()}}, project_parts());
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
