// libFuzzer's targets. Whatever the bytes, a reader either refuses them with a DataError or gives a data
// set that passes the checks of a saved project and can be written in every format.

#include <cstdio>
#include <cstdlib>
#include <map>

#include "base/error.hpp"
#include "catalogue/export.hpp"
#include "catalogue/project.hpp"
#include "catalogue/project_check.hpp"
#include "catalogue/truth.hpp"
#include "figure/arrange.hpp"
#include "io/packing.hpp"
#include "io/preview.hpp"
#include "io/unicode.hpp"
#include "io/values.hpp"

namespace mesoscope {
namespace {

/// The pieces between bytes of value 1, which stand for several files.
std::vector<std::string> pieces(std::string_view bytes) {
  std::vector<std::string> all(1);
  for (const char byte : bytes)
    byte == 1 && all.size() < 5 ? void(all.emplace_back()) : void(all.back() += byte);
  return all;
}

void write_one(const ExportSource& source, std::size_t choice) {
  const std::vector<ExportFormat> formats = export_formats(source);
  if (source.data.node_count() < 300)
    static_cast<void>(export_bytes(formats[choice % formats.size()].ending, source));
}

void read(const std::vector<InputFile>& files, const ReadOptions& options = {}) {
  Project project;
  try {
    project.data = read_dataset(files, options);
  } catch (const DataError& error) {
    std::string unused;
    static_cast<void>(io::decode(error.what(), "", false, unused));  // The message must be text.
    return;
  }
  check_project(project);
  write_one({project.data}, files[0].bytes.size());
  if (files[0].bytes.size() % 8 == 0 && project.data.node_count() < 300)
    static_cast<void>(preview_input(files, options));
}

template <Format format>
void read_as(std::string_view bytes) {
  read({{"file", std::string(bytes)}}, {.format = format});
}

/// The length picks the options, so that an ordinary file is a seed.
void read_table(std::string_view bytes) {
  ReadOptions options;
  const std::size_t choice = bytes.size() % 24;
  if (choice < 6) options.format = static_cast<Format>(choice);
  if (choice >= 6 && choice < 10) options.tokens = static_cast<Tokens>(choice - 6);
  if (choice == 10) options = {.directed = true, .two_mode = true, .header = true};
  if (choice == 11) options = {.encoding = "UTF-16", .time_column = "3", .header = false, .skip_lines = 1};
  read({{"file", std::string(bytes)}}, options);
}

void read_several(std::string_view bytes) {
  std::vector<InputFile> files;
  for (std::string& piece : pieces(bytes))
    files.push_back({"file" + std::to_string(files.size()), std::move(piece)});
  read(files);
  try {
    static_cast<void>(read_partition(files.back(), read_dataset({files.data(), 1})));
  } catch (const DataError&) {
    return;
  }
}

void read_values(std::string_view bytes) {
  std::string text = "source\ttarget\ttime\tweight\n";
  for (const std::string& piece : pieces(bytes)) text += "a\tb\t" + piece + '\n';
  read({{"file", text}});
}

/// A zip file that stores the pieces as the parts of a workbook. Changed bytes would seldom pass its
/// checksums.
void read_workbook(std::string_view bytes) {
  const auto add = [](std::string& to, std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words) to.append(reinterpret_cast<const char*>(&word), 4);
  };
  std::vector<std::string> parts = pieces(bytes);
  parts.resize(5);
  std::string zip;
  std::string index;
  for (std::size_t part = 0;
       const std::string name : {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml",
                                 "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}) {
    const std::string& content = parts[part++];
    const std::string packed = io::gzip(content);
    const std::string facts =
        std::string(10, '\0') + packed.substr(packed.size() - 8) + packed.substr(packed.size() - 4);
    index += "PK\1\2\24" + std::string(1, '\0') + facts;
    add(index, {name.size(), 0, 0});
    index.append(2, '\0');
    add(index, {zip.size()});
    index += name;
    zip += "PK\3\4" + facts;
    add(zip, {name.size()});
    zip += name + content;
  }
  add(index, {0x06054b50, 0, 0x50005, index.size(), zip.size()});
  read({{"file", zip + index + std::string(2, '\0')}});
}

/// The bytes are a project's content, to which this adds the header and the checksum.
void open_saved(std::string_view bytes) {
  Project project;
  try {
    project = open_project(io::gzip(bytes, "\x89Mesoscope project 1\n"));
  } catch (const DataError&) {
    return;
  }
  write_one({project.data, nullptr, {}, project.positions}, bytes.size());
  for (const SavedRun& run : project.runs) {
    write_one({project.data, &run.result, run.group_names, project.positions}, bytes.size());
    const Colouring colouring = result_colouring(run.result);
    const std::vector<std::uint8_t> selected(project.data.node_count(), 1);
    const Presentation presentation{.groups = colouring, .nodes = colouring, .selected = selected};
    for (const Figure& figure : run.result.figures) {
      const Scene scene = arrange(figure, presentation).scene;
      for (std::size_t shape = 0; shape < scene.shapes.size(); shape += 1 + scene.shapes.size() / 20) {
        static_cast<void>(describe_mark(figure, scene.shapes[shape].mark, presentation));
        static_cast<void>(nodes_of_mark(figure, scene.shapes[shape].mark, presentation));
      }
    }
  }
}

}  // namespace
}  // namespace mesoscope

// A target is a few related readers, and the first byte chooses among them. run.py keeps this order.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace mesoscope;
  static const auto readers = [] {
    const std::map<std::string, std::vector<void (*)(std::string_view)>> targets = {
        {"tables", {read_table, read_several, read_values}},
        {"packed", {read_workbook, [](std::string_view packed) { read({{"file", std::string(packed)}}); }}},
        {"lists", {read_as<Format::gml>, read_as<Format::pajek>, read_as<Format::mtx>}},
        {"trees", {read_as<Format::graphml>, read_as<Format::gexf>, read_as<Format::json>}},
        {"project", {open_saved}}};
    const char* name = std::getenv("MESOSCOPE_FUZZ_TARGET");
    return targets.at(name == nullptr ? "tables" : name);
  }();
  if (size > 0) readers[static_cast<unsigned char>(bytes[0]) % readers.size()]({bytes + 1, size - 1});
  return 0;
}
