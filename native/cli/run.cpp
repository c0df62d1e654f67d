// The commands that run methods: run, sweep, stability and merge.
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/json.hpp"
#include "catalogue/report.hpp"
#include "catalogue/shards.hpp"
#include "command.hpp"
#include "files.hpp"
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

void conclude(const Invocation& invocation, Project& project) {
  write_outputs(invocation, project);
  const Result& result = project.runs.back().result;
  invocation.json ? print_raw(result_json(project.data, result)) : print_summary(project.data, result);
}

Request request_of(const Method& method, const Invocation& invocation) {
  Request request{.method = method.id,
                  .settings = invocation.settings,
                  .seed = invocation.context.seed,
                  .truth = invocation.truth};
  request.settings.resize(method.parameters.size());  // The command's own flags follow the method's.
  return request;
}

std::optional<Shard> shard_of(const Invocation& invocation) {
  if (invocation.text("shard").empty()) return std::nullopt;
  if (invocation.outputs.size() != 1 || !invocation.outputs[0].ends_with(".mesoscope"))
    throw UsageError("A shard is written with -o NAME.mesoscope, for mesoscope merge to read.");
  return parse_shard(invocation.text("shard"));
}

/// The words that name the data again: the project that is written, since that holds it.
std::string saved_input(const Invocation& invocation) {
  const auto path = std::ranges::find_if(
      invocation.outputs, [](const std::string& each) { return each.ends_with(".mesoscope"); });
  return path == invocation.outputs.end() ? "" : shell_word(path->substr(path->rfind('/') + 1));
}

void run_once(const Method& method, const Invocation& invocation) {
  const std::optional<Shard> shard = shard_of(invocation);
  Project project = open_for_outputs(invocation);
  Result result =
      run(project.data, request_of(method, invocation), invocation.context, shard.value_or(Shard()));
  if (shard) {
    make_share(project, {std::move(result)}, *shard);
    return write_outputs(invocation, project);
  }
  const std::string command = command_line(result.request, saved_input(invocation));
  project.runs.push_back({.result = std::move(result), .name = method.title, .command = command});
  conclude(invocation, project);
}

void carry_out(const Study& study, const Invocation& invocation) {
  const std::optional<Shard> shard = shard_of(invocation);
  static_cast<void>(study_requests(study));  // Bad settings are refused before any file is read.
  Project project = open_for_outputs(invocation);
  std::vector<Result> results = run_study(project.data, study, invocation.context, shard.value_or(Shard()));
  if (shard) {
    make_share(project, std::move(results), *shard, &study);
    return write_outputs(invocation, project);
  }
  project.runs.push_back({.result = summarise_study(project.data, study, results),
                          .command = command_line(study, saved_input(invocation))});
  conclude(invocation, project);
}

void sweep(const Method& method, const Invocation& invocation) {
  Study study{request_of(method, invocation), invocation.text("over"), invocation.text("values")};
  if (study.over.empty() || study.values.empty()) throw UsageError("A sweep needs --over and --values.");
  std::ranges::replace(study.over, '-', '_');
  carry_out(study, invocation);
}

void check_stability(const Method& method, const Invocation& invocation) {
  const auto seeds = static_cast<std::uint32_t>(std::get<double>(find_setting(invocation.settings, "seeds")));
  carry_out({.base = request_of(method, invocation), .seeds = seeds}, invocation);
}

void merge(const Invocation& invocation) {
  std::vector<Project> shares;
  for (const std::string& path : invocation.files) shares.push_back(open_project(read_file(path).bytes));
  Project project = merge_shares(std::move(shares));
  check_outputs(invocation, project.data);
  conclude(invocation, project);
}

const char* const outputs_help =
    "Write the result; the ending chooses the format. Give it as often as you like.";

/// Gives the command a subcommand for each method, which takes the command's parameters after its own.
Command for_each_method(Command command, void (*action)(const Method&, const Invocation&)) {
  command.parameters.push_back(
      {.name = "shard",
       .type = Parameter::Type::text,
       .help = "I/N: do the Ith of N shares of the restarts or runs, for mesoscope merge to join."});
  std::ranges::copy(output_parameters(), std::back_inserter(command.parameters));
  for (const Method& method : methods()) {
    Command& subcommand = command.subcommands.emplace_back(
        Command{.name = method.id,
                .summary = method.summary,
                .parameters = method.parameters,
                .files = "The data.",
                .outputs = outputs_help,
                .seeded = true,
                .action = [&method, action](const Invocation& invocation) { action(method, invocation); }});
    std::ranges::copy(command.parameters, std::back_inserter(subcommand.parameters));
  }
  return command;
}

}  // namespace

Command run_command() {
  return for_each_method({.name = "run", .summary = "Find groups with a method."}, run_once);
}

Command sweep_command() {
  return for_each_method({.name = "sweep",
                          .summary = "Run a method at each of several values of one setting.",
                          .parameters = {{.name = "over",
                                          .type = Parameter::Type::text,
                                          .help = "The setting to vary, such as resolution or k."},
                                         {.name = "values",
                                          .type = Parameter::Type::text,
                                          .help = "A list such as 0.5,1,2, or FROM:TO, or FROM:TO:STEP."}}},
                         sweep);
}

Command stability_command() {
  return for_each_method({.name = "stability",
                          .summary = "Run a method with many seeds, and give the consensus.",
                          .parameters = {{.name = "seeds",
                                          .type = Parameter::Type::whole,
                                          .help = "How many seeds, counting up from --seed.",
                                          .fallback = static_cast<double>(Study().seeds),
                                          .range = between(2, 1000)}}},
                         check_stability);
}

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the files that --shard wrote into the result of the whole.",
          .parameters = output_parameters(),
          .files = "Every shard's file.",
          .outputs = outputs_help,
          .action = merge};
}

}  // namespace mesoscope::cli
