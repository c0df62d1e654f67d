// Node-link JSON, as networkx, D3, graphology, Cytoscape, vis.js and the JSON Graph Format write it.
// It is read as a stream of events, since a tree of a million edges would take gigabytes.

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "io/graph_formats.hpp"
#include "io/unicode.hpp"
#include "io/vocabulary.hpp"

namespace mesoscope::io {
namespace {

using Json = nlohmann::json;

/// Walks through the text, and lets us see how far the parser has come.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* text;
  std::size_t* offset;
  reference operator*() const { return text[*offset]; }
  Cursor& operator++() { return ++*offset, *this; }
  bool operator==(const Cursor& other) const { return *offset == *other.offset; }
};

}  // namespace
}  // namespace mesoscope::io

/// Numbers are taken as typed, so the parser need not work out their values. In WebAssembly its `strtod`
/// would take a third of the time.
template <>
__attribute__((nonnull)) void nlohmann::detail::
    lexer<nlohmann::json, nlohmann::detail::iterator_input_adapter<mesoscope::io::Cursor>>::strtof(
        double& f, const char* str, char** endptr) noexcept {
  f = 0;
  *endptr = const_cast<char*>(str) + std::strlen(str);
}

namespace mesoscope::io {
namespace {

class NodeLinkReader {
 public:
  explicit NodeLinkReader(GraphSink& sink) : sink_(sink) {}

  void read() {
    const std::string_view text = sink_.source.text;
    std::size_t offset = 0;
    std::size_t size = text.size();
    sink_.source.locate_errors(offset, [&] {
      Json::sax_parse(Cursor{text.data(), &offset}, Cursor{text.data(), &size}, this,
                      Json::input_format_t::json, true, true);
    });
    if (!found_edges_) sink_.source.fail(R"(The JSON has no list called "links" or "edges".)");
    add_nameless_nodes();
    sink_.finish(direction_);
  }

  // What the parser calls.
  bool null() { return scalar({}); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return scalar(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return scalar(std::to_string(value)); }
  bool number_float(double, const std::string& typed) { return scalar(typed); }
  bool string(const std::string& value) { return scalar(trimmed(value), true); }
  static bool binary(const Json::binary_t&) { return true; }
  bool key(const std::string& name) { return key_ = name, true; }
  bool start_object(std::size_t) { return open(false); }
  bool start_array(std::size_t) { return open(true); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  [[noreturn]] static bool parse_error(std::size_t, const std::string&, const Json::exception& error) {
    std::string_view cause = error.what();
    cause = cause.substr(std::min(cause.size(), cause.find(" - ") == std::string_view::npos
                                                    ? cause.find("] ") + 2
                                                    : cause.find(" - ") + 3));
    throw DataError(concat("The JSON is broken or cut short here (",
                           cause.substr(0, std::min(cause.find(';'), cause.find('\''))),
                           cause.find('\'') < cause.find(';') ? "character" : "", ")."));
  }

 private:
  enum class Place { outside, nodes, edges, node, edge, inner, joined, skipped };
  struct Frame {
    Place place;
    bool array;
  };
  using Facts = std::vector<std::pair<std::string, std::string>>;

  Place place_within(Frame outer, bool array) const {
    switch (outer.place) {
      case Place::outside:
        if (outer.array)
          return frames_.size() == 1 ? Place::edge : found_edges_ ? Place::skipped : Place::outside;
        if (is_among(key_, "nodes vertices")) return Place::nodes;
        if (array && is_among(key_, "links edges")) return Place::edges;
        return is_among(key_, "graph graphs elements options data network") ? Place::outside : Place::skipped;
      case Place::nodes:
        return array ? Place::skipped : Place::node;
      case Place::edges:
        return Place::edge;
      case Place::joined:
        return Place::joined;
      case Place::skipped:
        return Place::skipped;
      default:
        // networkx writes a node that is a tuple as an array.
        if (array && is_among(key_, "id source target")) return Place::joined;
        if (!array && is_among(key_, "data attributes metadata properties")) return Place::inner;
        return !array && outer.place == Place::edge && is_among(key_, "source target") ? Place::joined
                                                                                       : Place::skipped;
    }
  }

  bool open(bool array) {
    check_depth(frames_.size());
    const Place outer = frames_.empty() ? Place::outside : frames_.back().place;
    const Place place = frames_.empty() ? Place::outside : place_within(frames_.back(), array);
    if (place == Place::node || place == Place::edge) {
      in_edge_ = place == Place::edge;
      position_ = 0;
      id_ = place == Place::node && !frames_.back().array ? trimmed(key_) : "";
      source_.clear();
      target_.clear();
      facts_.clear();
    }
    if (place == Place::joined && outer != Place::joined) joined_key_ = key_, joined_.clear();
    if (place == Place::skipped && (outer == Place::node || outer == Place::edge || outer == Place::inner))
      sink_.collector.tally({"Left out ", "nested value", " of nodes and edges."});
    found_edges_ |= place == Place::edges || place == Place::edge;
    frames_.push_back({place, array});
    return true;
  }

  bool close() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    if (frame.place == Place::edge) sink_.add_edge(source_, target_);
    if (frame.place == Place::node && id_.empty()) nameless_.push_back(facts_);
    if (frame.place == Place::node && !id_.empty()) add_node(id_, facts_);
    if (frame.place == Place::joined && frames_.back().place != Place::joined) {
      key_ = joined_key_;
      fact(frame.array ? concat('(', joined_, ')') : joined_, true, false);
    }
    return true;
  }

  bool scalar(std::string_view value, bool quoted = false) {
    if (frames_.empty()) return true;
    const Frame frame = frames_.back();
    if (frame.place == Place::edge && frame.array)
      key_ = std::array{"source", "target", "weight", "other"}[std::min<std::size_t>(position_++, 3)];
    if (frame.place == Place::node || frame.place == Place::edge || frame.place == Place::inner) {
      fact(value, quoted, frame.place == Place::inner);
    } else if (frame.place == Place::joined) {
      if (frame.array) joined_ += concat(joined_.empty() ? "" : ", ", value);
      if (!frame.array && key_ == "id") joined_ = value;
    } else if (frame.place == Place::nodes) {
      sink_.declare(value);
    } else if (frame.place == Place::outside && !frame.array) {
      if ((key_ == "directed" && is_among(value, "true 1")) ||
          (key_ == "type" && is_among(value, "directed mixed")))
        direction_ = Direction::directed;
    }
    return true;
  }

  void fact(std::string_view value, bool quoted, bool inner) {
    if (!in_edge_) {
      const bool is_id = is_word(key_, "id") ? !inner || id_.empty() : key_ == "key" && id_.empty();
      is_id ? void(id_ = value) : void(facts_.emplace_back(key_, value));
      return;
    }
    const bool is_source = is_word(key_, "source") || (is_word(key_, "from") && source_.empty());
    if (is_source || is_word(key_, "target") || (is_word(key_, "to") && target_.empty())) {
      std::string& end = is_source ? source_ : target_;
      if (!inner || end.empty()) end = value;
      ends_are_names_ |= quoted;
    } else if (key_ == "directed" || key_ == "undirected") {
      sink_.tie.direction =
          (value == "true") == (key_ == "directed") ? Direction::directed : Direction::undirected;
    } else if (key_ != "id" && key_ != "key") {
      sink_.set(sink_.property(key_), value);
    }
  }

  void add_node(std::string_view id, const Facts& facts) {
    const NodeId node = sink_.declare(id);
    const bool has_label =
        std::ranges::any_of(facts, [](const auto& fact) { return is_word(fact.first, "label"); });
    for (const auto& [name, value] : facts)
      sink_.collector.set_value(sink_.node_attribute(name, has_label), node, value);
  }

  /// Older D3 files give nodes no id. Their links hold places in the list, or else names.
  void add_nameless_nodes() {
    if (!nameless_.empty() && sink_.collector.lists_nodes)
      sink_.source.fail("Some nodes have an id and others have none.");
    for (std::size_t index = 0; index < nameless_.size(); ++index) {
      const Facts& facts = nameless_[index];
      const auto name = std::ranges::find_if(
          facts, [](const auto& fact) { return is_among(fact.first, "name label") && !fact.second.empty(); });
      add_node(ends_are_names_ && name != facts.end() ? name->second : std::to_string(index), facts);
    }
    if (!nameless_.empty())
      sink_.collector.note(concat("The nodes have no ids, so they go by their ",
                                  ends_are_names_ ? "names." : "places in the list, from 0."));
  }

  GraphSink& sink_;
  std::vector<Frame> frames_;
  std::string key_, id_, source_, target_, joined_, joined_key_;
  Facts facts_;
  std::vector<Facts> nameless_;
  std::size_t position_ = 0;
  bool in_edge_ = false, found_edges_ = false, ends_are_names_ = false;
  Direction direction_ = Direction::undirected;
};

}  // namespace

void read_node_link(GraphSink& sink) { NodeLinkReader(sink).read(); }

}  // namespace mesoscope::io
