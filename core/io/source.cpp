#include "io/source.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/packing.hpp"
#include "io/typed_ties.hpp"
#include "io/unicode.hpp"
#include "io/vocabulary.hpp"
#include "io/workbook.hpp"

namespace mesoscope::io {
namespace {

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

void refuse_foreign(std::string_view bytes) {
  if (bytes.starts_with("\xd0\xcf\x11\xe0"))
    throw DataError(
        "It is an old Excel workbook, or one with a password. Save it as .xlsx with no password, or as CSV.");
  for (const std::string_view magic : {"\3757zXZ", "BZh91AY", "7z\xbc\xaf", "Rar!\x1a", "\x28\xb5\x2f\xfd"}) {
    if (bytes.starts_with(magic))
      throw DataError("It is packed with something other than gzip or zip. Unpack it first.");
  }
  for (const std::string_view magic :
       {"%PDF-", "\x89PNG", "\xff\xd8\xff", "{\\rtf", "PAR1\x15", "\x93NUMPY", "MATLAB 5", "RDX3\n"}) {
    if (bytes.starts_with(magic))
      throw DataError("It is not a kind of file that Mesoscope reads. Export the data as CSV.");
  }
}

/// The encoding that an XML file names in its first line.
std::string declared_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return {};
  std::string_view rest = bytes.substr(0, bytes.substr(0, 200).find("?>")).substr(0, 200);
  rest.remove_prefix(std::min(rest.size(), rest.find("encoding")));
  rest.remove_prefix(std::min(rest.size(), rest.find_first_of("\"'")));
  const std::string_view name = rest.empty() ? rest : rest.substr(1, rest.find(rest[0], 1) - 1);
  // Had it been UTF-16, we could not have read this line.
  return is_ascii(name) && !is_word(name.substr(0, 3), "utf") ? std::string(name) : "";
}

/// Text copied from Markdown, without the fence around it. The lines keep their numbers.
std::string_view unfenced(std::string_view text) {
  if (!text.starts_with("```")) return text;
  text.remove_prefix(std::min(text.size(), text.find_first_of("\r\n")));
  return trimmed(text).ends_with("```") ? text.substr(0, text.rfind("```")) : text;
}

Format format_of(std::string_view text) {
  std::string_view head = trimmed(text.substr(0, 1 << 16));
  if (head.starts_with('<')) {
    if (contains(head, "<graphml") || contains(head, ":graphml ")) return Format::graphml;
    if (contains(head, "<gexf") || contains(head, ":gexf ")) return Format::gexf;
    if (head.starts_with("<?xml") || is_word(head.substr(0, 9), "<!doctype") ||
        is_word(head.substr(0, 5), "<html"))
      throw DataError("It is XML or a web page, but neither GraphML nor GEXF.");
  }
  if (head.starts_with('%') && contains(folded(take_line(head)), "matrixmarket")) return Format::mtx;
  head = trimmed(text.substr(0, 1 << 16));
  while (head.starts_with('#') || head.starts_with('%') || head.starts_with("//") || head.starts_with("/*")) {
    take_line(head);
    head = trimmed(head);
  }
  const std::string_view second = trimmed(head.substr(std::min<std::size_t>(1, head.size())));
  if (head.starts_with('{') &&
      (second.starts_with('"') || second.starts_with('}') || second.starts_with('/')))
    return Format::json;
  if (head.starts_with('[') && (second.starts_with('{') || second.starts_with('[') || second == "]"))
    return Format::json;
  std::string_view words = head;
  const std::string_view first = take_word(words);
  if (is_among(first, "*vertices *network *edges *arcs *edgeslist *arcslist *description"))
    return Format::pajek;
  if (is_among(first, "digraph strict graph") && contains(take_line(words), "{"))
    throw DataError(
        "It is in Graphviz's DOT language, which Mesoscope does not read. Export it as GraphML or CSV.");
  if (first.starts_with("nodedef>") || (is_word(first, "dl") && contains(head.substr(0, 20), "=")))
    throw DataError(
        "It is a GDF or UCINET DL file, which Mesoscope does not read. Export it as GraphML, Pajek or CSV.");
  if (!is_among(first, "creator version comment graph") && !first.starts_with("graph[")) return Format::csv;
  for (std::size_t at = head.find("graph"); at != std::string_view::npos; at = head.find("graph", at + 1)) {
    if (trimmed(head.substr(at + 5)).starts_with('[')) return Format::gml;
  }
  return Format::csv;
}

}  // namespace

void Source::fail(std::size_t offset, std::string_view cause) const {
  // In a sheet's text, line feeds end rows and carriage returns break the lines of a cell.
  const std::size_t line =
      is_sheet() ? 1 + std::ranges::count(text.substr(0, offset), '\n') : line_at(text, offset);
  throw DataError(concat(name, is_sheet() ? ", row " : ", line ", line, ": ", cause));
}

void Source::fail(std::string_view cause) const { throw DataError(concat(name, ": ", cause)); }

Sources::Sources(std::span<const InputFile> files, const ReadOptions& options, std::size_t head)
    : options_(options), head_(head) {
  if (files.empty()) throw DataError("There is no file to read.");
  Names names;
  for (const InputFile& file : files) names.push_back(file.name);
  for (const std::uint32_t index : natural_order(names)) {
    const InputFile& file = files[index];
    const Source source{
        .name = file.name, .file_name = file.name, .file = index, .node_table = file.node_table};
    try {
      add(source, file.bytes, false);
    } catch (const DataError& error) {
      source.fail(error.what());
    }
  }
}

void Sources::add(Source source, std::string_view bytes, bool inside_zip) {
  if (is_gzip(bytes) && !inside_zip) bytes = storage_.emplace_back(gunzip(bytes, head_));
  if (is_zip(bytes)) return add_zip(source, bytes, inside_zip);
  if (options_.format == Format::xlsx && !source.node_table) throw DataError("It is not an .xlsx workbook.");
  refuse_foreign(bytes);
  source.cut = bytes.size() >= head_;
  bytes = bytes.substr(0, head_);
  const std::string encoding = options_.encoding.empty() ? declared_encoding(bytes) : options_.encoding;
  if (!encoding.empty()) source.encoding = encoding;
  try {
    source.text = unfenced(decode(bytes, encoding, source.cut, storage_.emplace_back()));
  } catch (const UsageError& error) {
    if (options_.encoding.empty()) throw DataError(error.what());
    throw;
  }
  if (source.cut) source.text = source.text.substr(0, source.text.find_last_of("\r\n"));
  if (trimmed(source.text).empty()) throw DataError("The file is empty.");
  const bool told = options_.format && !source.node_table;
  if (told && options_.format > Format::xlsx) source.format = *options_.format;
  if (!told && !options_.tokens) source.format = format_of(source.text);
  const bool unexplained = !options_.tokens && !options_.separator && !options_.skip_lines &&
                           !source.node_table && options_.format <= Format::lists;
  if (auto ties = unexplained && source.is_table() ? find_typed_ties(source.text) : std::nullopt) {
    source.text = storage_.emplace_back(std::move(ties->table));
    source.typed = true;
    source.arrows = ties->directed;
  }
  list.push_back(std::move(source));
}

void Sources::add_zip(const Source& source, std::string_view bytes, bool inside_zip) {
  Zip zip(bytes);
  const std::size_t before = list.size();
  if (inside_zip) throw DataError("It holds a workbook or another zip file. Unpack it first.");
  if (is_workbook(zip)) {
    for (Sheet& sheet : read_workbook(zip, source.node_table ? "" : options_.sheet, head_)) {
      Source& added = list.emplace_back(source);
      added.name = concat(source.name, ", sheet ", in_quotes(sheet.name));
      added.text = storage_.emplace_back(std::move(sheet.text));
      added.format = Format::xlsx;
      added.cut = sheet.cut;
    }
    if (list.size() == before) throw DataError("The workbook is empty.");
    return;
  }
  if (zip.has("mimetype") || zip.has("[Content_Types].xml"))
    throw DataError("It is an office document, but not an .xlsx workbook. Save it as .xlsx or as CSV.");
  Names names;
  for (const std::string& name : zip.names()) names.push_back(name);
  for (const std::uint32_t index : natural_order(names)) {
    const std::string_view path = names[index];
    const std::string name(decode(path.substr(path.rfind('/') + 1), is_ascii(path) ? "" : "ISO-8859-1", false,
                                  storage_.emplace_back()));
    if (name.empty() || name.starts_with('.')) continue;
    const std::string stem = name_key(name.substr(0, name.find('.')));
    if (!is_among(name.substr(name.rfind('.') + 1),
                  "csv tsv txt edges edgelist graphml gexf gml net mtx json") ||
        is_among(stem, "readme license licence gprops")) {
      notes.push_back(concat(name, " in ", source.name, " was not used."));
      continue;
    }
    Source entry = source;
    entry.name = entry.file_name = name;
    add(entry, storage_.emplace_back(zip.read(path, head_)), true);
  }
  if (list.size() == before) throw DataError("It holds no file of data, such as a .csv or .graphml file.");
}

}  // namespace mesoscope::io
