// GML: nested lists of keys and values (Himsolt, "GML: A portable graph file format").

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <deque>

#include "base/short_text.hpp"
#include "base/text.hpp"
#include "io/graph_formats.hpp"
#include "io/unicode.hpp"
#include "io/vocabulary.hpp"

namespace mesoscope::io {
namespace {

/// The character of an entity such as "amp" or "#233", or 0.
std::int32_t entity_code(std::string_view name) {
  if (name.starts_with('#')) {
    const bool hexadecimal = name.size() > 1 && lower_case(name[1]) == 'x';
    std::int32_t code = 0;
    const auto outcome = std::from_chars(name.data() + (hexadecimal ? 2 : 1), name.data() + name.size(), code,
                                         hexadecimal ? 16 : 10);
    return outcome.ptr == name.data() + name.size() && code > 0 && utf8proc_codepoint_valid(code) ? code : 0;
  }
  for (const auto& [known, code] :
       {std::pair{"amp", '&'}, {"quot", '"'}, {"lt", '<'}, {"gt", '>'}, {"apos", '\''}}) {
    if (name == known) return code;
  }
  // The format takes its other names from the letters of ISO 8859-1, which begin at 192.
  std::string_view letters =
      "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
      "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig "
      "agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml "
      "eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";
  for (std::int32_t code = 192; !letters.empty(); ++code) {
    if (take_word(letters) == name) return code;
  }
  return 0;
}

std::string without_entities(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t end = text[0] == '&' ? text.substr(0, 12).find(';') : std::string_view::npos;
    const std::int32_t code = end == std::string_view::npos ? 0 : entity_code(text.substr(1, end - 1));
    std::array<utf8proc_uint8_t, 4> bytes{};
    code == 0 ? plain += text[0]
              : plain.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    text.remove_prefix(code == 0 ? 1 : end + 1);
  }
  return plain;
}

class GmlReader {
 public:
  explicit GmlReader(GraphSink& sink) : sink_(sink), text_(sink.source.text) {}

  void read() {
    std::size_t graphs = 0;
    sink_.source.locate_errors(token_begin_, [&] {
      for (std::string_view key = token(); !key.empty(); key = token()) {
        if (!value(key)) continue;
        key == "graph" && graphs++ == 0 ? read_graph() : skip_list(1);
      }
    });
    if (graphs == 0) sink_.source.fail("It has no graph [ ... ] in it.");
    sink_.collector.tally({"Read the first graph of the file and left out ", "other", "."}, graphs - 1);
    sink_.finish(direction_);
  }

 private:
  /// A bracket, a word, or a string with its quotes; empty at the end.
  std::string_view token() {
    const std::string_view text = text_;
    std::size_t at = at_;
    while (at < text.size() && (is_space(text[at]) || text[at] == '#'))
      at = text[at] == '#' ? std::min(text.size(), text.find_first_of("\r\n", at)) : at + 1;
    if (at == text.size()) return {};
    token_begin_ = at;
    const char first = text[at++];
    if (first == '"') {
      at = text.find('"', at) + 1;
      if (at == 0) throw DataError("A quotation mark opens here and never closes.");
    } else if (first != '[' && first != ']') {
      while (at < text.size() && !is_space(text[at]) && text[at] != '[' && text[at] != ']') ++at;
    }
    at_ = at;
    return {text.data() + token_begin_, at - token_begin_};
  }

  /// The next key of a list; empty at its end.
  std::string_view key() {
    const std::string_view next = token();
    if (next.empty()) throw DataError("The file ends before its brackets are closed.");
    return next[0] == ']' ? std::string_view() : next;
  }

  /// Reads the value of a key into `value_`, or else says that a list opens.
  bool value(std::string_view name) {
    if (name[0] == '"' || name[0] == '[' || name[0] == ']')
      throw DataError(concat("A key should stand where ", in_quotes(name), " does."));
    const std::string_view next = token();
    if (next.empty() || next[0] == ']')
      throw DataError(concat("The key ", in_quotes(name), " has no value."));
    value_ = next[0] == '[' ? std::string_view() : next[0] == '"' ? next.substr(1, next.size() - 2) : next;
    if (next[0] == '"' && value_.find('&') != std::string_view::npos)
      value_ = decoded_.emplace_back(without_entities(value_));
    value_ = trimmed(value_);
    return next[0] == '[';
  }

  void skip_list(std::size_t depth) {
    check_depth(depth);
    for (std::string_view name = key(); !name.empty(); name = key()) {
      if (value(name)) skip_list(depth + 1);
    }
  }

  void read_graph() {
    for (std::string_view name = key(); !name.empty(); name = key()) {
      if (!value(name)) {
        if (name == "directed" && is_among(value_, "1 true")) direction_ = Direction::directed;
      } else if (same_text(name, "edge")) {
        read_edge();
      } else if (name == "node") {
        read_node();
      } else {
        skip_list(2);
      }
      if (!decoded_.empty()) decoded_.clear();
    }
  }

  void read_node() {
    std::string id;
    std::vector<std::pair<std::string_view, std::string>> facts;
    for (std::string_view name = key(); !name.empty(); name = key()) {
      if (value(name)) {
        skip_list(3);
      } else if (name == "id") {
        id = value_;
      } else {
        facts.emplace_back(name, value_);
      }
    }
    const NodeId node = sink_.declare(id);
    const bool has_label =
        std::ranges::any_of(facts, [](const auto& fact) { return is_word(fact.first, "label"); });
    for (const auto& [name, text] : facts)
      sink_.collector.set_value(sink_.node_attribute(name, has_label), node, text);
  }

  void read_edge() {
    std::string_view source;
    std::string_view target;
    bool has_weight = false;
    for (std::string_view name = key(); !name.empty(); name = key()) {
      if (value(name)) {
        skip_list(3);
      } else if (same_text(name, "source")) {
        source = value_;
      } else if (same_text(name, "target")) {
        target = value_;
      } else if (name != "value") {
        if (name != "id") sink_.set(sink_.property(name), value_);
        has_weight |= name == "weight";
      } else if (!has_weight) {
        sink_.set(sink_.property(name, parse_numeral(value_) ? ColumnRole::weight : ColumnRole::unused),
                  value_);
      }
    }
    sink_.add_edge(source, target);
  }

  GraphSink& sink_;
  std::string_view text_;
  std::size_t at_ = 0, token_begin_ = 0;
  std::string_view value_;
  std::deque<std::string> decoded_;  ///< The values with entities in the node or edge at hand.
  Direction direction_ = Direction::undirected;
};

}  // namespace

void read_gml(GraphSink& sink) { GmlReader(sink).read(); }

}  // namespace mesoscope::io
