#include "io/read.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "graph/builder.hpp"

namespace mesoscope {
namespace {

using Cells = std::vector<std::string_view>;

/// Calls `visit(header, cells)` for each row of a plain comma-separated table.
void for_each_row(std::string_view text, const auto& visit) {
  Cells header;
  Cells cells;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    cells.clear();
    while (!line.empty()) {
      const bool quoted = line[0] == '"';
      const std::size_t end = std::min(line.find(',', quoted ? line.find('"', 1) : 0), line.size());
      cells.push_back(quoted ? line.substr(1, end - 2) : line.substr(0, end));
      line.remove_prefix(std::min(line.size(), end + 1));
    }
    if (header.empty()) {
      header = cells;
    } else if (!cells.empty()) {
      cells.resize(header.size());
      visit(header, cells);
    }
  }
}

double number_in(std::string_view cell) {
  if (const std::optional<double> number = parse_number(cell)) return *number;
  throw DataError(concat('"', cell, "\" is not a number."));
}

}  // namespace

const Parameters<ReadOptions>& read_parameters() {
  static const auto parameters =
      Parameters<ReadOptions>()
          .add("directed", &ReadOptions::directed,
               "Whether ties have a direction. Left out: as the file says, or else not.")
          .negation("--undirected")
          .add("multigraph", &ReadOptions::multigraph, "Whole-number weights count parallel edges.");
  return parameters;
}

Dataset read_dataset(std::span<const InputFile> files, const ReadOptions& options, const Context& context) {
  DatasetBuilder builder;
  builder.directed = options.directed.value_or(false);
  for (const InputFile& file : files) {
    context.checkpoint();
    for_each_row(file.bytes, [&](const Cells& header, const Cells& cells) {
      const NodeId node = builder.node(cells[0]);
      double weight = 1;
      for (std::size_t column = 1; column < cells.size(); ++column) {
        if (file.node_table)
          builder.set_attribute(header[column], node, cells[column]);
        else if (header[column] == "weight")
          weight = number_in(cells[column]);
        else if (header[column] == "time")
          builder.rows.times.push_back(number_in(cells[column]));
        else if (header[column] == "layer")
          builder.rows.layers.push_back(builder.layer(cells[column]));
      }
      if (!file.node_table && cells.size() > 1) builder.rows.edges.add(node, builder.node(cells[1]), weight);
    });
  }
  Dataset data = std::move(builder).finish();
  data.name = files[0].name;
  data.multigraph = options.multigraph;
  return data;
}

std::vector<Partition> read_partition(const InputFile& file, const Dataset& data, const ReadOptions&) {
  const NameIndex ids(data.node_ids);
  NameIndex groups;
  std::vector<Partition> levels;
  for_each_row(file.bytes, [&](const Cells&, const Cells& cells) {
    const std::optional<NodeId> node = ids.find(cells[0]);
    if (!node) throw DataError(concat("The network has no node called \"", cells[0], "\"."));
    levels.resize(cells.size() - 1, Partition(data.node_count(), no_group));
    for (std::size_t level = 0; level < levels.size(); ++level)
      levels[level][*node] = static_cast<GroupId>(groups.intern(cells[level + 1]));
  });
  if (levels.empty() || std::ranges::count(levels[0], no_group) > 0)
    throw DataError("Every node needs a group.");
  for (Partition& level : levels) level = canonical(std::move(level));
  return levels;
}

}  // namespace mesoscope
