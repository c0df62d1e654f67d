#include "io/workbook.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/values.hpp"
#include "io/xml.hpp"

namespace mesoscope::io {
namespace {

constexpr std::size_t most_rows = 1 << 20;
constexpr std::size_t most_columns = 1 << 14;

void expect_sound(bool sound) {
  if (!sound) throw DataError("The workbook is damaged. Save it again, or save it as CSV.");
}

constexpr unsigned parsing = pugi::parse_default | pugi::parse_ws_pcdata_single;

/// One of the workbook's small XML files. A file that is not there has no elements.
struct Part {
  Part(Zip& zip, const std::string& path) {
    if (!zip.has(path)) return;
    bytes = zip.read(path);
    std::string unused;
    static_cast<void>(decode(bytes, "", false, unused));
    expect_sound(document.load_buffer_inplace(bytes.data(), bytes.size(), parsing, pugi::encoding_utf8));
  }
  pugi::xml_node root() const { return document.document_element(); }

  std::string bytes;
  pugi::xml_document document;
};

/// Parses a sheet's rows some hundreds at a time, since a tree of them all takes five times their text.
void for_each_sheet_row(std::string_view xml, bool cut, const std::function<void(pugi::xml_node)>& visit) {
  constexpr std::size_t batch = 1 << 16;
  constexpr std::string_view row_end = "row>";
  std::string unused;
  static_cast<void>(decode(xml, "", cut, unused));
  const std::size_t name = xml.find("sheetData");
  const std::size_t open = xml.find('>', name);
  pugi::xml_document document;
  if (open == std::string_view::npos || xml[open - 1] == '/')  // A chart, or no cells.
    return expect_sound(cut || document.load_buffer(xml.data(), xml.size(), parsing, pugi::encoding_utf8));
  const std::size_t close = xml.rfind("sheetData");
  expect_sound(cut || close > open);
  std::string_view rest = xml.substr(0, close > open ? xml.rfind('<', close) : xml.size());
  rest.remove_prefix(std::min(rest.size(), open + 1));
  for (std::size_t least = batch; !rest.empty();) {
    const std::size_t length = std::min(rest.find(row_end, least), rest.size() - 1) + row_end.size();
    const std::string_view rows = rest.substr(0, length);
    const bool whole =
        document.load_buffer(rows.data(), rows.size(), parsing | pugi::parse_fragment, pugi::encoding_utf8);
    // Those letters can stand in a cell too.
    if (!whole && rows.size() < rest.size()) {
      least = 2 * rows.size();
      continue;
    }
    expect_sound(whole || cut);
    for (const pugi::xml_node row : document) {
      if (row.type() == pugi::node_element && (whole || row != document.last_child())) visit(row);
    }
    rest.remove_prefix(rows.size());
    least = batch;
  }
}

/// A string's runs of text joined, without the phonetic hints. Excel writes a carriage return as _x000D_.
std::string text_of(pugi::xml_node item) {
  std::string text;
  for (pugi::xml_node child = item.first_child(); child; child = child.next_sibling()) {
    if (tag_of(child) == "t") text += child.child_value();
    if (tag_of(child) == "r") text += child_of(child, "t").child_value();
  }
  if (text.find("_x000D_") == std::string::npos) return text;
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t at = std::min(rest.size(), rest.find("_x000D_"));
    plain += rest.substr(0, at);
    rest.remove_prefix(std::min(rest.size(), at + 7));
  }
  return plain;
}

void append_quoted(std::string& text, std::string_view cell) {
  text += '"';
  for (const char letter : cell) {
    if (letter == '"') text += letter;
    text += letter == '\n' ? '\r' : letter;
  }
  text += '"';
}

/// How a cell's style shows a number.
struct Style {
  bool date = false;
  std::size_t digits = 0;  ///< A format of zeros alone pads a number, as ids often are.
};

Style style_of(unsigned number, std::string_view code) {
  if (code.empty())
    return {(number >= 14 && number <= 22) || (number >= 27 && number <= 36) ||
            (number >= 50 && number <= 58)};
  if (code.find_first_not_of('0') == std::string_view::npos)
    return {.digits = std::min<std::size_t>(code.size(), 30)};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.size(), code.find(code[at] == '"' ? '"' : ']', at + 1));
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else if (std::string_view("ydh").find(lower_case(code[at])) != std::string_view::npos) {
      return {true};
    }
  }
  return {};
}

class WorkbookReader {
 public:
  explicit WorkbookReader(Zip& zip) : zip_(zip), book_(zip, "xl/workbook.xml") {
    from_1904_ = child_of(book_.root(), "workbookPr").attribute("date1904").as_bool();
    const Part relations(zip, "xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node relation : relations.root()) {
      const std::string_view target = value_of(relation, "Target");
      const std::string path =
          target.starts_with('/') ? std::string(target.substr(1)) : concat("xl/", target);
      paths_[std::string(value_of(relation, "Id"))] = path;
      if (value_of(relation, "Type").ends_with("/sharedStrings")) read_strings(path);
      if (value_of(relation, "Type").ends_with("/styles")) read_styles(path);
    }
  }

  std::vector<Sheet> read(const std::string& wanted, std::size_t head) {
    std::vector<Sheet> sheets;
    std::vector<std::string> names;
    bool found = wanted.empty();
    const pugi::xml_node listed_sheets = child_of(book_.root(), "sheets");
    const bool by_name = listed_sheets.find_child(
        [&](pugi::xml_node sheet) { return folded(value_of(sheet, "name")) == folded(wanted); });
    for (const pugi::xml_node sheet : listed_sheets) {
      const std::string name = normalised(value_of(sheet, "name"));
      names.push_back(in_quotes(name));
      if (!wanted.empty() &&
          (by_name ? folded(name) != folded(wanted) : std::to_string(names.size()) != wanted))
        continue;
      found = true;
      const auto relation =
          sheet.find_attribute([](pugi::xml_attribute one) { return local_name(one.name()) == "id"; });
      const std::string xml = zip_.read(paths_[relation.value()], head);
      const bool cut = xml.size() >= head;
      std::string text = write_cells(xml, cut);
      if (text.find_first_not_of(",\n\" ") != std::string::npos)
        sheets.push_back({name, std::move(text), cut});
    }
    if (!found)
      throw DataError(
          concat("There is no sheet ", in_quotes(wanted), ". The sheets are ", listed(names), '.'));
    return sheets;
  }

 private:
  void read_strings(const std::string& path) {
    const Part part(zip_, path);
    for (const pugi::xml_node item : part.root()) {
      if (tag_of(item) == "si") append_quoted(strings_.emplace_back(), text_of(item));
    }
  }

  void read_styles(const std::string& path) {
    const Part part(zip_, path);
    std::map<unsigned, Style> own;
    for (const pugi::xml_node format : child_of(part.root(), "numFmts")) {
      const unsigned number = format.attribute("numFmtId").as_uint();
      own[number] = style_of(number, value_of(format, "formatCode"));
    }
    for (const pugi::xml_node style : child_of(part.root(), "cellXfs")) {
      const unsigned number = style.attribute("numFmtId").as_uint();
      styles_.push_back(own.contains(number) ? own[number] : style_of(number, {}));
    }
  }

  std::string write_cells(std::string_view xml, bool cut) {
    std::string text;
    std::size_t line = 1;
    for_each_sheet_row(xml, cut, [&](pugi::xml_node row) {
      const std::size_t before = text.size();
      const std::size_t number = row.attribute("r").as_uint(line);
      expect_sound(number >= line && number <= most_rows);
      text.append(number - line, '\n');
      std::size_t written = 0;
      std::size_t column = 0;
      for (pugi::xml_node cell = row.first_child(); cell; cell = cell.next_sibling()) {
        std::size_t named = 0;
        for (const char* letter = cell.attribute("r").value(); *letter >= 'A' && named <= most_columns;
             ++letter)
          named = 26 * named + (*letter - 'A' + 1);
        expect_sound(named == 0 || (named > column && named <= most_columns));
        column = named > 0 ? named : column + 1;
        if (!cell.first_child()) continue;
        text.append(column - 1 - written, ',');
        written = column - 1;
        const std::size_t length = text.size();
        write_cell(cell, text);
        if (text.size() - length > 64) zip_.spend(text.size() - length);
      }
      text += '\n';
      line = number + 1;
      zip_.spend(text.size() - before);
    });
    return text;
  }

  void write_cell(pugi::xml_node cell, std::string& text) const {
    const std::string_view type = cell.attribute("t").value();
    if (type == "inlineStr") return append_quoted(text, text_of(child_of(cell, "is")));
    const std::string_view value = trimmed(child_of(cell, "v").child_value());
    if (value.empty()) {
      // Programs that write formulas do not always work them out.
      if (type != "str" && !child_of(cell, "f").empty())
        append_quoted(text, "#(a formula with no saved value)");
      return;
    }
    if (type == "b") return append_quoted(text, value == "0" ? "FALSE" : "TRUE");
    const std::optional<double> number = parse_number(value);
    if (type == "s") {
      expect_sound(number && *number >= 0 && *number < static_cast<double>(strings_.size()));
      text += strings_[static_cast<std::size_t>(*number)];
      return;
    }
    if (!number || !(type.empty() || type == "n")) return append_quoted(text, value);
    const std::size_t index = cell.attribute("s").as_uint();
    const Style style = index < styles_.size() ? styles_[index] : Style();
    if (style.date && *number >= 0 && *number < 3e6) {
      // Day 0 is 30 December 1899, given that Excel takes 1900 for a leap year, or else 1 January 1904.
      const double epoch = from_1904_ ? 24107 : *number < 60 ? 25568 : 25569;
      const double seconds = std::round((*number - epoch) * 86400e3) / 1e3;
      text += *number < 1 ? time_text(seconds, true, 'T').substr(11) : time_text(seconds, true);
    } else if (std::ranges::all_of(value, is_digit)) {
      text.append(style.digits - std::min(style.digits, value.size()), '0');
      text += value;
    } else {
      text += exact_number(*number);
    }
  }

  Zip& zip_;
  Part book_;
  bool from_1904_ = false;
  std::map<std::string, std::string> paths_;
  std::vector<std::string> strings_;
  std::vector<Style> styles_;
};

}  // namespace

bool is_workbook(const Zip& zip) { return zip.has("xl/workbook.xml"); }

std::vector<Sheet> read_workbook(Zip& zip, const std::string& wanted, std::size_t head) {
  return WorkbookReader(zip).read(wanted, head);
}

}  // namespace mesoscope::io
