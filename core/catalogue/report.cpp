#include "catalogue/report.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/version.hpp"
#include "catalogue/catalogue.hpp"
#include "figure/arrange.hpp"
#include "figure/svg.hpp"
#include "method/describe.hpp"
#include "score/profile.hpp"

namespace mesoscope {
namespace {

std::string command(std::string_view verb, const Request& request, std::string_view input) {
  std::string line = concat("mesoscope ", verb, ' ', request.method, ' ', input,
                            flags_for(find_method(request.method).parameters, request.settings));
  if (request.seed != default_seed) line += concat(" --seed ", request.seed);
  if (!request.truth.empty()) line += " --truth " + shell_word(request.truth);
  return line;
}

std::string html_table(const Dataset& data, const Table& table) {
  constexpr std::size_t most_rows = 100;
  std::string html = concat(html_element("h2", table.title), "<table><tr>");
  for (const TableColumn& column : table.columns) html += html_element("th", title_from_name(column.name));
  for (std::size_t row = 0; row < std::min(table.row_count(), most_rows); ++row) {
    html += "<tr>";
    for (const TableColumn& column : table.columns) html += html_element("td", cell_text(data, column, row));
  }
  html += "</table>\n";
  if (table.row_count() > most_rows)
    html += html_element("p", concat("The first ", most_rows, " of ",
                                     counted(static_cast<std::int64_t>(table.row_count()), "row"), '.'));
  return html;
}

Table groups_overview(const Dataset& data, const Colouring& colouring) {
  Table table{
      .title = "Groups",
      .columns = {
          {.name = "group"}, {.name = "nodes"}, {.name = "central_members"}, {.name = "set_apart_by"}}};
  const NodeLists members = group_members(colouring.groups);
  for (std::size_t group = 0; group < members.size(); ++group) {
    if (members[group].empty()) continue;
    const Profile profile =
        table.row_count() < 100 ? profile_nodes(data, data.graph, members[group]) : Profile();
    std::vector<std::string> names;
    for (const NodeId node : profile.central) names.emplace_back(data.label(node));
    table.columns[0].texts.push_back(colouring.name(static_cast<GroupId>(group)));
    table.columns[1].numbers.push_back(static_cast<double>(members[group].size()));
    table.columns[2].texts.push_back(listed(names));
    table.columns[3].texts.push_back(
        profile.traits.empty() ? ""
                               : concat(profile.traits[0].contrast, " (", profile.traits[0].attribute, ')'));
  }
  return table;
}

}  // namespace

std::string shell_word(std::string_view text) {
  constexpr std::string_view harmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:/+";
  if (!text.empty() && text.find_first_not_of(harmless) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + '\'';
}

std::string flags_for(std::span<const Parameter> parameters, const Settings& settings) {
  std::string flags;
  for (const Parameter& parameter : parameters) {
    const std::string text = value_text(find_setting(settings, parameter.name));
    if (text.empty() || text == value_text(parameter.fallback)) continue;
    if (parameter.type != Parameter::Type::flag) {
      flags += concat(' ', parameter.flag(), ' ', shell_word(text));
    } else if (text == "true") {
      flags += ' ' + parameter.flag();
    } else {
      flags += ' ' + (parameter.negation.empty() ? "--no-" + parameter.flag().substr(2) : parameter.negation);
    }
  }
  return flags;
}

std::string command_line(const Request& request, std::string_view input) {
  return command("run", request, input);
}

std::string command_line(const Study& study, std::string_view input) {
  if (study.over.empty()) return concat(command("stability", study.base, input), " --seeds ", study.seeds);
  return concat(command("sweep", study.base, input), " --over ", study.over, " --values ",
                shell_word(study.values));
}

std::string methods_paragraph(const Dataset& data, const Result& result) {
  std::string text = concat("The data (", describe(data), ") were ");
  if (result.request.method.empty())
    return concat(text, "divided into groups by hand, and scored with Mesoscope ", version(), '.');
  const Method& method = find_method(result.request.method);
  std::vector<std::string> settings;
  for (const Setting& setting : result.request.settings) {
    if (setting.value.index() != 0)
      settings.push_back(concat(setting.name, " = ", value_text(setting.value)));
  }
  settings.push_back(concat("seed = ", result.request.seed));
  std::string marks;
  std::string references;
  for (std::size_t index = 0; index < method.references.size(); ++index) {
    const Reference& reference = method.references[index];
    marks += concat(index == 0 ? "" : ", ", index + 1);
    references += concat("\n[", index + 1, "] ", reference.citation,
                         reference.doi.empty() ? "" : " doi:", reference.doi);
  }
  text += concat("analysed with the method \"", method.title, "\" [", marks, "] as implemented in Mesoscope ",
                 version(), ", with ", listed(settings), ". ", result.verdict);
  if (const auto modularity = result.score("modularity"))
    text += concat(" The partition has modularity ", *modularity, '.');
  if (const auto length = result.score("description_length"))
    text += concat(" Its description length is ", rounded_number(*length, 6), " nats.");
  if (const auto ami = result.score("ami"))
    text += concat(" Its adjusted mutual information with \"", result.request.truth, "\" is ",
                   rounded_number(*ami, 3), '.');
  return concat(text, '\n', references);
}

std::string html_element(std::string_view tag, std::string_view text) {
  return concat('<', tag, '>', escape_markup(text), "</", tag, ">\n");
}

std::string html_page(std::string_view title, std::string_view body) {
  return concat(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.55 Inter, system-ui, sans-serif; color: #1d2430; background: white; max-width: 58em; margin: 2em auto; padding: 0 1em }
svg { max-width: 100%; height: auto; margin: 1em 0 } table { border-collapse: collapse } h2 { margin-top: 1.6em; font-size: 1.15em }
th, td { text-align: left; padding: .25em 1.4em .25em 0; border-bottom: 1px solid #e7eaef } pre { white-space: pre-wrap }
blockquote { white-space: pre-wrap; margin: 0 }
</style>
)",
                html_element("title", title), html_element("h1", title), body, "</html>\n");
}

std::string html_report(const Dataset& data, const SavedRun& run, const Colouring& colouring,
                        std::span<const Scene> pictures) {
  const Result& result = run.result;
  std::string html = concat(html_element("p", describe(data)), html_element("h2", result.verdict));
  for (const Scene& picture : pictures) html += to_svg(picture);
  Table scores{.title = "Scores", .columns = {{.name = "score"}, {.name = "value"}}};
  for (const Score& score : result.scores) {
    scores.columns[0].texts.push_back(title_from_name(score.name));
    scores.columns[1].numbers.push_back(score.value);
  }
  html += concat(html_table(data, scores), html_table(data, groups_overview(data, colouring)));
  for (const Figure& figure : result.figures) html += to_svg(arrange(figure, {colouring, colouring}).scene);
  for (const Table& table : result.tables) html += html_table(data, table);
  if (!data.notes.empty() || !result.notes.empty()) html += html_element("h2", "Notes");
  for (const auto* notes : {&data.notes, &result.notes}) {
    for (const std::string& note : *notes) html += html_element("p", note);
  }
  html += concat(html_element("h2", "Methods"), html_element("blockquote", methods_paragraph(data, result)));
  if (!run.command.empty())
    html += concat(html_element("h2", "To repeat it"), html_element("pre", run.command));
  return html_page(concat(data.name, ": ", run.name), html);
}

}  // namespace mesoscope
