#include "catalogue/pictures.hpp"

#include <algorithm>

#include "catalogue/truth.hpp"
#include "figure/arrange.hpp"
#include "figure/matrix.hpp"
#include "layout/layout.hpp"

namespace mesoscope {
namespace {

bool colours_nodes(const Figure& figure) {
  return std::ranges::any_of(figure.panels, [](const Panel& panel) {
    return std::ranges::count(panel.series, Tint::node, &Series::tint) > 0;
  });
}

}  // namespace

void ensure_positions(Project& project, const Context& context) {
  if (!project.positions.empty()) return;
  project.positions = flattened(default_layout(
      project.data, project.runs.empty() ? Partition() : project.runs.back().result.groups, context));
}

void for_each_picture(const Project& project,
                      const std::function<void(const std::string&, const Scene&)>& visit) {
  const Dataset& data = project.data;
  const Result& result = project.runs.back().result;
  Colouring groups = result_colouring(result);
  groups.names = project.runs.back().group_names;
  const NetworkStyle style{
      .colouring = groups, .sizes = degree_sizes(data.graph), .edge_groups = result.edge_groups};
  constexpr float width = 900;
  constexpr float height = 760;
  if (const Positions positions = as_points(project.positions); !positions.empty()) {
    const NetworkPicture network(data, data.graph, positions, style);
    visit("network", network.scene(network.overview(width, height)));
  }
  if (data.graph.edge_count > 0) {
    const MatrixPicture matrix(data, data.graph, style);
    visit("matrix", matrix.scene(matrix.overview(width, height)));
  }
  std::vector<std::pair<std::string, Colouring>> colourings = {{"", groups}};
  if (const Attribute* truth = data.find_attribute(result.request.truth)) {
    colourings.emplace_back("-by-truth", attribute_colouring(*truth));
    colourings.emplace_back("-by-error", difference_colouring(result.groups, truth->codes));
  }
  for (const Figure& figure : result.figures) {
    for (const auto& [ending, nodes] :
         std::span(colourings).first(colours_nodes(figure) ? colourings.size() : 1))
      visit(figure.id + ending, arrange(figure, {groups, nodes}).scene);
  }
}

}  // namespace mesoscope
