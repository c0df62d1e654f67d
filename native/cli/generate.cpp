#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/export.hpp"
#include "catalogue/json.hpp"
#include "command.hpp"
#include "generate/generator.hpp"
#include "method/describe.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace mesoscope::cli {
namespace {

void write_model(const Generator& generator, const Invocation& invocation) {
  if (invocation.outputs.empty()) throw UsageError("Name the file to write with -o.");
  for (const std::string& path : invocation.outputs) check_export(path, nullptr, false);
  const Dataset data = generate(generator.id, invocation.settings, invocation.context);
  std::vector<std::string> written;
  for (const std::string& path : invocation.outputs)
    std::ranges::move(write_with_companions(path, data), std::back_inserter(written));
  if (invocation.json) return print_raw(info_json(data));
  print_line(concat("Wrote ", listed(written), ": ", describe(data),
                    ". The true groups are in the column \"group\"."));
  print_notes(data.notes);
}

}  // namespace

Command generate_command() {
  Command command{.name = "generate", .summary = "Make a network or a table of points with known groups."};
  for (const Generator& generator : generators()) {
    command.subcommands.push_back(
        {.name = generator.id,
         .summary = generator.summary,
         .parameters = generator.parameters,
         .outputs = "The file to write; the ending chooses the format. If that cannot hold the true groups, "
                    "they go into NAME.nodes.csv beside it.",
         .seeded = true,
         .action = [&generator](const Invocation& invocation) { write_model(generator, invocation); }});
  }
  return command;
}

}  // namespace mesoscope::cli
