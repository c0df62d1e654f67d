// GraphML and GEXF.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "figure/colour.hpp"
#include "figure/svg.hpp"
#include "io/values.hpp"
#include "io/writers.hpp"

namespace mesoscope::io {
namespace {

constexpr std::string_view declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

std::string_view type_name(const Attribute& attribute) {
  return std::array{"string", "long", "double"}[static_cast<std::size_t>(type_of(attribute))];
}

std::string_view direction_name(const Dataset& data) {
  return data.graph.directed ? "directed" : "undirected";
}

/// Version 1.2 of GEXF, which more programs read than 1.3.
class GexfWriter {
 public:
  explicit GexfWriter(const Annotated& source)
      : source_(source),
        data_(source.data),
        events_(data_.events),
        ids_(converted(data_.node_ids, escape_markup)) {
    attributes_ = source.attributes(storage_, false);
    std::erase(attributes_, data_.find_attribute("label"));
    for (const auto* list : {&data_.sliced_attributes, &source.added_sliced}) {
      for (const SlicedAttribute& sliced : *list) {
        if (!sliced.times.empty() && sliced.layers.empty())
          changing_.push_back({&sliced, group_members(Partition(sliced.nodes.begin(), sliced.nodes.end()))});
      }
    }
    const auto whole_days = [](const std::vector<double>& times) {
      return std::ranges::all_of(times, [](double time) { return std::fmod(time, 86400) == 0; });
    };
    days_ =
        whole_days(events_.times) && whole_days(events_.ends) &&
        std::ranges::all_of(changing_, [&](const Changing& one) { return whole_days(one.sliced->times); });
  }

  std::string write() && {
    const bool dynamic = data_.has_time() || !changing_.empty();
    append(
        bytes_, declaration,
        R"(<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">)",
        "\n<meta><creator>Mesoscope</creator></meta>\n<graph defaultedgetype=\"", direction_name(data_),
        "\" mode=\"", dynamic ? "dynamic" : "static", '"');
    // The schema allows a time of day under "date" too, and networkx refuses "dateTime".
    if (dynamic) append(bytes_, " timeformat=\"", events_.dated ? "date" : "double", '"');
    bytes_ += ">\n";
    write_declarations();
    bytes_ += "<nodes>\n";
    for (NodeId node = 0; node < data_.node_count(); ++node) write_node(node);
    bytes_ += "</nodes>\n<edges>\n";
    write_edges();
    bytes_ += "</edges>\n</graph>\n</gexf>\n";
    return std::move(bytes_);
  }

 private:
  struct Changing {
    const SlicedAttribute* sliced;
    NodeLists rows;  ///< Of each node, in order of time.
  };

  std::string time(double value) const { return time_text(value, events_.dated, days_ ? ' ' : 'T'); }

  void declare(std::string_view id, std::string_view name, std::string_view type) {
    append(bytes_, "<attribute id=\"", id, "\" title=\"", escape_markup(name), "\" type=\"", type, "\"/>\n");
  }

  void write_declarations() {
    const auto list = [&](bool wanted, std::string_view kind, std::string_view mode, const auto& content) {
      if (!wanted) return;
      append(bytes_, "<attributes class=\"", kind, "\" mode=\"", mode, "\">\n");
      content();
      bytes_ += "</attributes>\n";
    };
    list(!attributes_.empty(), "node", "static", [&] {
      for (std::size_t index = 0; index < attributes_.size(); ++index)
        declare(concat('a', index), attributes_[index]->name, type_name(*attributes_[index]));
    });
    list(!changing_.empty(), "node", "dynamic", [&] {
      for (std::size_t index = 0; index < changing_.size(); ++index) {
        const Attribute& labels = changing_[index].sliced->labels;
        declare(concat('d', index), labels.name, type_name(labels));
      }
    });
    list(data_.has_layers() || !source_.edge_groups.empty(), "edge", "static", [&] {
      if (data_.has_layers()) declare("layer", "layer", "string");
      if (!source_.edge_groups.empty()) declare("group", "group", "long");
    });
  }

  void write_node(NodeId node) {
    append(bytes_, "<node id=\"", ids_[node], "\" label=\"", escape_markup(data_.label(node)), "\">");
    std::string values;
    for (std::size_t index = 0; index < attributes_.size(); ++index) {
      const std::string_view text = attributes_[index]->text(node);
      if (!text.empty())
        append(values, "<attvalue for=\"a", index, "\" value=\"", escape_markup(text), "\"/>");
    }
    for (std::size_t index = 0; index < changing_.size(); ++index) {
      const auto& [sliced, all_rows] = changing_[index];
      const std::span<const NodeId> rows =
          node < all_rows.size() ? all_rows[node] : std::span<const NodeId>();
      for (std::size_t at = 0; at < rows.size(); ++at) {
        if (sliced->labels.text(rows[at]).empty()) continue;
        append(values, "<attvalue for=\"d", index, "\" value=\"",
               escape_markup(sliced->labels.text(rows[at])), "\" start=\"", time(sliced->times[rows[at]]),
               '"');
        if (at + 1 < rows.size()) append(values, " endopen=\"", time(sliced->times[rows[at + 1]]), '"');
        values += "/>";
      }
    }
    if (!values.empty()) append(bytes_, "<attvalues>", values, "</attvalues>");
    if (!source_.groups.empty()) {
      const Colour colour = palette_colour(source_.groups[node]);
      append(bytes_, "<viz:color r=\"", colour.red, "\" g=\"", colour.green, "\" b=\"", colour.blue, "\"/>");
    }
    if (!source_.positions.empty()) {
      const auto place = [&](std::size_t axis, double sign) {
        return exact_number(std::round(source_.positions[2 * node + axis] * sign * 1e4) / 1e4);
      };
      append(bytes_, "<viz:position x=\"", place(0, 1), "\" y=\"", place(1, -1), R"(" z="0"/>)");
    }
    bytes_ += "</node>\n";
  }

  void write_times(std::size_t event) {
    append(bytes_, " start=\"", time(events_.times[event]), "\" end=\"",
           time((events_.ends.empty() ? events_.times : events_.ends)[event]), '"');
  }

  /// The rows are the spells of one edge.
  void write_edge(std::span<const Annotated::Row> rows) {
    const Annotated::Row& row = rows[0];
    append(bytes_, "<edge id=\"", edge_count_++, "\" source=\"", ids_[row.source], "\" target=\"",
           ids_[row.target], '"');
    if (row.weight != 1 || source_.weighted()) append(bytes_, " weight=\"", exact_number(row.weight), '"');
    if (data_.has_time() && rows.size() == 1) write_times(row.event);
    if (!data_.has_layers() && row.group == no_group && rows.size() == 1) return append(bytes_, "/>\n");
    bytes_ += "><attvalues>";
    if (data_.has_layers())
      append(bytes_, R"(<attvalue for="layer" value=")",
             escape_markup(events_.layer_names[events_.layers[row.event]]), "\"/>");
    if (row.group != no_group) append(bytes_, R"(<attvalue for="group" value=")", row.group, "\"/>");
    bytes_ += "</attvalues>";
    if (rows.size() > 1) {
      bytes_ += "<spells>";
      for (const Annotated::Row& spell : rows) {
        bytes_ += "<spell";
        write_times(spell.event);
        bytes_ += "/>";
      }
      bytes_ += "</spells>";
    }
    bytes_ += "</edge>\n";
  }

  void write_edges() {
    double total = 0;
    double size = 0;
    for (std::size_t row = 0; row < events_.edges.size(); ++row)
      total += events_.edges.weight(row), size += std::abs(events_.edges.weight(row));
    // Where the rows add up to more than the network, they came from spells, which count once.
    if (!data_.has_time() || std::abs(total - data_.graph.total_weight) <= 1e-9 * size)
      return source_.for_each_row([&](const Annotated::Row& row) { write_edge({&row, 1}); });
    std::vector<Annotated::Row> rows;
    source_.for_each_row([&](const Annotated::Row& row) { rows.push_back(row); });
    const auto key = [&](const Annotated::Row& row) {
      return std::tuple(row.source, row.target, data_.has_layers() ? events_.layers[row.event] : 0,
                        row.weight);
    };
    std::ranges::stable_sort(rows, {}, key);
    for (auto first = rows.begin(); first != rows.end();) {
      const auto last =
          std::find_if(first, rows.end(), [&](const Annotated::Row& row) { return key(row) != key(*first); });
      write_edge({first, last});
      first = last;
    }
  }

  const Annotated& source_;
  const Dataset& data_;
  const Events& events_;
  Names ids_;
  std::vector<Attribute> storage_;
  std::vector<const Attribute*> attributes_;
  std::vector<Changing> changing_;
  bool days_ = false;
  std::size_t edge_count_ = 0;
  std::string bytes_;
};

}  // namespace

std::string to_gexf(const Annotated& source) { return GexfWriter(source).write(); }

std::string to_graphml(const Annotated& source) {
  const Dataset& data = source.data;
  const Events& events = data.events;
  std::vector<Attribute> storage;
  const std::vector<const Attribute*> attributes = source.attributes(storage);
  const bool weighted = source.weighted();
  std::string bytes;
  const auto key = [&](std::string_view id, std::string_view domain, std::string_view name,
                       std::string_view type) {
    append(bytes, "<key id=\"", id, "\" for=\"", domain, "\" attr.name=\"", escape_markup(name),
           "\" attr.type=\"", type, "\"/>\n");
  };
  const auto value = [&](std::string_view id, std::string_view text) {
    append(bytes, "<data key=\"", id, "\">", text, "</data>");
  };
  append(bytes, declaration, "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
  for (std::size_t index = 0; index < attributes.size(); ++index)
    key(concat('a', index), "node", attributes[index]->name, type_name(*attributes[index]));
  if (weighted) key("weight", "edge", "weight", "double");
  if (data.has_time()) key("time", "edge", "time", events.dated ? "string" : "double");
  if (!events.ends.empty()) key("end", "edge", "end", events.dated ? "string" : "double");
  if (data.has_layers()) key("layer", "edge", "layer", "string");
  if (!source.edge_groups.empty()) key("group", "edge", "group", "long");
  append(bytes, "<graph edgedefault=\"", direction_name(data), "\">\n");

  const Names ids = converted(data.node_ids, escape_markup);
  const Names layers = converted(events.layer_names, escape_markup);
  for (NodeId node = 0; node < data.node_count(); ++node) {
    append(bytes, "<node id=\"", ids[node], "\">");
    for (std::size_t index = 0; index < attributes.size(); ++index) {
      if (attributes[index]->codes[node] != no_group)
        value(concat('a', index), escape_markup(attributes[index]->text(node)));
    }
    bytes += "</node>\n";
  }
  source.for_each_row([&](const Annotated::Row& row) {
    append(bytes, "<edge source=\"", ids[row.source], "\" target=\"", ids[row.target], '"');
    if (!weighted && !source.has_events() && row.group == no_group) return append(bytes, "/>\n");
    bytes += '>';
    if (weighted) value("weight", exact_number(row.weight));
    if (data.has_time()) value("time", time_text(events.times[row.event], events.dated));
    if (!events.ends.empty()) value("end", time_text(events.ends[row.event], events.dated));
    if (data.has_layers()) value("layer", layers[events.layers[row.event]]);
    if (row.group != no_group) value("group", std::to_string(row.group));
    bytes += "</edge>\n";
  });
  bytes += "</graph>\n</graphml>\n";
  return bytes;
}

}  // namespace mesoscope::io
