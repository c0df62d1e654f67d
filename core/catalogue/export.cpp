#include "catalogue/export.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/json.hpp"
#include "catalogue/project.hpp"
#include "catalogue/result_tables.hpp"
#include "io/csv_writer.hpp"
#include "io/packing.hpp"
#include "io/unicode.hpp"

namespace mesoscope {
namespace {

constexpr NodeId most_matrix_nodes = 10'000;

/// What a format needs, and what of the data it holds.
enum Trait : unsigned {
  of_result = 1,
  of_edges = 2,
  of_points = 4,
  of_tokens = 8,
  ids = 16,
  attributes = 32,
  events = 64,
  changing = 128,
  part = 256,  ///< It is meant to hold only a part, so nothing is said of the rest.
};

struct Writer {
  std::string_view ending, title;
  unsigned traits;
  std::string (*write)(const ExportSource&, char separator);

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

template <std::string (*write)(const io::Annotated&)>
std::string annotated(const ExportSource& source, char separator) {
  return write(annotate(source, separator));
}

std::string project_bytes(const ExportSource& source, char) {
  Project project{.data = source.data, .positions = {source.positions.begin(), source.positions.end()}};
  if (source.result != nullptr)
    project.runs.push_back({*source.result,
                            source.result->request.method,
                            {source.group_names.begin(), source.group_names.end()}});
  return save_project(project);
}

constexpr unsigned whole_network = of_edges | ids | attributes | events;
constexpr std::array writers = {
    Writer{".groups.csv", "Groups (CSV)", of_result | part, groups_csv},
    Writer{".memberships.csv", "Memberships (CSV)", of_result | part, memberships_csv},
    Writer{".embedding.csv", "Embedding (CSV)", of_result | part, embedding_csv},
    Writer{".scores.csv", "Scores (CSV)", of_result | part, scores_csv},
    Writer{".result.json", "The whole result (JSON)", of_result | part,
           [](const ExportSource& source, char) { return result_json(source.data, *source.result); }},
    Writer{".nodes.csv", "Node table (CSV)", part, annotated<io::nodes_csv>},
    Writer{".labels.csv", "Labels in time (CSV)", part, annotated<io::labels_csv>},
    Writer{".edges.csv", "Edge list (CSV)", of_edges | ids | events, annotated<io::edges_csv>},
    Writer{".matrix.csv", "Adjacency matrix (CSV)", of_edges | ids, annotated<io::matrix_csv>},
    Writer{".points.csv", "Points (CSV)", of_points | ids | attributes, annotated<io::points_csv>},
    Writer{".tokens.csv", "Tokens (CSV)", of_tokens | ids, annotated<io::tokens_csv>},
    Writer{".graphml", "GraphML", whole_network, annotated<io::to_graphml>},
    Writer{".gexf", "GEXF, for Gephi", whole_network | changing, annotated<io::to_gexf>},
    Writer{".graph.json", "Node-link JSON", whole_network, annotated<io::to_node_link>},
    Writer{".gml", "GML", of_edges | attributes | events, annotated<io::to_gml>},
    Writer{".net", "Pajek", of_edges | ids, annotated<io::to_pajek>},
    Writer{".mtx", "MatrixMarket", of_edges, annotated<io::to_matrix_market>},
    Writer{".mesoscope", "Mesoscope project", part, project_bytes},
};

/// A file's name taken apart.
struct Target {
  std::string name;  ///< In lower case, with no .gz, and with .csv for .tsv and .txt.
  bool zipped = false;
  char separator = ',';

  explicit Target(std::string_view file_name) : name(file_name) {
    std::ranges::transform(name, name.begin(), io::lower_case);
    zipped = name.ends_with(".gz");
    if (zipped) name.resize(name.size() - 3);
    if (name.ends_with(".tsv") || name.ends_with(".txt")) {
      separator = '\t';
      name.replace(name.size() - 3, 3, "csv");
    }
    // Gephi's pair of tables goes by these bare names.
    const std::size_t begin = name.find_last_of("/\\") + 1;
    if (name.substr(begin) == "nodes.csv" || name.substr(begin) == "edges.csv") name.insert(begin, ".");
  }

  const Writer& writer(DataKind kind, bool with_result) const {
    const auto find = [](const auto& matches) { return std::ranges::find_if(writers, matches); };
    // With a result, "labels" are its groups.
    const auto found = find([&](const Writer& one) {
      return name.ends_with(one.ending) && !(with_result && one.ending == ".labels.csv");
    });
    if (found != writers.end()) return *found;
    std::string_view meant = with_result ? ".result.json" : ".graph.json";
    if (name.ends_with(".csv")) {
      meant = with_result
                  ? ".groups.csv"
                  : std::array{".edges.csv", ".points.csv", ".tokens.csv"}.at(static_cast<std::size_t>(kind));
    } else if (!name.ends_with(".json")) {
      throw UsageError(
          concat("The name of a file to write must end in .csv, .tsv, .json, .graphml, .gexf, .gml, .net, "
                 ".mtx or .mesoscope."));
    }
    return *find([&](const Writer& one) { return one.ending == meant; });
  }
};

/// Why a writer does not suit the data; empty if it does.
std::string misfit(const Writer& writer, const Dataset& data, bool with_result) {
  if (writer.has(of_result) && !with_result) return "there is no result. Run a method first";
  if (writer.has(of_edges) && data.kind == DataKind::points)
    return "the data is points, with no edges. Use .csv";
  if (writer.has(of_points) && data.kind != DataKind::points) return "the data is not a table of points";
  if (writer.has(of_tokens) && data.kind != DataKind::sequence) return "the data is not a sequence";
  if (writer.ending == ".labels.csv" && data.sliced_attributes.empty())
    return "no attribute changes with time or layer. Use .nodes.csv";
  if (writer.ending == ".matrix.csv" && data.node_count() > most_matrix_nodes)
    return concat("it has room for ", counted(most_matrix_nodes, "node"),
                  " at most. Use .mtx or an edge list");
  return {};
}

const Writer& checked_writer(std::string_view file_name, const Dataset& data, bool with_result) {
  const Writer& writer = Target(file_name).writer(data.kind, with_result);
  if (const std::string reason = misfit(writer, data, with_result); !reason.empty())
    throw DataError(concat("Cannot write ", file_name, ": ", reason, '.'));
  return writer;
}

}  // namespace

std::vector<ExportFormat> export_formats(const ExportSource& source) {
  std::vector<ExportFormat> formats;
  const Result* result = source.result;
  for (const Writer& writer : writers) {
    if (!misfit(writer, source.data, result != nullptr).empty()) continue;
    if (result != nullptr &&
        ((writer.ending == ".memberships.csv" && result->memberships.empty()) ||
         (writer.ending == ".embedding.csv" && result->embedding.empty()) || writer.ending == ".labels.csv"))
      continue;
    if (result != nullptr && std::ranges::any_of(result->tables, [&](const Table& table) {
          return concat('.', table.name, ".csv") == writer.ending;
        }))
      continue;
    formats.push_back({std::string(writer.ending), std::string(writer.title)});
  }
  for (std::size_t index = 0; result != nullptr && index < result->tables.size(); ++index)
    formats.insert(
        formats.begin() + std::ptrdiff_t(std::min(formats.size(), index + 1)),
        {concat('.', result->tables[index].name, ".csv"), concat(result->tables[index].title, " (CSV)")});
  return formats;
}

std::string export_bytes(std::string_view file_name, const ExportSource& source) {
  const Target target(file_name);
  const auto packed = [&](std::string bytes) { return target.zipped ? io::gzip(bytes) : std::move(bytes); };
  for (std::size_t index = 0; source.result != nullptr && index < source.result->tables.size(); ++index) {
    const Table& table = source.result->tables[index];
    if (target.name.ends_with(concat('.', table.name, ".csv")))
      return packed(to_csv(table, source.data, target.separator));
  }
  const Writer& writer = checked_writer(file_name, source.data, source.result != nullptr);
  if (writer.ending == ".embedding.csv" && source.result->embedding.empty())
    throw DataError(concat("Cannot write ", file_name, ": this method gives no embedding."));
  return packed(writer.write(source, target.separator));
}

void check_export(std::string_view file_name, const Dataset* data, bool with_result) {
  const Target target(file_name);
  if (target.zipped && target.name.ends_with(".mesoscope"))
    throw UsageError("A project is packed already. Leave out the .gz.");
  static_cast<void>(data == nullptr ? target.writer(DataKind::network, with_result)
                                    : checked_writer(file_name, *data, with_result));
}

std::vector<std::string> export_losses(std::string_view file_name, const Dataset& data) {
  const Writer& writer = Target(file_name).writer(data.kind, false);
  std::vector<std::string> losses;
  const auto lose = [&](bool lost, std::string_view sentence) {
    if (lost && !writer.has(part)) losses.push_back(concat(file_name, sentence));
  };
  bool numbered = true;
  for (NodeId node = 0; node < data.node_count() && numbered; ++node)
    numbered = data.node_ids[node] == std::to_string(node + 1);
  lose(!writer.has(ids) && !numbered, writer.has(attributes)
                                          ? " has the ids as labels, since its own ids must be numbers."
                                          : " numbers the nodes from 1, in the order of a .nodes.csv file.");
  lose(!writer.has(attributes) && !data.attributes.empty(),
       " has no room for the nodes' attributes. A .nodes.csv file holds them.");
  lose(!writer.has(changing) && !data.sliced_attributes.empty(),
       " has no room for labels that change. A .labels.csv file holds them.");
  lose(!writer.has(events) && (data.has_time() || data.has_layers()),
       " has all times and layers added together.");
  lose(writer.has(of_edges) && data.kind == DataKind::sequence,
       " counts which token follows which, and does not keep their order.");
  return losses;
}

std::vector<std::string> companion_files(std::string_view file_name, const Dataset& data) {
  const Target target(file_name);
  const Writer& writer = target.writer(data.kind, false);
  if (writer.has(part)) return {};
  const std::size_t ending = target.name.ends_with(writer.ending) ? target.name.size() - writer.ending.size()
                                                                  : target.name.rfind('.');
  const std::string_view stem = file_name.substr(0, ending);
  const std::string_view dot = stem.empty() || stem.ends_with('/') ? "" : ".";
  std::vector<std::string> names;
  if (!writer.has(attributes) && (!data.attributes.empty() || data.two_mode()))
    names.push_back(concat(stem, dot, "nodes.csv"));
  if (!writer.has(changing) && !data.sliced_attributes.empty())
    names.push_back(concat(stem, dot.empty() ? "edges." : dot, "labels.csv"));
  return names;
}

}  // namespace mesoscope
