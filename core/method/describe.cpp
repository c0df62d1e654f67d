#include "method/describe.hpp"

#include "base/text.hpp"

namespace mesoscope {

std::string describe(const Dataset& data) {
  if (data.kind == DataKind::points)
    return concat(counted(data.node_count(), "point"), " in ", counted(data.points.columns, "dimension"));
  if (data.kind == DataKind::sequence) {
    return concat(counted(std::ssize(data.sequence.paths.nodes), "token"), " of ",
                  counted(data.node_count(), "kind"));
  }
  std::string text = concat(counted(data.node_count(), "node"), ", ", counted(data.graph.edge_count, "edge"),
                            data.graph.directed ? ", directed" : ", undirected");
  if (data.graph.weighted()) text += data.multigraph ? ", with parallel edges" : ", weighted";
  if (data.two_mode()) text += ", two-mode";
  if (data.has_layers()) text += concat(", ", counted(data.events.layer_names.size(), "layer"));
  if (data.has_time()) text += ", with times";
  return text;
}

std::string cell_text(const Dataset& data, const TableColumn& column, std::size_t row) {
  if (!column.nodes.empty()) return std::string(data.label(column.nodes[row]));
  return column.texts.empty() ? rounded_number(column.numbers[row]) : column.texts[row];
}

}  // namespace mesoscope
