// GraphML and GEXF.

#include <algorithm>

#include "base/text.hpp"
#include "io/graph_formats.hpp"
#include "io/vocabulary.hpp"
#include "io/xml.hpp"

namespace mesoscope::io {
namespace {

using Element = pugi::xml_node;

/// Parses the text, and calls `read(root, offset)`, which keeps `offset` at the element in hand.
void read_document(const Source& source, std::string_view root_tag, const auto& read) {
  pugi::xml_document document;
  const auto outcome =
      document.load_buffer(source.text.data(), source.text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (outcome.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!outcome && !source.cut)
    source.fail(outcome.offset,
                concat("The XML is broken or cut short here (", folded(outcome.description()), ")."));
  if (tag_of(document.document_element()) != root_tag)
    source.fail(concat("It does not begin with a <", root_tag, "> element."));
  std::size_t offset = 0;
  source.locate_errors(offset, [&] { read(document.document_element(), offset); });
}

Direction direction_named(std::string_view name) {
  return name.empty()                        ? Direction::unstated
         : is_among(name, "directed true 1") ? Direction::directed
                                             : Direction::undirected;
}

/// The declarations of what nodes or edges may have, by their ids.
struct Keys {
  struct Key {
    std::size_t number;  ///< Of the attribute or property.
    std::string_view fallback;
  };
  NameIndex ids;
  std::vector<Key> list;
  std::vector<Key> with_fallback;

  void add(std::string_view id, const Key& key) {
    if (ids.intern(id) < list.size()) return;
    list.push_back(key);
    if (!key.fallback.empty()) with_fallback.push_back(key);
    if (with_fallback.size() > 1000)
      throw DataError("More than 1,000 attributes have a default, which is the limit.");
  }
  const Key* find(std::string_view id) const {
    const std::optional<std::uint32_t> index = ids.find(id);
    return index ? &list[*index] : nullptr;
  }
};

/// Gives a node the defaults of the attributes that it has no value for.
void set_fallbacks(Collector& collector, NodeId node, const Keys& keys,
                   const std::vector<std::size_t>& given) {
  for (const Keys::Key& key : keys.with_fallback) {
    if (std::ranges::count(given, key.number) == 0) collector.set_value(key.number, node, key.fallback);
  }
}

class GraphmlReader {
 public:
  GraphmlReader(GraphSink& sink, std::size_t& offset)
      : sink_(sink), collector_(sink.collector), offset_(offset) {}

  void read(Element root) {
    const bool has_label = root.find_child([](Element key) {
      return is_word(value_of(key, "attr.name"), "label") && value_of(key, "for") != "edge" &&
             value_of(key, "for") != "graph";
    });
    std::size_t graphs = 0;
    for (const Element child : root) {
      offset_ = child.offset_debug();
      if (tag_of(child) == "key") read_key(child, has_label);
    }
    for (const Element child : root) {
      if (tag_of(child) == "graph" && graphs++ == 0) read_graph(child, 0, Direction::undirected);
    }
    if (graphs == 0) throw DataError("There is no <graph> element.");
    collector_.tally({"Read the first graph of the file and left out ", "other", "."}, graphs - 1);
    direction = direction_named(value_of(child_of(root, "graph"), "edgedefault"));
  }

  Direction direction = Direction::unstated;

 private:
  void read_key(Element key, bool has_label) {
    const std::string_view id = value_of(key, "id");
    const std::string_view domain = value_of(key, "for");
    std::string_view name = value_of(key, "attr.name");
    if (name.empty() && !value_of(key, "yfiles.type").empty()) return;
    if (name.empty()) name = id;
    const std::string_view fallback = trimmed(child_of(key, "default").child_value());
    const bool both = domain.empty() || domain == "all";
    if (both || domain == "node") node_keys_.add(id, {sink_.node_attribute(name, has_label), fallback});
    if (both || domain == "edge") edge_keys_.add(id, {sink_.property(name), fallback});
  }

  void read_graph(Element graph, std::size_t depth, Direction outer) {
    check_depth(depth);
    Direction usual = direction_named(value_of(graph, "edgedefault"));
    if (usual == Direction::unstated) usual = outer;
    for (const Element child : graph) {
      offset_ = child.offset_debug();
      const std::string_view tag = tag_of(child);
      if (tag == "edge") read_edge(child, usual);
      if (tag == "node") read_node(child, depth, usual);
      if (tag == "hyperedge") collector_.tally({"Left out ", "hyperedge", "."});
    }
  }

  void read_node(Element element, std::size_t depth, Direction usual) {
    const NodeId node = sink_.declare(value_of(element, "id"));
    std::vector<std::size_t> given;
    for (const Element child : element) {
      if (tag_of(child) == "graph") {
        collector_.tally({"Took the nodes inside ", "group node", " as part of the one network."});
        read_graph(child, depth + 1, usual);
      } else if (const Keys::Key* key = node_keys_.find(value_of(child, "key"))) {
        collector_.set_value(key->number, node, trimmed(child.child_value()));
        if (!node_keys_.with_fallback.empty()) given.push_back(key->number);
      } else if (const Element label =
                     child.find_node([](Element inner) { return tag_of(inner) == "NodeLabel"; })) {
        collector_.set_value(collector_.attribute("label"), node, trimmed(label.child_value()));
      }
    }
    set_fallbacks(collector_, node, node_keys_, given);
  }

  void read_edge(Element edge, Direction usual) {
    for (const Keys::Key& key : edge_keys_.with_fallback) sink_.set(key.number, key.fallback);
    for (const Element child : edge) {
      if (const Keys::Key* key = edge_keys_.find(value_of(child, "key")))
        sink_.set(key->number, trimmed(child.child_value()));
    }
    const Direction own = direction_named(value_of(edge, "directed"));
    sink_.tie.direction = own == Direction::unstated ? usual : own;
    sink_.add_edge(value_of(edge, "source"), value_of(edge, "target"));
  }

  GraphSink& sink_;
  Collector& collector_;
  std::size_t& offset_;
  Keys node_keys_, edge_keys_;
};

class GexfReader {
 public:
  GexfReader(GraphSink& sink, std::size_t& offset)
      : sink_(sink),
        collector_(sink.collector),
        offset_(offset),
        weight_(sink.property("weight")),
        start_(sink.property("start", ColumnRole::time)),
        end_(sink.property("end", ColumnRole::end)) {}

  void read(Element root) {
    const Element graph = child_of(root, "graph");
    if (!graph) throw DataError("There is no <graph> element.");
    direction = direction_named(value_of(graph, "defaultedgetype"));
    for (const Element child : graph) {
      if (tag_of(child) == "attributes") read_attributes(child);
    }
    read_items(graph, 0);
  }

  Direction direction = Direction::unstated;

 private:
  /// When an element holds, as typed.
  struct Spell {
    std::string_view start, end, weight;
    bool instant = false;
    bool timed() const { return !start.empty() || !end.empty(); }
  };

  static Spell spell_of(Element element) {
    Spell spell;
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view name = attribute.name();
      if (name == "start" || name == "startopen" || name == "timestamp")
        spell.start = trimmed(attribute.value());
      if (name == "end" || name == "endopen") spell.end = trimmed(attribute.value());
      spell.instant |= name == "timestamp";
    }
    for (std::string_view* bound : {&spell.start, &spell.end}) {
      if (is_among(*bound, "inf -inf infinity -infinity")) *bound = {};
    }
    return spell;
  }

  void read_attributes(Element list) {
    const bool dynamic = value_of(list, "mode") == "dynamic";
    for (const Element attribute : list) {
      offset_ = attribute.offset_debug();
      const std::string_view id = value_of(attribute, "id");
      const std::string_view name = attribute.attribute("title") ? value_of(attribute, "title") : id;
      const std::string_view fallback = trimmed(child_of(attribute, "default").child_value());
      if (value_of(list, "class") == "edge") {
        edge_keys_.add(id, {sink_.property(name), fallback});
      } else {
        node_keys_.add(id, {collector_.attribute(name, dynamic), dynamic ? "" : fallback});
      }
    }
  }

  void read_items(Element parent, std::size_t depth) {
    check_depth(depth);
    for (const Element list : parent) {
      const bool nodes = tag_of(list) == "nodes";
      if (!nodes && tag_of(list) != "edges") continue;
      for (const Element item : list) {
        if (item.type() != pugi::node_element) continue;
        offset_ = item.offset_debug();
        nodes ? read_node(item, depth) : read_edge(item);
      }
    }
  }

  static std::string_view key_of(Element value) {
    return value_of(value, value.attribute("for") ? "for" : "id");
  }

  void read_node(Element element, std::size_t depth) {
    const std::string_view id = value_of(element, "id");
    const NodeId node = sink_.declare(id);
    if (value_of(element, "label") != id)
      collector_.set_value(collector_.attribute("label"), node, value_of(element, "label"));
    std::vector<std::size_t> given;
    for (const Element value : child_of(element, "attvalues")) {
      const Keys::Key* key = node_keys_.find(key_of(value));
      if (key == nullptr) continue;
      const std::string_view start = spell_of(value).start;
      const bool timed = !start.empty() && sink_.role(start_) == ColumnRole::time;
      collector_.set_value(key->number, node, value_of(value, "value"),
                           timed ? sink_.times.read(start) : NAN);
      if (!node_keys_.with_fallback.empty()) given.push_back(key->number);
    }
    set_fallbacks(collector_, node, node_keys_, given);
    if (spell_of(element).timed() || !child_of(element, "spells").empty())
      collector_.tally(
          {"Left out the times at which ", "node", " came and went. A node is present when it has edges."});
    read_items(element, depth + 1);
  }

  void read_edge(Element edge) {
    spells_.clear();
    const Element values = child_of(edge, "attvalues");
    for (const Element value : values) {
      const Keys::Key* key = edge_keys_.find(key_of(value));
      const bool is_weight = key == nullptr
                                 ? key_of(value) == "weight" && sink_.role(weight_) == ColumnRole::weight
                                 : sink_.role(key->number) == ColumnRole::weight;
      if (Spell spell = spell_of(value); is_weight && spell.timed()) {
        spell.weight = value_of(value, "value");
        spells_.push_back(spell);
      }
    }
    // Of a weight that changes, the whole network gets the greatest.
    const auto amount = [&](const Spell& spell) { return sink_.numbers.require(spell.weight, "weight"); };
    if (!spells_.empty()) std::iter_swap(spells_.begin(), std::ranges::max_element(spells_, {}, amount));
    if (spells_.empty()) {
      for (const char* tag : {"spells", "slices"}) {
        for (const Element spell : child_of(edge, tag)) spells_.push_back(spell_of(spell));
      }
    }
    if (spells_.empty()) spells_.push_back(spell_of(edge));
    if (sink_.role(start_) != ColumnRole::time) spells_.resize(1);
    if (spells_.size() > 1)
      collector_.tally({"The network as a whole counts ", "edge", " with several spells only once."});

    for (const Spell& spell : spells_) {
      set_properties(edge, values);
      sink_.tie.counted = &spell == spells_.data();
      if (!spell.weight.empty()) sink_.tie.weight = amount(spell);
      if (spell.timed() && !spell.instant && sink_.role(start_) == ColumnRole::time)
        sink_.tie.time = -INFINITY;
      if (spell.timed() && !spell.instant && sink_.role(start_) == ColumnRole::time &&
          sink_.role(end_) == ColumnRole::end)
        sink_.tie.end = INFINITY;
      sink_.set(start_, spell.start);
      if (sink_.role(start_) == ColumnRole::time) sink_.set(end_, spell.end);
      sink_.add_edge(value_of(edge, "source"), value_of(edge, "target"));
    }
  }

  void set_properties(Element edge, Element values) {
    for (const Keys::Key& key : edge_keys_.with_fallback) sink_.set(key.number, key.fallback);
    // Gephi leaves out a weight of 1, so a missing one is worth no note.
    const std::string_view weight = value_of(edge, "weight");
    if (!weight.empty() || (edge_keys_.with_fallback.empty() && sink_.role(weight_) == ColumnRole::weight))
      sink_.set(weight_, weight.empty() ? "1" : weight);
    if (edge.attribute("kind")) sink_.set(sink_.property("kind", ColumnRole::layer), value_of(edge, "kind"));
    if (edge.attribute("label")) sink_.set(sink_.property("label"), value_of(edge, "label"));
    for (const Element value : values) {
      if (const Keys::Key* key = edge_keys_.find(key_of(value)))
        sink_.set(key->number, value_of(value, "value"));
    }
    sink_.tie.direction = direction_named(value_of(edge, "type"));
    if (sink_.tie.direction == Direction::unstated)
      sink_.tie.direction = direction == Direction::directed ? direction : Direction::undirected;
  }

  GraphSink& sink_;
  Collector& collector_;
  std::size_t& offset_;
  std::size_t weight_, start_, end_;
  Keys node_keys_, edge_keys_;
  std::vector<Spell> spells_;
};

template <class Reader>
void read_with(GraphSink& sink, std::string_view root_tag) {
  Direction direction = Direction::unstated;
  read_document(sink.source, root_tag, [&](Element root, std::size_t& offset) {
    Reader reader(sink, offset);
    reader.read(root);
    direction = reader.direction;
  });
  sink.finish(direction);
}

}  // namespace

void read_graphml(GraphSink& sink) { read_with<GraphmlReader>(sink, "graphml"); }
void read_gexf(GraphSink& sink) { read_with<GexfReader>(sink, "gexf"); }

}  // namespace mesoscope::io
