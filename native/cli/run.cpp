#include <algorithm>

#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/json.hpp"
#include "command.hpp"
#include "method/describe.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace mesoscope::cli {
namespace {

void print_summary(const Dataset& data, const Result& result) {
  print_line(concat(data.name, ": ", describe(data)));
  print_line(concat(find_method(result.request.method).title, " took ", rounded_number(result.seconds, 2),
                    " s. ", result.verdict));
  print_scores(result);
  std::string sizes = "Group sizes:";
  const std::vector<std::uint32_t> all = group_sizes(result.groups);
  for (std::size_t group = 0; group < std::min<std::size_t>(all.size(), 20); ++group)
    sizes += concat(' ', all[group]);
  print_line(concat(sizes, all.size() > 20 ? " ..." : ""));
  for (const Table& table : result.tables) print_table(data, table, 5);
  print_notes(data.notes);
  print_notes(result.notes);
}

void run_method(const Method& method, const Invocation& invocation) {
  Request request{.method = method.id,
                  .settings = invocation.settings,
                  .seed = invocation.context.seed,
                  .truth = invocation.truth};
  request.settings.resize(method.parameters.size());  // The command's own flags follow the method's.
  Project project = open_for_outputs(invocation);
  const Dataset& data = project.data;
  project.runs.push_back({run(data, request, invocation.context), method.title});
  const Result& result = project.runs.back().result;
  write_outputs(invocation, project);
  if (invocation.json) return print_raw(result_json(data, result));
  print_summary(data, result);
}

}  // namespace

Command run_command() {
  Command command{.name = "run", .summary = "Find groups with a method."};
  for (const Method& method : methods()) {
    Command& subcommand = command.subcommands.emplace_back(
        Command{.name = method.id,
                .summary = method.summary,
                .parameters = method.parameters,
                .files = "The data.",
                .outputs = "Write the result; the ending chooses the format. Give it as often as you like.",
                .seeded = true,
                .action = [&method](const Invocation& invocation) { run_method(method, invocation); }});
    std::ranges::copy(output_parameters(), std::back_inserter(subcommand.parameters));
  }
  return command;
}

}  // namespace mesoscope::cli
