#include "io/read.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/graph_formats.hpp"
#include "io/plan.hpp"
#include "io/preview.hpp"
#include "io/tables.hpp"
#include "io/unicode.hpp"

namespace mesoscope {
namespace io {
namespace {

constexpr std::size_t preview_bytes = 2'000'000;

DataKind kind_of(const Layout& part) {
  if (!part.source.is_table()) return DataKind::network;
  if (part.shape == Shape::text || part.shape == Shape::tokens) return DataKind::sequence;
  return part.shape == Shape::points ? DataKind::points : DataKind::network;
}

std::string format_text(const Layout& part) {
  constexpr std::array formats = {"GraphML", "GEXF", "GML", "Pajek", "MatrixMarket", "Node-link JSON"};
  if (!part.source.is_table())
    return formats.at(static_cast<std::size_t>(part.source.format) -
                      static_cast<std::size_t>(Format::graphml));
  constexpr std::array shapes = {"Edge list", "Lists of neighbours", "Matrix", "Points", "Text",
                                 "Tokens",    "Node table"};
  constexpr std::array separators = {"commas", "semicolons", "tabs", "spaces", "bars"};
  const std::string_view shape = shapes.at(static_cast<std::size_t>(part.shape));
  if (part.source.is_sheet()) return concat(shape, " in a workbook");
  if (part.shape == Shape::text || part.source.typed) return std::string(shape);
  return concat(shape, ", separated by ", separators.at(std::string_view(",;\t |").find(part.separator)));
}

void show_table(const Layout& table, FilePreview& preview) {
  using Role = ColumnRole;
  constexpr std::size_t most_rows = 12;
  constexpr std::size_t most_columns = 200;
  const auto cut_short = [](std::string_view cell) {
    std::size_t length = std::min<std::size_t>(cell.size(), 200);
    while (length > 0 && length < cell.size() && (cell[length] & 0xc0) == 0x80) --length;
    return std::string(cell.substr(0, length));
  };
  preview = {
      .name = preview.name, .file = preview.file, .format = format_text(table), .encoding = preview.encoding};
  if (table.shape == Shape::text) {
    preview.columns = {"text"};
    preview.roles = {Role::token};
    for (std::string_view rest = table.source.text; !rest.empty() && preview.rows.size() < most_rows;)
      preview.rows.push_back({cut_short(take_line(rest))});
    return;
  }
  preview.header = table.header;
  const std::size_t width =
      table.shape == Shape::points ? table.columns.size() : std::min(table.columns.size(), most_columns);
  for (std::size_t column = 0; column < width; ++column) preview.columns.push_back(table.title(column));
  preview.roles = table.roles;
  preview.roles.resize(width);
  for (const Cells& row : std::span(table.sample).first(std::min(table.sample.size(), most_rows))) {
    Cells& shown = preview.rows.emplace_back(width);
    std::ranges::transform(std::span(row).first(std::min(width, row.size())), shown.begin(), cut_short);
  }
  if (table.shape == Shape::edges)
    preview.choices = {Role::unused, Role::source, Role::target, Role::weight,
                       Role::time,   Role::end,    Role::layer};
  if (table.shape == Shape::points) preview.choices = {Role::id, Role::coordinate, Role::attribute};
  if (table.shape == Shape::nodes) preview.choices = {Role::id};
}

/// One reading of some files. It fills in the preview as it goes, so that an error leaves that much of it.
class Reading {
 public:
  Reading(std::span<const InputFile> files, const ReadOptions& options, const Context& context,
          std::size_t head, ReadPreview& preview)
      : options_(options),
        context_(context),
        sources_(files, options, head),
        plan_(make_plan(sources_.list, options)),
        collector_(options, context),
        preview_(preview) {
    for (const std::vector<Layout>* parts : {&plan_.main, &plan_.node_tables}) {
      for (const Layout& part : *parts) {
        preview_.files.push_back({.name = part.source.name,
                                  .file = part.source.file,
                                  .format = format_text(part),
                                  .encoding = part.source.encoding});
        if (part.source.is_table()) show_table(part, preview_.files.back());
      }
    }
  }

  [[nodiscard]] bool is_cut() const { return std::ranges::any_of(sources_.list, &Source::cut); }

  Dataset read() {
    collector_.note(sources_.notes);
    collector_.note(plan_.notes);
    if (!plan_.main.empty()) preview_.kind = kind_of(plan_.main[0]);
    read_main();
    const NameIndex known = plan_.node_tables.empty() ? NameIndex() : collector_.known_ids();
    for (std::size_t index = 0; index < plan_.node_tables.size(); ++index) {
      Layout& table = plan_.node_tables[index];
      join_by_ids(table, known, options_);
      show_table(table, preview_.files[plan_.main.size() + index]);
      collector_.note(table.notes);
      read_nodes(table, known, preview_.kind == DataKind::network, collector_);
    }
    return finish();
  }

  Dataset finish() {
    const Source& first = (plan_.main.empty() ? plan_.node_tables : plan_.main)[0].source;
    finished = true;
    collector_.context = context_;
    context_.progress(0.7, "Building the network");
    Dataset data = std::move(collector_).finish();
    if (data.node_count() == 0) first.fail("It has no nodes and no edges in it.");
    data.name = first.file_name;
    return data;
  }

  bool finished = false;

 private:
  void read_main() {
    std::vector<Layout>& parts = plan_.main;
    const bool several = parts.size() > 1;
    const bool snapshots = several && preview_.kind == DataKind::network && options_.time_column != "none";
    const SnapshotTimes stamps = snapshots ? snapshot_times(parts) : SnapshotTimes();
    std::size_t own_times = 0;
    std::size_t stamped = 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      Layout& part = parts[index];
      if (kind_of(part) != preview_.kind || (index > 0 && preview_.kind == DataKind::points) ||
          (index > 0 && (part.shape == Shape::tokens) != (parts[0].shape == Shape::tokens)))
        part.source.fail(
            concat("It does not go with ", parts[0].source.name,
                   ". Open one at a time, or give it with --nodes if it is a table of the nodes."));
      const double share = 0.7 / static_cast<double>(parts.size());
      collector_.context =
          context_.part(share * static_cast<double>(index), share * static_cast<double>(index + 1));
      const std::size_t first_edge = collector_.edge_count();
      part.source.is_table() ? read_table(part, preview_.files[index])
                             : read_graph(part.source, preview_.files[index]);
      if (!snapshots || collector_.edge_count() == first_edge) continue;
      ++(collector_.stamp(first_edge, stamps.times[index]) ? stamped : own_times);
      if (stamped > 0 && own_times > 0)
        part.source.fail(
            "Some of the files have times and others have none, so they cannot be read together.");
    }
    const Sequence& sequence = collector_.sequence;
    if (several && (!sequence.waits.empty() || !sequence.epochs.codes.empty()))
      parts[0].source.fail(
          "Tables of tokens with times or epochs cannot be joined. Put them in one file, with a column "
          "called path.");
    if (!several) return;
    const std::string count = counted(std::ssize(parts), parts[0].source.is_sheet() ? "sheet" : "file");
    if (stamped == 0) return collector_.note(concat("The ", count, " were joined into one data set."));
    collector_.dated |= stamps.dated;
    collector_.note(
        concat("The ", count, " were read as snapshots, from ", parts.front().source.name, " to ",
               parts.back().source.name,
               stamps.from_names ? ", at the times in their names" : ", at the times 1, 2 and so on",
               " (--time-column none joins them instead)."));
  }

  void read_table(Layout& table, FilePreview& preview) {
    assign_roles(table, options_);
    show_table(table, preview);
    if (table.shape != Shape::text) collector_.note(table.notes);
    if (table.shape == Shape::nodes) {
      collector_.note(
          "The file was read as a table of nodes, with no edges. Open it together with its edge list.");
      return read_nodes(table, {}, true, collector_);
    }
    constexpr std::array readers = {read_edges, read_lists, read_matrix, read_points, read_text, read_tokens};
    readers.at(static_cast<std::size_t>(table.shape))(table, collector_);
  }

  void read_graph(const Source& source, FilePreview& preview) {
    constexpr std::array readers = {read_graphml, read_gexf,          read_gml,
                                    read_pajek,   read_matrix_market, read_node_link};
    GraphSink sink(source, collector_, preview);
    readers.at(static_cast<std::size_t>(source.format) - static_cast<std::size_t>(Format::graphml))(sink);
  }

  const ReadOptions& options_;
  Context context_;
  Sources sources_;
  Plan plan_;
  Collector collector_;
  ReadPreview& preview_;
};

}  // namespace
}  // namespace io

Dataset read_dataset(std::span<const InputFile> files, const ReadOptions& options, const Context& context) {
  ReadPreview unused;
  return io::Reading(files, options, context, SIZE_MAX, unused).read();
}

ReadPreview preview_input(std::span<const InputFile> files, const ReadOptions& options) {
  ReadPreview preview{.directed = options.directed.value_or(false)};
  bool cut = false;
  try {
    io::Reading reading(files, options, {}, io::preview_bytes, preview);
    cut = reading.is_cut();
    try {
      preview.directed = reading.read().graph.directed;
    } catch (const DataError&) {
      // The fault may only be that the rest of the file is missing here.
      if (!cut || reading.finished) throw;
      preview.directed = reading.finish().graph.directed;
    }
  } catch (const std::runtime_error& error) {
    if (!cut) preview.error = error.what();
  }
  return preview;
}

}  // namespace mesoscope
