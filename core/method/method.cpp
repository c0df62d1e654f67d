#include "method/method.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "graph/operations.hpp"

namespace mesoscope {

std::string_view question_text(Question question) {
  constexpr std::array texts = {"Where do I start?",
                                "Which nodes cluster together?",
                                "Are the groups real, and of what sort?",
                                "Where do the nodes lie in space?",
                                "Do the groups overlap?",
                                "Which rows of a table belong together?",
                                "How do the groups change over time?",
                                "Do the layers matter?",
                                "Do attributes explain the ties?",
                                "What follows what?",
                                "Which ties are missing or wrong?"};
  return texts.at(static_cast<std::size_t>(question));
}

std::string_view kind_name(DataKind kind) {
  return std::array{"network", "points", "sequence"}.at(static_cast<std::size_t>(kind));
}

std::string needs_edges(const Dataset& data) {
  return data.kind == DataKind::network && data.graph.edge_count == 0
             ? "It needs edges, and this network has none."
             : "";
}

std::string needs_no_negative_weights(const Dataset& data) {
  return has_negative_weight(data.graph) ? "It cannot use negative weights, and this network has some." : "";
}

std::string Method::misfit(const Dataset& data) const {
  const auto describe = [](DataKind kind) -> std::string {
    return std::array{"a network", "a table of points", "a sequence"}.at(static_cast<std::size_t>(kind));
  };
  if (std::ranges::count(inputs, data.kind) == 0) {
    std::vector<std::string> kinds(inputs.size());
    std::ranges::transform(inputs, kinds.begin(), describe);
    return concat("It needs ", listed(kinds, "or"), ", and this is ", describe(data.kind), '.');
  }
  if (data.node_count() == 0) return "There are no nodes.";
  for (const Requirement requirement : requirements) {
    if (std::string reason = requirement(data); !reason.empty()) return reason;
  }
  return {};
}

}  // namespace mesoscope
