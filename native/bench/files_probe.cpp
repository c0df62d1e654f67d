#include "../cli/files.hpp"
#include "assets/assets.hpp"
#include "catalogue/export.hpp"
#include "catalogue/project.hpp"
#include "figure/png.hpp"
#include "io/preview.hpp"
#include "probe.hpp"

namespace mesoscope::bench {
namespace {

// read FILE [repeats=]: from the file on disk to the finished data set, and its preview.
const Probe read_probe("read", [](Arguments& arguments) {
  const auto repeats = static_cast<int>(arguments.take_number("repeats", 3));
  InputFile file;
  Project project;
  const double seconds = processor_seconds(repeats, [&] {
    file = cli::read_file(arguments.files.at(0));
    project = open_input({&file, 1});
  });
  const double preview = processor_seconds(1, [&] { static_cast<void>(preview_input({&file, 1})); });
  return std::vector<Score>{{"seconds", seconds},
                            {"preview", preview},
                            {"edges", static_cast<double>(project.data.graph.edge_count)}};
});

// write FILE ending=.graphml
const Probe write_probe("write", [](Arguments& arguments) {
  const Dataset data = arguments.read();
  const std::string ending = arguments.take("ending");
  return std::vector<Score>{
      {"seconds", processor_seconds(1, [&] { static_cast<void>(export_bytes(ending, {data})); })}};
});

// png [lines=]: thin lines between random points of a picture of 1600 by 1200 pixels.
const Probe png_probe("png", [](Arguments& arguments) {
  Scene scene{.width = 800, .height = 600, .background = rgb(0xffffff)};
  Random random(1);
  const auto anywhere = [&] {
    const auto x = static_cast<float>(random.uniform(0, scene.width));
    return Point{x, static_cast<float>(random.uniform(0, scene.height))};
  };
  for (auto left = static_cast<int>(arguments.take_number("lines", 200000)); left > 0; --left) {
    const Point from = anywhere();
    scene.line(from, anywhere(), palette_colour(left % 8).faded(0.02), 0.5F);
  }
  return std::vector<Score>{{"seconds", processor_seconds(1, [&] {
                               static_cast<void>(to_png(scene, {find_asset("fonts/regular.ttf")}));
                             })}};
});

}  // namespace
}  // namespace mesoscope::bench
