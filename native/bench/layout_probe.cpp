#include "layout/layout.hpp"
#include "modularity/optimise.hpp"
#include "probe.hpp"

namespace mesoscope::bench {
namespace {

// layout FILE: the seconds of the whole multilevel layout, and of one iteration on the full graph.
const Probe layout_probe("layout", [](Arguments& arguments) -> std::vector<Score> {
  const Dataset data = arguments.read();
  const Partition groups = leiden(data.graph);
  Positions places;
  const double whole = processor_seconds(1, [&] { places = force_layout(data.graph, groups); });
  const SpringSystem system = spring_system(data.graph, groups);
  const float scale = system.balancing_scale(places);
  for (Point& place : places) place = {place.x * scale, place.y * scale};
  constexpr int iterations = 10;
  return {{"seconds", whole}, {"iteration_seconds", processor_seconds(3, [&] {
                                                      settle(system, places, iterations, {});
                                                    }) / iterations}};
});

// arrange PROJECT kind=apart|forces|groups|embedding: one of the window's layouts, from the last run.
const Probe arrange_probe("arrange", [](Arguments& arguments) -> std::vector<Score> {
  const Project project = arguments.open();
  const Result& result = project.runs.back().result;
  const std::string kind = arguments.take("kind");
  const auto lay_out = [&] {
    if (kind == "groups") return group_layout(project.data.graph, result.groups);
    if (kind == "embedding") return embedding_layout(result.embedding);
    return default_layout(project.data, kind == "apart" ? result.groups : Partition());
  };
  return {{"seconds", processor_seconds(1, lay_out)}};
});

}  // namespace
}  // namespace mesoscope::bench
