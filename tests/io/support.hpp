#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/read.hpp"
#include "io/values.hpp"
#include "io/writers.hpp"

namespace mesoscope::fixtures {

/// A network in a line: "a-b b>c:2.5@7..9/work d" has a plain edge, a directed one with its weight, times
/// and layer, and a lone node.
inline std::string sketch(const Dataset& data) {
  if (data.kind != DataKind::network) return data.kind == DataKind::points ? "points" : "sequence";
  const Events& events = data.events;
  std::string text;
  io::Annotated{data}.for_each_row([&](const io::Annotated::Row& row) {
    text +=
        concat(' ', data.node_ids[row.source], data.graph.directed ? '>' : '-', data.node_ids[row.target]);
    if (row.weight != 1) text += ':' + exact_number(row.weight);
    if (data.has_time()) text += '@' + io::time_text(events.times[row.event], events.dated);
    if (!events.ends.empty()) text += ".." + io::time_text(events.ends[row.event], events.dated);
    if (data.has_layers()) text += concat('/', events.layer_names[events.layers[row.event]]);
  });
  for (NodeId node = 0; node < data.node_count(); ++node) {
    if (data.graph.degree(node) == 0) text += concat(' ', data.node_ids[node]);
  }
  return text.substr(std::min<std::size_t>(text.size(), 1));
}

/// The sketch of what some files hold, or the message with which they are refused.
inline std::string outcome(const std::vector<InputFile>& files, const ReadOptions& options = {}) {
  try {
    return sketch(read_dataset(files, options));
  } catch (const DataError& error) {
    return error.what();
  }
}

/// Each node's value, with bars between them.
inline std::string values_of(const Attribute& attribute) {
  std::string text;
  for (NodeId node = 0; node < attribute.codes.size(); ++node)
    text += concat(node == 0 ? "" : "|", attribute.text(node));
  return text;
}

inline bool has_note(const Dataset& data, std::string_view words) {
  return std::ranges::any_of(data.notes,
                             [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

struct Case {
  std::string text;
  std::string expected;
  ReadOptions options;
};

}  // namespace mesoscope::fixtures
