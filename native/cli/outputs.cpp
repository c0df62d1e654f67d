#include "outputs.hpp"

#include <algorithm>
#include <filesystem>

#include "assets/assets.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/export.hpp"
#include "catalogue/pictures.hpp"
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

void write_picture(const std::string& stem, const Scene& scene) {
  write_file(stem + ".svg", to_svg(scene));
  write_file(stem + ".png", to_png(scene, {find_asset("fonts/regular.ttf"), find_asset("fonts/bold.ttf")}));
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
           .help = "A folder to write every table into, as CSV."},
          {.name = "layout",
           .type = Parameter::Type::flag,
           .help = "Lay the nodes out, for the formats that hold positions. --figures does so too.",
           .fallback = false}};
}

void check_outputs(const Invocation& invocation, const Dataset& data) {
  for (const Parameter& parameter : output_parameters()) {
    const std::string folder = invocation.text(parameter.name);
    if (parameter.type == Parameter::Type::flag || folder.empty()) continue;
    make_folder(folder);
    check_writable(concat(folder, parameter.name == "tables" ? "/nodes.csv" : "/figure.svg"));
  }
  for (const std::string& path : invocation.outputs) check_export(path, &data, true);
}

Project open_for_outputs(const Invocation& invocation) {
  for (const std::string& path : invocation.outputs) check_export(path, nullptr, true);
  Project project = invocation.open();
  check_outputs(invocation, project.data);
  return project;
}

void write_outputs(const Invocation& invocation, Project& project) {
  const std::string figures = invocation.text("figures");
  if (invocation.text("layout") == "true" || !figures.empty()) ensure_positions(project, invocation.context);
  const SavedRun* run = project.runs.empty() ? nullptr : &project.runs.back();
  ExportSource source{.data = project.data, .positions = project.positions};
  if (run != nullptr) source.result = &run->result, source.group_names = run->group_names;
  for (const std::string& path : invocation.outputs)
    write_file(path, path.ends_with(".mesoscope") ? save_project(project) : export_bytes(path, source));
  if (const std::string folder = invocation.text("tables"); !folder.empty()) write_tables(folder, source);
  if (figures.empty() || run == nullptr) return;
  for_each_picture(project, [&](const std::string& name, const Scene& scene) {
    write_picture(concat(figures, '/', name), scene);
  });
}

std::vector<std::string> write_with_companions(const std::string& path, const Dataset& data) {
  std::vector<std::string> paths = companion_files(path, data);
  paths.insert(paths.begin(), path);
  std::ranges::for_each(paths, check_writable);
  for (const std::string& each : paths) write_file(each, export_bytes(each, {data}));
  return paths;
}

}  // namespace mesoscope::cli
