#include "catalogue/compare.hpp"

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/json.hpp"
#include "catalogue/scoring.hpp"
#include "command.hpp"
#include "method/describe.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace mesoscope::cli {
namespace {

std::vector<std::string> named_methods(const Invocation& invocation) {
  std::string list = invocation.text("methods");
  std::ranges::replace(list, ',', ' ');
  std::vector<std::string> ids;
  std::istringstream words(list);
  for (std::string id; words >> id;) ids.push_back(find_method(id).id);
  return ids;
}

void compare(const Invocation& invocation) {
  const std::vector<std::string> named = named_methods(invocation);
  Project project = open_for_outputs(invocation);
  const Dataset& data = project.data;
  check_truth(data, invocation.truth);
  const std::vector<std::string> ids = named.empty() ? methods_to_compare(data) : named;
  std::vector<Result> results;
  std::vector<std::string> notes;
  for (std::size_t at = 0; at < ids.size(); ++at) {
    Request request{.method = ids[at], .seed = invocation.context.seed, .truth = invocation.truth};
    if (const Value& k = find_setting(invocation.settings, "k"); k.index() != 0) {
      if (std::ranges::count(find_method(ids[at]).parameters, "k", &Parameter::name) > 0) {
        request.settings = {{"k", k}};
      } else {
        notes.push_back(concat(ids[at], " cannot be given a number of groups, and chose its own."));
      }
    }
    const auto share = [&](std::size_t done) {
      return static_cast<double>(done) / static_cast<double>(ids.size());
    };
    try {
      results.push_back(run(data, request, invocation.context.part(share(at), share(at + 1))));
    } catch (const DataError& error) {
      if (!named.empty() || (results.empty() && at + 1 == ids.size())) throw;
      notes.push_back(concat(ids[at], " was left out. ", error.what()));
    }
  }
  Result comparison = compare_results(data, results);
  comparison.notes.insert(comparison.notes.end(), notes.begin(), notes.end());
  project.runs.push_back({.result = comparison});
  write_outputs(invocation, project);
  if (invocation.json) return print_raw(comparison_json(data, comparison));
  print_line(concat(data.name, ": ", describe(data)));
  print_line(comparison.verdict);
  for (const Table& table : comparison.tables) print_table(data, table, results.size());
  print_notes(data.notes);
  print_notes(comparison.notes);
}

}  // namespace

Command compare_command() {
  Command command{
      .name = "compare",
      .summary = "Run several methods, and set their answers side by side.",
      .parameters = {{.name = "methods",
                      .type = Parameter::Type::text,
                      .help = "Their ids, with commas between. Left out: the main ones that suit the data."},
                     {.name = "k",
                      .type = Parameter::Type::whole,
                      .help = "The number of groups, for the methods that can be given one.",
                      .range = at_least(1)}},
      .files = "The data.",
      .seeded = true,
      .action = compare};
  std::ranges::copy(output_parameters(), std::back_inserter(command.parameters));
  return command;
}

}  // namespace mesoscope::cli
