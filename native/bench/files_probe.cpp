#include <algorithm>

#include "../cli/files.hpp"
#include "assets/assets.hpp"
#include "catalogue/export.hpp"
#include "catalogue/pictures.hpp"
#include "figure/png.hpp"
#include "figure/svg.hpp"
#include "io/preview.hpp"
#include "probe.hpp"

namespace mesoscope::bench {
namespace {

// read FILE... [repeats=]: from the files on disk to the finished data set, and its preview.
const Probe read_probe("read", [](Arguments& arguments) {
  const auto repeats = static_cast<int>(arguments.take_number("repeats", 3));
  std::vector<InputFile> files(arguments.files.size());
  Project project;
  const double seconds = processor_seconds(repeats, [&] {
    std::ranges::transform(arguments.files, files.begin(), cli::read_file);
    project = open_input(files);
  });
  const double preview = processor_seconds(1, [&] { static_cast<void>(preview_input(files)); });
  return std::vector<Score>{{"seconds", seconds},
                            {"preview", preview},
                            {"edges", static_cast<double>(project.data.graph.edge_count)}};
});

// write FILE ending=.graphml
const Probe write_probe("write", [](Arguments& arguments) {
  const Project project = arguments.open();
  const ExportSource source{.data = project.data,
                            .result = project.runs.empty() ? nullptr : &project.runs.back().result,
                            .positions = project.positions};
  const std::string ending = arguments.take("ending");
  return std::vector<Score>{
      {"seconds", processor_seconds(3, [&] { static_cast<void>(export_bytes(ending, source)); })}};
});

// pictures PROJECT [png=1]: every picture of the last run as SVG, and as PNG too.
const Probe pictures_probe("pictures", [](Arguments& arguments) {
  const Project project = arguments.open();
  const bool png = !arguments.take("png").empty();
  const auto write = [&](const std::string&, const Scene& scene) {
    static_cast<void>(to_svg(scene));
    if (png) static_cast<void>(to_png(scene, {find_asset("fonts/regular.ttf")}));
  };
  return std::vector<Score>{{"seconds", processor_seconds(3, [&] { for_each_picture(project, write); })}};
});

}  // namespace
}  // namespace mesoscope::bench
