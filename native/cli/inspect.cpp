// The commands that only look: info, score and methods.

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

void info(const Invocation& invocation) {
  const Dataset data = invocation.read();
  if (invocation.json) return print_raw(info_json(data));
  print_line(concat(data.name, ": ", describe(data)));
  for (const Attribute& attribute : data.attributes) {
    print_line(
        concat("Attribute ", attribute.name, ": ", counted(attribute.values.size(), "distinct value")));
  }
  print_notes(data.notes);
}

void score(const Invocation& invocation) {
  const std::string path = invocation.text("partition");
  if (path.empty()) throw UsageError("Name the groups to score with --partition.");
  const Dataset data = invocation.read();
  const Result result =
      score_partition(data, read_partition(read_file(path), data, read_parameters().read(invocation.reading)),
                      invocation.truth);
  if (invocation.json) return print_raw(scores_json(result));
  print_scores(result);
  print_notes(result.notes);
}

void list_methods(const Invocation& invocation) {
  if (invocation.json) return print_raw(methods_json());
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
  return {
      .name = "score",
      .summary = "Score groups that you already have.",
      .parameters =
          {{.name = "partition",
            .type = Parameter::Type::text,
            .help = "A table with the node in its first column, then one column of groups for each level."}},
      .files = "The data.",
      .action = score};
}

Command methods_command() {
  return {.name = "methods", .summary = "List the methods.", .action = list_methods};
}

}  // namespace mesoscope::cli
