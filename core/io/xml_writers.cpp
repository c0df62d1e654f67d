// GraphML and GEXF.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "base/text_builder.hpp"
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
    bytes_.add(
        declaration,
        R"(<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">)",
        "\n<meta><creator>Mesoscope</creator></meta>\n<graph defaultedgetype=\"", direction_name(data_),
        "\" mode=\"", dynamic ? "dynamic" : "static", '"');
    // The schema allows a time of day under "date" too, and networkx refuses "dateTime".
    if (dynamic) bytes_.add(" timeformat=\"", events_.dated ? "date" : "double", '"');
    bytes_.add(">\n");
    write_declarations();
    bytes_.add("<nodes>\n");
    for (NodeId node = 0; node < data_.node_count(); ++node) write_node(node);
    bytes_.add("</nodes>\n<edges>\n");
    write_edges();
    bytes_.add("</edges>\n</graph>\n</gexf>\n");
    return std::move(bytes_).finish();
  }

 private:
  struct Changing {
    const SlicedAttribute* sliced;
    NodeLists rows;  ///< Of each node, in order of time.
  };

  std::string time(double value) const { return time_text(value, events_.dated, days_ ? ' ' : 'T'); }

  void declare(std::string_view id, std::string_view name, std::string_view type) {
    bytes_.add("<attribute id=\"", id, "\" title=\"", escape_markup(name), "\" type=\"", type, "\"/>\n");
  }

  void write_declarations() {
    const auto list = [&](bool wanted, std::string_view kind, std::string_view mode, const auto& content) {
      if (!wanted) return;
      bytes_.add("<attributes class=\"", kind, "\" mode=\"", mode, "\">\n");
      content();
      bytes_.add("</attributes>\n");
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
    bytes_.add("<node id=\"", ids_[node], "\" label=\"", escape_markup(data_.label(node)), "\">");
    bool has_values = false;
    const auto add_value = [&](char kind, std::size_t index, std::string_view text) {
      if (!std::exchange(has_values, true)) bytes_.add("<attvalues>");
      bytes_.add("<attvalue for=\"", kind, index, "\" value=\"", escape_markup(text), '"');
    };
    for (std::size_t index = 0; index < attributes_.size(); ++index) {
      const std::string_view text = attributes_[index]->text(node);
      if (text.empty()) continue;
      add_value('a', index, text);
      bytes_.add("/>");
    }
    for (std::size_t index = 0; index < changing_.size(); ++index) {
      const auto& [sliced, all_rows] = changing_[index];
      const std::span<const NodeId> rows =
          node < all_rows.size() ? all_rows[node] : std::span<const NodeId>();
      for (std::size_t at = 0; at < rows.size(); ++at) {
        if (sliced->labels.text(rows[at]).empty()) continue;
        add_value('d', index, sliced->labels.text(rows[at]));
        bytes_.add(" start=\"", time(sliced->times[rows[at]]), '"');
        if (at + 1 < rows.size()) bytes_.add(" endopen=\"", time(sliced->times[rows[at + 1]]), '"');
        bytes_.add("/>");
      }
    }
    if (has_values) bytes_.add("</attvalues>");
    if (!source_.groups.empty()) {
      const Colour colour = palette_colour(source_.groups[node]);
      bytes_.add("<viz:color r=\"", colour.red, "\" g=\"", colour.green, "\" b=\"", colour.blue, "\"/>");
    }
    if (!source_.positions.empty()) {
      const auto place = [&](std::size_t axis, double sign) {
        return std::round(source_.positions[2 * node + axis] * sign * 1e4) / 1e4;
      };
      bytes_.add("<viz:position x=\"", place(0, 1), "\" y=\"", place(1, -1), R"(" z="0"/>)");
    }
    bytes_.add("</node>\n");
  }

  void write_times(std::size_t event) {
    bytes_.add(" start=\"", time(events_.times[event]), "\" end=\"",
               time((events_.ends.empty() ? events_.times : events_.ends)[event]), '"');
  }

  /// The rows are the spells of one edge.
  void write_edge(std::span<const Annotated::Row> rows) {
    const Annotated::Row& row = rows[0];
    bytes_.add("<edge id=\"", edge_count_++, "\" source=\"", ids_[row.source], "\" target=\"",
               ids_[row.target], '"');
    if (row.weight != 1 || source_.weighted()) bytes_.add(" weight=\"", row.weight, '"');
    if (data_.has_time() && rows.size() == 1) write_times(row.event);
    if (!data_.has_layers() && row.group == no_group && rows.size() == 1) return bytes_.add("/>\n");
    bytes_.add("><attvalues>");
    if (data_.has_layers())
      bytes_.add(R"(<attvalue for="layer" value=")",
                 escape_markup(events_.layer_names[events_.layers[row.event]]), "\"/>");
    if (row.group != no_group) bytes_.add(R"(<attvalue for="group" value=")", row.group, "\"/>");
    bytes_.add("</attvalues>");
    if (rows.size() > 1) {
      bytes_.add("<spells>");
      for (const Annotated::Row& spell : rows) {
        bytes_.add("<spell");
        write_times(spell.event);
        bytes_.add("/>");
      }
      bytes_.add("</spells>");
    }
    bytes_.add("</edge>\n");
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
  TextBuilder bytes_;
};

}  // namespace

std::string to_gexf(const Annotated& source) { return GexfWriter(source).write(); }

std::string to_graphml(const Annotated& source) {
  const Dataset& data = source.data;
  const Events& events = data.events;
  std::vector<Attribute> storage;
  const std::vector<const Attribute*> attributes = source.attributes(storage);
  const bool weighted = source.weighted();
  TextBuilder bytes;
  const auto key = [&](std::string_view id, std::string_view domain, std::string_view name,
                       std::string_view type) {
    bytes.add("<key id=\"", id, "\" for=\"", domain, "\" attr.name=\"", escape_markup(name),
              "\" attr.type=\"", type, "\"/>\n");
  };
  const auto value = [&](const auto& id, const auto& content) {
    bytes.add("<data key=\"", id, "\">", content, "</data>");
  };
  bytes.add(declaration, "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
  for (std::size_t index = 0; index < attributes.size(); ++index)
    key(concat('a', index), "node", attributes[index]->name, type_name(*attributes[index]));
  if (weighted) key("weight", "edge", "weight", "double");
  if (data.has_time()) key("time", "edge", "time", events.dated ? "string" : "double");
  if (!events.ends.empty()) key("end", "edge", "end", events.dated ? "string" : "double");
  if (data.has_layers()) key("layer", "edge", "layer", "string");
  if (!source.edge_groups.empty()) key("group", "edge", "group", "long");
  bytes.add("<graph edgedefault=\"", direction_name(data), "\">\n");

  const Names ids = converted(data.node_ids, escape_markup);
  const Names layers = converted(events.layer_names, escape_markup);
  for (NodeId node = 0; node < data.node_count(); ++node) {
    bytes.add("<node id=\"", ids[node], "\">");
    for (std::size_t index = 0; index < attributes.size(); ++index) {
      if (attributes[index]->codes[node] != no_group)
        bytes.add("<data key=\"a", index, "\">", escape_markup(attributes[index]->text(node)), "</data>");
    }
    bytes.add("</node>\n");
  }
  source.for_each_row([&](const Annotated::Row& row) {
    bytes.add("<edge source=\"", ids[row.source], "\" target=\"", ids[row.target], '"');
    if (!weighted && !source.has_events() && row.group == no_group) return bytes.add("/>\n");
    bytes.add('>');
    if (weighted) value("weight", row.weight);
    if (data.has_time()) value("time", time_text(events.times[row.event], events.dated));
    if (!events.ends.empty()) value("end", time_text(events.ends[row.event], events.dated));
    if (data.has_layers()) value("layer", layers[events.layers[row.event]]);
    if (row.group != no_group) value("group", row.group);
    bytes.add("</edge>\n");
  });
  bytes.add("</graph>\n</graphml>\n");
  return std::move(bytes).finish();
}

}  // namespace mesoscope::io
