#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/export.hpp"
#include "catalogue/json.hpp"
#include "command.hpp"
#include "method/describe.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace mesoscope::cli {
namespace {

void convert(Invocation invocation) {
  if (invocation.outputs.empty()) {
    if (invocation.files.size() < 2)
      throw UsageError("Name the file to write as well: mesoscope convert IN OUT.");
    invocation.outputs = {invocation.files.back()};
    invocation.files.pop_back();
  }
  invocation.check_paths();
  Project project = open_for_outputs(invocation);
  write_outputs(invocation, project);
  Dataset& data = project.data;
  for (const std::string& path : invocation.outputs) {
    if (project.runs.empty()) std::ranges::move(export_losses(path, data), std::back_inserter(data.notes));
  }
  if (invocation.json) return print_raw(info_json(data));
  print_line(concat("Wrote ", listed(invocation.outputs), ": ", describe(data)));
  print_notes(data.notes);
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Write data, or a project with its last run, in another format.",
          .parameters = output_parameters(),
          .files =
              "The data, then the file to write. Its ending chooses the format: .csv, .nodes.csv, "
              ".matrix.csv, .tsv, .graphml, .gexf, .json, .gml, .net, .mtx or .mesoscope.",
          .outputs = "The file to write, in place of the last FILE. Give it as often as you like.",
          .action = convert};
}

}  // namespace mesoscope::cli
