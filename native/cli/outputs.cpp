#include "outputs.hpp"

#include <algorithm>
#include <filesystem>

#include "assets/assets.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/export.hpp"
#include "catalogue/truth.hpp"
#include "figure/arrange.hpp"
#include "figure/png.hpp"
#include "figure/svg.hpp"
#include "files.hpp"

namespace mesoscope::cli {
namespace {

void make_folder(const std::string& folder) {
  std::error_code fault;
  std::filesystem::create_directories(folder, fault);
  if (fault) throw DataError(concat("Cannot make the folder ", folder, ": ", fault.message(), '.'));
}

bool colours_nodes(const Figure& figure) {
  return std::ranges::any_of(figure.panels, [](const Panel& panel) {
    return std::ranges::count(panel.series, Tint::node, &Series::tint) > 0;
  });
}

void write_figures(const std::string& folder, const Dataset& data, const SavedRun& run) {
  const Result& result = run.result;
  Colouring groups = result_colouring(result);
  groups.names = run.group_names;
  std::vector<std::pair<std::string, Colouring>> colourings = {{"", groups}};
  if (const Attribute* truth = data.find_attribute(result.request.truth)) {
    colourings.emplace_back("-by-truth", attribute_colouring(*truth));
    colourings.emplace_back("-by-error", difference_colouring(result.groups, truth->codes));
  }
  for (const Figure& figure : result.figures) {
    for (const auto& [ending, nodes] :
         std::span(colourings).first(colours_nodes(figure) ? colourings.size() : 1))
      write_picture(concat(folder, '/', figure.id, ending), arrange(figure, {groups, nodes}).scene);
  }
}

void write_tables(const std::string& folder, const ExportSource& source) {
  for (const ExportFormat& format : export_formats(source)) {
    const bool of_data = format.ending == ".edges.csv" || format.ending == ".matrix.csv" ||
                         format.ending == ".points.csv" || format.ending == ".tokens.csv";
    if (format.ending.ends_with(".csv") && !of_data)
      write_file(concat(folder, '/', format.ending.substr(1)), export_bytes(format.ending, source));
  }
}

}  // namespace

std::vector<Parameter> output_parameters() {
  return {{.name = "figures",
           .type = Parameter::Type::text,
           .help = "A folder to write every figure into, as SVG and PNG."},
          {.name = "tables",
           .type = Parameter::Type::text,
           .help = "A folder to write every table into, as CSV."}};
}

Project open_for_outputs(const Invocation& invocation) {
  for (const std::string& path : invocation.outputs) check_export(path, nullptr, true);
  Project project = invocation.open();
  for (const Parameter& parameter : output_parameters()) {
    const std::string folder = invocation.text(parameter.name);
    if (folder.empty()) continue;
    make_folder(folder);
    check_writable(concat(folder, parameter.name == "tables" ? "/nodes.csv" : "/figure.svg"));
  }
  for (const std::string& path : invocation.outputs) check_export(path, &project.data, true);
  return project;
}

void write_outputs(const Invocation& invocation, const Project& project) {
  const SavedRun* run = project.runs.empty() ? nullptr : &project.runs.back();
  ExportSource source{.data = project.data, .positions = project.positions};
  if (run != nullptr) source.result = &run->result, source.group_names = run->group_names;
  for (const std::string& path : invocation.outputs)
    write_file(path, path.ends_with(".mesoscope") ? save_project(project) : export_bytes(path, source));
  if (const std::string folder = invocation.text("tables"); !folder.empty()) write_tables(folder, source);
  if (const std::string folder = invocation.text("figures"); !folder.empty() && run != nullptr)
    write_figures(folder, project.data, *run);
}

std::vector<std::string> write_with_companions(const std::string& path, const Dataset& data) {
  std::vector<std::string> paths = companion_files(path, data);
  paths.insert(paths.begin(), path);
  std::ranges::for_each(paths, check_writable);
  for (const std::string& each : paths) write_file(each, export_bytes(each, {data}));
  return paths;
}

void write_picture(const std::string& stem, const Scene& scene) {
  write_file(stem + ".svg", to_svg(scene));
  write_file(stem + ".png", to_png(scene, {find_asset("fonts/regular.ttf"), find_asset("fonts/bold.ttf")}));
}

}  // namespace mesoscope::cli
