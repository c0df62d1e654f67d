// The reader's settings, and changing them from a preview.

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/preview.hpp"
#include "io/read.hpp"
#include "io/vocabulary.hpp"

namespace mesoscope {

const Parameters<ReadOptions>& read_parameters() {
  using Options = ReadOptions;
  const auto column = [](std::string_view holds, std::string_view usual) {
    return concat("The column of ", holds, ": its name, its number from 1, or none. Left out: ", usual, '.');
  };
  static const auto parameters =
      Parameters<Options>()
          .add("directed", &Options::directed,
               "Whether ties have a direction. Left out: as the file says, or else not.")
          .negation("--undirected")
          .add("multigraph", &Options::multigraph, "Whole-number weights count parallel edges.")
          .add("two_mode", &Options::two_mode,
               "Whether sources and targets, or rows and columns, are two kinds of node. Left out: as the "
               "file shows.")
          .negation("--one-mode")
          .choice("format", &Options::format,
                  {"csv", "edges", "lists", "matrix", "points", "text", "xlsx", "graphml", "gexf", "gml",
                   "pajek", "mtx", "json"},
                  "What the file holds. With lists, a row has a node and then its neighbours. Left out: the "
                  "content decides.")
          .add("encoding", &Options::encoding,
               "The encoding of the text, such as windows-1252 or UTF-16. Left out: UTF-8.")
          .choice(
              "tokens", &Options::tokens, {"letters", "words", "plain-words", "paths"},
              "Reads the file as a sequence of these. Plain words are in lower case with no punctuation, and "
              "paths stand one to a row. Left out: running text is split into letters.")
          .advanced()
          .add("source_column", &Options::source_column,
               column("the nodes that ties come from", "source, from or the first"))
          .add("target_column", &Options::target_column,
               column("the nodes that ties go to", "target, to or the second"))
          .add("weight_column", &Options::weight_column,
               column("weights", "weight, or the third if there is no header"))
          .add("time_column", &Options::time_column, column("times", "time, date, year or the like"))
          .add("end_column", &Options::end_column, column("the times at which ties end", "end"))
          .add("layer_column", &Options::layer_column, column("layers, or kinds of tie", "layer or relation"))
          .add("id_column", &Options::id_column,
               column("ids in a table of nodes or points", "id, node, name or the first"))
          .add("attribute_columns", &Options::attribute_columns,
               "The columns of numbers in a table of points that are no coordinates, with commas between "
               "them, or none. Left out: one that looks like a class.")
          .add("sheet", &Options::sheet, "The sheet of a workbook to read: its name or its number from 1.")
          .add("header", &Options::header,
               "Whether the first row names the columns. Left out: the content decides.")
          .add("skip_lines", &Options::skip_lines, at_least(0),
               "The lines above the table. Left out: the content decides.")
          .choice("separator", &Options::separator, {"comma", "semicolon", "tab", "space", "bar"},
                  "What stands between the cells of a row. Left out: the content decides.")
          .choice("decimal_mark", &Options::decimal_mark, {"point", "comma"},
                  "Decides numbers such as 1,234. Left out: the other numbers decide.")
          .choice("date_order", &Options::date_order, {"day-first", "month-first"},
                  "Decides dates such as 01/02/2024. Left out: the other dates decide.");
  return parameters;
}

std::string_view role_name(ColumnRole role) {
  constexpr std::array names = {"Unused", "Source",    "Target", "Weight",    "Time",       "End",
                                "Layer",  "Direction", "Id",     "Attribute", "Coordinate", "Cell",
                                "Token",  "Path",      "Wait",   "Epoch"};
  return names.at(static_cast<std::size_t>(role));
}

void assign_role(Settings& reading, const FilePreview& file, std::size_t column, ColumnRole role) {
  const auto reference = [&](std::size_t index) {
    const std::string& name = file.columns[index];
    const bool clear = file.header && !name.empty() && name != "none" &&
                       name.find(',') == std::string::npos && std::ranges::count(file.columns, name) == 1;
    return clear ? name : std::to_string(index + 1);
  };
  const ColumnRole former = file.roles.at(column);
  const std::size_t holder = std::ranges::find(file.roles, role) - file.roles.begin();
  const bool required = former == ColumnRole::source || former == ColumnRole::target;
  if (const std::string setting = io::setting_for(former); !setting.empty()) {
    // An end of the ties must have a column: it takes the one that is set free, or is found anew.
    const bool swapped = role != ColumnRole::unused && holder < file.roles.size();
    set_setting(reading, setting, !required ? Value("none") : swapped ? Value(reference(holder)) : Value());
  }
  if (const std::string setting = io::setting_for(role); !setting.empty())
    set_setting(reading, setting, reference(column));
  if (std::ranges::count(file.choices, ColumnRole::coordinate) == 0) return;
  std::string attributes;
  for (std::size_t index = 0; index < file.roles.size(); ++index) {
    if ((index == column ? role : file.roles[index]) == ColumnRole::attribute)
      attributes += concat(attributes.empty() ? "" : ",", reference(index));
  }
  set_setting(reading, "attribute_columns", attributes.empty() ? "none" : attributes);
}

std::span<const std::string_view> common_encodings() {
  static constexpr std::array<std::string_view, 13> names = {
      "UTF-8",      "UTF-16", "windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254",
      "ISO-8859-1", "KOI8-R", "Shift_JIS",    "GB18030",      "Big5",         "EUC-KR"};
  return names;
}

}  // namespace mesoscope
