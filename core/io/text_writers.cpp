// Node-link JSON, GML, Pajek and MatrixMarket.

#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "base/text_builder.hpp"
#include "io/unicode.hpp"
#include "io/values.hpp"
#include "io/vocabulary.hpp"
#include "io/writers.hpp"

namespace mesoscope::io {
namespace {

/// The usual case: quoted as it is.
std::optional<std::string> plainly_quoted(std::string_view text) {
  const auto is_plain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '&';
  };
  if (!std::ranges::all_of(text, is_plain)) return std::nullopt;
  std::string quoted(text.size() + 2, '"');
  copy_text(text, quoted.data() + 1);
  return quoted;
}

std::string json_string(std::string_view text) {
  if (auto quoted = plainly_quoted(text)) return std::move(*quoted);
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (is_space(letter) && letter != ' ') {
      quoted += concat("\\u00", "01"[letter / 16], "0123456789abcdef"[letter % 16]);
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

/// GML is ASCII, with entities for the rest.
std::string gml_string(std::string_view text) {
  if (auto quoted = plainly_quoted(text)) return std::move(*quoted);
  std::string quoted = "\"";
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    if (length < 1) code = 0xfffd;
    if (code < ' ' || code > '~' || code == '"' || code == '&') {
      quoted += concat("&#", code, ';');
    } else {
      quoted += text[0];
    }
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  }
  return quoted + '"';
}

/// GML's real numbers need a point, and its whole numbers have 32 bits.
void add_gml_number(TextBuilder& bytes, double value) {
  if (std::abs(value) >= 1e-3 && std::abs(value) < 1e8) return bytes.add(value);
  std::string text = exact_number(value);
  if (text.find('.') == std::string::npos && (text.size() > 9 || text.find('e') != std::string::npos))
    text.insert(std::min(text.size(), text.find('e')), ".0");
  bytes.add(text);
}

std::string pajek_string(std::string_view text) {
  if (auto quoted = plainly_quoted(text)) return std::move(*quoted);
  std::string plain(text);
  std::ranges::replace(plain, '"', '\'');
  std::ranges::replace_if(plain, is_space, ' ');
  return concat('"', plain, '"');
}

/// The nodes with those of the first side first, and how many those are.
std::pair<std::vector<NodeId>, NodeId> by_side(const Dataset& data) {
  std::vector<NodeId> order(data.node_count());
  std::iota(order.begin(), order.end(), 0);
  const auto second = std::stable_partition(
      order.begin(), order.end(), [&](NodeId node) { return !data.two_mode() || data.sides[node] == 0; });
  const auto first_count = static_cast<NodeId>(second - order.begin());
  return {std::move(order), first_count};
}

}  // namespace

std::string to_node_link(const Annotated& source) {
  const Dataset& data = source.data;
  const Events& events = data.events;
  std::vector<Attribute> storage;
  const std::vector<const Attribute*> attributes = source.attributes(storage);
  std::vector<std::pair<std::string, ValueType>> keys;
  for (const Attribute* attribute : attributes)
    keys.emplace_back(
        json_string(is_word(attribute->name, "id") ? source.free_name(attribute->name) : attribute->name),
        type_of(*attribute));
  const Names ids = converted(data.node_ids, json_string);
  const Names layers = converted(events.layer_names, json_string);
  const auto time = [&](double value) {
    return events.dated ? json_string(time_text(value, true)) : exact_number(value);
  };

  TextBuilder bytes;
  bytes.add("{\"directed\": ", data.graph.directed ? "true" : "false",
            ", \"multigraph\": ", source.has_events() ? "true" : "false", ", \"graph\": {},\n\"nodes\": [");
  for (NodeId node = 0; node < data.node_count(); ++node) {
    bytes.add(node == 0 ? "\n" : ",\n", "{\"id\": ", ids[node]);
    for (std::size_t index = 0; index < attributes.size(); ++index) {
      const std::string_view text = attributes[index]->text(node);
      if (text.empty()) continue;
      bytes.add(", ", keys[index].first, ": ");
      keys[index].second == ValueType::text ? bytes.add(json_string(text)) : bytes.add(text);
    }
    bytes.add('}');
  }
  bytes.add("],\n\"edges\": [");
  const bool weighted = source.weighted();
  source.for_each_row([&](const Annotated::Row& row) {
    bytes.add(bytes.back() == '[' ? "\n" : ",\n", "{\"source\": ", ids[row.source],
              ", \"target\": ", ids[row.target]);
    if (weighted) bytes.add(", \"weight\": ", row.weight);
    if (data.has_time()) bytes.add(", \"time\": ", time(events.times[row.event]));
    if (!events.ends.empty()) bytes.add(", \"end\": ", time(events.ends[row.event]));
    if (data.has_layers()) bytes.add(", \"layer\": ", layers[events.layers[row.event]]);
    if (row.group != no_group) bytes.add(", \"group\": ", row.group);
    bytes.add('}');
  });
  bytes.add("]}\n");
  return std::move(bytes).finish();
}

std::string to_gml(const Annotated& source) {
  const Dataset& data = source.data;
  const Events& events = data.events;
  std::vector<Attribute> storage;
  const std::vector<const Attribute*> attributes = source.attributes(storage);
  NameIndex keys;
  for (const std::string_view taken : {"id", "label"}) keys.intern(taken);
  std::vector<ValueType> types;
  for (const Attribute* attribute : attributes) {
    std::string key = attribute->name == "label" ? "name" : attribute->name;
    std::ranges::replace_if(
        key,
        [](char letter) {
          return !is_digit(letter) && (lower_case(letter) < 'a' || lower_case(letter) > 'z');
        },
        '_');
    if (key.empty() || is_digit(key[0]) || key[0] == '_') key.insert(0, "a");
    while (keys.find(key)) key += '_';
    keys.intern(key);
    types.push_back(type_of(*attribute));
  }
  // An id must be a number, so other ids go into the labels, where networkx looks for them.
  bool numbered = true;
  for (NodeId node = 0; node < data.node_count(); ++node) {
    const std::string_view id = data.node_ids[node];
    numbered &= !id.empty() && id.size() <= 9 && std::ranges::all_of(id, is_digit) &&
                (id[0] != '0' || id.size() == 1);
  }
  Names ids;
  for (NodeId node = 0; node < data.node_count(); ++node)
    ids.push_back(numbered ? std::string(data.node_ids[node]) : std::to_string(node));

  TextBuilder bytes;
  const auto add_number = [&](std::string_view key, double value, bool dated = false) {
    bytes.add(' ', key, ' ');
    dated ? bytes.add(gml_string(time_text(value, true))) : add_gml_number(bytes, value);
  };
  bytes.add("graph [\n  directed ", data.graph.directed ? '1' : '0',
            source.has_events() ? "\n  multigraph 1\n" : "\n");
  for (NodeId node = 0; node < data.node_count(); ++node) {
    bytes.add("  node [ id ", ids[node], " label ", gml_string(data.node_ids[node]));
    for (std::size_t index = 0; index < attributes.size(); ++index) {
      const Attribute& attribute = *attributes[index];
      if (attribute.codes[node] == no_group) continue;
      const std::string_view key = keys.names()[index + 2];
      types[index] == ValueType::text ? bytes.add(' ', key, ' ', gml_string(attribute.text(node)))
                                      : add_number(key, *attribute.number(node));
    }
    bytes.add(" ]\n");
  }
  const bool weighted = source.weighted();
  source.for_each_row([&](const Annotated::Row& row) {
    bytes.add("  edge [ source ", ids[row.source], " target ", ids[row.target]);
    if (weighted) add_number("weight", row.weight);
    if (data.has_time()) add_number("time", events.times[row.event], events.dated);
    if (!events.ends.empty()) add_number("end", events.ends[row.event], events.dated);
    if (data.has_layers()) bytes.add(" layer ", gml_string(events.layer_names[events.layers[row.event]]));
    if (row.group != no_group) bytes.add(" group ", row.group);
    bytes.add(" ]\n");
  });
  bytes.add("]\n");
  return std::move(bytes).finish();
}

std::string to_pajek(const Annotated& source) {
  const Dataset& data = source.data;
  const auto [order, first_count] = by_side(data);
  std::vector<NodeId> numbers(order.size());
  TextBuilder bytes;
  bytes.add("*Vertices ", order.size(), data.two_mode() ? concat(' ', first_count) : "", '\n');
  for (NodeId at = 0; at < order.size(); ++at) {
    numbers[order[at]] = at + 1;
    bytes.add(at + 1, ' ', pajek_string(data.node_ids[order[at]]), '\n');
  }
  bytes.add(data.graph.directed ? "*Arcs\n" : "*Edges\n");
  data.graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    bytes.add(numbers[from], ' ', numbers[to]);
    if (data.graph.weighted()) bytes.add(' ', weight);
    bytes.add('\n');
  });
  return std::move(bytes).finish();
}

std::string to_matrix_market(const Annotated& source) {
  const Graph& graph = source.data.graph;
  TextBuilder bytes;
  bytes.add("%%MatrixMarket matrix coordinate ", graph.weighted() ? "real" : "pattern",
            graph.directed ? " general\n" : " symmetric\n", graph.node_count(), ' ', graph.node_count(), ' ',
            graph.edge_count, '\n');
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    bytes.add((graph.directed ? from : to) + 1, ' ', (graph.directed ? to : from) + 1);
    if (graph.weighted()) bytes.add(' ', weight);
    bytes.add('\n');
  });
  return std::move(bytes).finish();
}

}  // namespace mesoscope::io
