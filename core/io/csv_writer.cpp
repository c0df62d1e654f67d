#include "io/csv_writer.hpp"

#include <numeric>

#include "base/text.hpp"

namespace mesoscope {
namespace {

void append_cell(std::string& csv, std::string_view text) {
  const bool quoted = text.find_first_of(",\"\r\n") != std::string_view::npos;
  if (quoted) csv += '"';
  for (const char letter : text) csv.append(letter == '"' ? 2 : 1, letter);
  csv += quoted ? "\"," : ",";
}

}  // namespace

Table groups_table(const Dataset& data, const Result& result) {
  std::vector<NodeId> nodes(data.node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  return {.name = "groups",
          .title = "Groups",
          .columns = {{.name = "node", .nodes = std::move(nodes)},
                      {.name = "group", .numbers = {result.groups.begin(), result.groups.end()}}}};
}

std::string to_csv(const Table& table, const Dataset& data) {
  std::string csv;
  if (table.columns.empty()) return csv;
  for (const TableColumn& column : table.columns) append_cell(csv, column.name);
  csv.back() = '\n';
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    for (const TableColumn& column : table.columns) {
      if (!column.nodes.empty()) append_cell(csv, data.node_ids[column.nodes[row]]);
      if (!column.texts.empty()) append_cell(csv, column.texts[row]);
      if (!column.numbers.empty()) append_cell(csv, exact_number(column.numbers[row]));
    }
    csv.back() = '\n';
  }
  return csv;
}

}  // namespace mesoscope
