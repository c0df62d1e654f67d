// The commands that only look: info, score and methods.

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/json.hpp"
#include "catalogue/scoring.hpp"
#include "command.hpp"
#include "files.hpp"
#include "method/describe.hpp"
#include "terminal.hpp"

namespace mesoscope::cli {
namespace {

void print_reading(const FilePreview& file) {
  std::vector<std::string> roles;
  for (std::size_t column = 0; column < file.columns.size(); ++column) {
    const ColumnRole role = file.roles[column];
    if (role != ColumnRole::unused && role != ColumnRole::attribute &&
        std::ranges::count(file.roles, role) == 1)
      roles.push_back(concat(role_name(role), ": ", file.columns[column], '.'));
  }
  std::string line = concat("Read ", file.name, " as: ", file.format, ", in ", file.encoding, '.');
  for (const std::string& role : roles) line += ' ' + role;
  print_line(line);
}

void info(const Invocation& invocation) {
  const std::vector<InputFile> inputs = invocation.inputs();
  const Project project = open_input(inputs, invocation.read_options(), invocation.context);
  const Dataset& data = project.data;
  const ReadPreview reading =
      is_project(inputs[0].bytes) ? ReadPreview() : preview_input(inputs, invocation.read_options());
  if (invocation.json) return print_raw(info_json(data, reading.files));
  print_line(concat(data.name, ": ", describe(data)));
  std::ranges::for_each(reading.files, print_reading);
  if (data.graph.weighted()) print_line(concat("Total weight: ", rounded_number(data.graph.total_weight, 8)));
  if (const Events& events = data.events; data.has_time()) {
    const auto text = [&](double time) { return events.dated ? date_text(time) : exact_number(time); };
    print_line(concat("Times: ", counted(std::ssize(events.times), "event"), " from ",
                      text(events.times.front()), " to ",
                      text(std::ranges::max(events.ends.empty() ? events.times : events.ends))));
  }
  for (const Attribute& attribute : data.attributes)
    print_line(
        concat("Attribute ", attribute.name, ": ", counted(attribute.values.size(), "distinct value")));
  for (const SlicedAttribute& sliced : data.sliced_attributes)
    print_line(concat("Changing attribute ", sliced.labels.name, ": ",
                      counted(sliced.labels.values.size(), "distinct value")));
  for (const SavedRun& run : project.runs)
    print_line(concat("Run ", run.name, " (", run.result.request.method, ", seed ", run.result.request.seed,
                      "): ", run.result.verdict));
  print_notes(data.notes);
}

Parameters<blockmodel::Form> form_parameters() {
  using namespace blockmodel;
  return Parameters<Form>()
      .choice("mixing", &Form::mixing, {"general", "planted", "planted-uniform"},
              "The block model to score under. A general one is nested if the table has several levels.")
      .choice("weight_model", &Form::weights, weight_kind_names(),
              "How the weights between two groups are distributed; auto takes the kind that fits best.")
      .add("microcanonical_weights", &Form::microcanonical_weights,
           "Score the weights under graph-tool's default priors, in place of conjugate ones.");
}

void score(const Invocation& invocation) {
  const std::string path = invocation.text("partition");
  if (path.empty()) throw UsageError("Name the groups to score with --partition.");
  const Dataset data = invocation.read();
  const Result result =
      score_partition(data, read_partition(read_file(path), data, invocation.read_options()),
                      invocation.truth, form_parameters().read(invocation.settings));
  if (invocation.json) return print_raw(scores_json(result));
  print_scores(result);
  print_notes(result.notes);
}

void list_methods(const Invocation& invocation) {
  if (invocation.json) return print_raw(invocation.text("all") == "true" ? catalogue_json() : methods_json());
  std::optional<Question> question;
  for (const Method& method : methods()) {
    if (std::exchange(question, method.question) != method.question)
      print_line(question_text(method.question));
    print_line(concat("  ", method.id, std::string(20 - method.id.size(), ' '), method.title));
  }
  print_line("\nFor a method's settings: mesoscope run METHOD --help");
}

}  // namespace

Command info_command() {
  return {.name = "info", .summary = "Say what was read, and how.", .files = "The data.", .action = info};
}

Command score_command() {
  std::vector<Parameter> parameters = form_parameters().list();
  parameters.insert(
      parameters.begin(),
      {.name = "partition",
       .type = Parameter::Type::text,
       .help = "A table with the node in its first column, then one column of groups for each level."});
  return {.name = "score",
          .summary = "Score groups that you already have.",
          .parameters = std::move(parameters),
          .files = "The data.",
          .action = score};
}

Command methods_command() {
  return {.name = "methods",
          .summary = "List the methods.",
          .parameters = {{.name = "all",
                          .type = Parameter::Type::flag,
                          .help = "With --json, give the generators and the reading flags as well.",
                          .fallback = false}},
          .action = list_methods};
}

}  // namespace mesoscope::cli
