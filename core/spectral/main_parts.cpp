#include "spectral/main_parts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "graph/operations.hpp"

namespace mesoscope {
namespace {

void clean(MainParts& parts, Directions directions) {
  const Graph& graph = *parts.graph;
  std::int64_t loops = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node)
    loops += std::ranges::binary_search(graph.out.row(node), node);
  double largest = graph.weighted() ? 0 : 1;
  for (const double weight : graph.out.weights) largest = std::max(largest, std::abs(weight));
  const bool extreme = largest > 1e30 || (largest > 0 && largest < 1e-30);
  const auto weightless = [&](double weight) { return weight == 0 || std::abs(weight) / largest < 1e-60; };
  const bool zeros = std::ranges::any_of(graph.out.weights, weightless);
  const bool merge = graph.directed && (directions == Directions::drop || parts.two_mode);
  if (loops > 0)
    parts.notes.push_back(concat("The method leaves out loops, of which there ", loops == 1 ? "is " : "are ",
                                 grouped_number(loops), '.'));
  if (zeros) parts.notes.emplace_back("Edges with no weight count as absent.");
  if (extreme)
    parts.notes.emplace_back("The weights were divided by the largest, to keep the arithmetic in range.");
  if (merge) parts.notes.emplace_back("Directions are ignored: the weights of opposite edges are added.");
  if (loops > 0 || zeros || extreme) {
    parts.graph = std::make_shared<Graph>(reweighted(graph, [&](NodeId source, NodeId target, double weight) {
      return source == target || weightless(weight) ? 0 : extreme ? weight / largest : weight;
    }));
  }
  if (merge) parts.graph = std::make_shared<Graph>(undirected(*parts.graph));
}

bool is_fragment(std::size_t size, std::size_t largest) {
  return size == 1 || (size < 5 && 4 * size < largest);
}

std::size_t count_main(const NodeLists& pieces, std::optional<int> k) {
  // A piece counts if it has a twentieth of the size of an average group, or a hundredth of all nodes.
  const double least = static_cast<double>(pieces.nodes.size()) / (k ? 20.0 * *k : 100);
  std::size_t count = 1;
  for (; count < pieces.size() && std::cmp_less(count, k.value_or(INT32_MAX)); ++count) {
    const std::size_t size = pieces[count].size();
    const bool needed = std::cmp_less(pieces.offsets[count], k.value_or(0));
    if (!needed && (static_cast<double>(size) < least || is_fragment(size, pieces[0].size()))) break;
  }
  return count;
}

/// No group that a method has chosen for itself reaches across components.
void split_by_component(const MainParts& parts, Partition& groups) {
  GroupId next = group_count(groups);
  std::vector<std::uint8_t> taken(next);
  for (std::uint32_t part = 0; part < parts.component_count(); ++part) {
    std::map<GroupId, GroupId> own;
    for (NodeId node = parts.starts[part]; node < parts.starts[part + 1]; ++node) {
      const auto [entry, fresh] = own.try_emplace(groups[node], groups[node]);
      if (fresh && std::exchange(taken[groups[node]], 1)) entry->second = next++;
      groups[node] = entry->second;
    }
  }
}

Partition spread(const MainParts& parts, const Partition& groups) {
  Partition whole(parts.set_aside.size(), no_group);
  for (std::size_t node = 0; node < groups.size(); ++node) whole[parts.nodes[node]] = groups[node];
  return whole;
}

void for_each_series(Result& result, const auto& visit) {
  for (Figure& figure : result.figures) {
    for (Panel& panel : figure.panels) std::ranges::for_each(panel.series, visit);
  }
}

void place_the_rest(const MainParts& parts, Result& result,
                    const std::function<GroupId(NodeId, const Partition&)>& host) {
  const Partition placed = result.groups;
  const std::vector<std::uint32_t> sizes = group_sizes(placed);
  const auto largest = static_cast<GroupId>(std::ranges::max_element(sizes) - sizes.begin());
  Partition apart = placed;
  std::vector<GroupId> hosts(group_count(parts.set_aside), no_group);
  for (NodeId node = 0; node < placed.size(); ++node) {
    const GroupId piece = parts.set_aside[node];
    if (piece == no_group) continue;
    apart[node] = static_cast<GroupId>(sizes.size()) + piece;
    if (host && (hosts[piece] == no_group || piece == 0)) hosts[piece] = host(node, placed);
    result.groups[node] = host && (parts.k || piece == 0) ? hosts[piece] : parts.k ? largest : apart[node];
  }
  const std::string subject = concat("Small pieces with no ties to the rest hold ",
                                     counted(std::ssize(placed) - std::ssize(parts.nodes), "node"), ". ");
  if (parts.k) result.alternatives.push_back({"Small pieces apart", canonical(std::move(apart))});
  result.notes.push_back(
      subject +
      (host      ? parts.k ? "Each joins the group nearest to it."
                           : "Stray points join the nearest group, and larger pieces are groups of their own."
       : parts.k ? "They are put with the largest group, to keep the number of groups that you asked for."
                 : "Each is a group of its own, except that lone nodes and scraps of under five share one."));
}

}  // namespace

Graph reweighted(const Graph& graph, const std::function<double(NodeId, NodeId, double)>& weigh) {
  EdgeList edges;
  graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    if (const double changed = weigh(source, target, weight); changed != 0)
      edges.add(source, target, changed);
  });
  return make_graph(graph.node_count(), edges, graph.directed);
}

MainParts main_parts(const Graph& graph, bool two_mode, std::optional<int> k, Directions directions) {
  MainParts parts{.graph = {std::shared_ptr<void>(), &graph},
                  .set_aside = Partition(graph.node_count(), no_group),
                  .k = k,
                  .two_mode = two_mode};
  clean(parts, directions);
  const NodeLists pieces = group_members(components(*parts.graph));
  const std::size_t count = count_main(pieces, k);
  parts.starts.assign(pieces.offsets.begin(),
                      pieces.offsets.begin() + static_cast<std::ptrdiff_t>(count) + 1);
  parts.nodes.assign(pieces.nodes.begin(), pieces.nodes.begin() + parts.starts.back());
  for (std::size_t piece = count; piece < pieces.size(); ++piece) {
    const bool fragment = is_fragment(pieces[piece].size(), pieces[0].size());
    for (const NodeId node : pieces[piece])
      parts.set_aside[node] = fragment ? 0 : static_cast<GroupId>(piece);
  }
  if (pieces.size() > 1) parts.graph = std::make_shared<Graph>(subgraph(*parts.graph, parts.nodes));
  return parts;
}

std::vector<GroupId> renumber_groups(Result& result) {
  std::vector<GroupId> numbers = canonical_numbers(result.groups);
  for (GroupId& group : result.groups) group = numbers[group];
  for_each_series(result, [&](Series& series) {
    for (GroupId& group : series.groups) group = numbers[group];
  });
  return numbers;
}

void restore_whole(const MainParts& parts, Result& result, const Context& context,
                   const std::function<GroupId(NodeId, const Partition&)>& host) {
  result.notes.insert(result.notes.begin(), parts.notes.begin(), parts.notes.end());
  if (!parts.k && parts.component_count() > 1) split_by_component(parts, result.groups);
  result.groups = spread(parts, result.groups);
  for (Step& step : context.steps == nullptr ? std::span<Step>() : *context.steps)
    step.groups = spread(parts, step.groups);
  if (parts.nodes.size() < parts.set_aside.size()) place_the_rest(parts, result, host);
  for_each_series(result, [&](Series& series) {
    for (NodeId& node : series.nodes) node = parts.nodes[node];
  });
  if (parts.component_count() > 1 || parts.nodes.size() < parts.set_aside.size()) {
    Matrix whole(parts.set_aside.size(), result.embedding.columns);
    for (std::size_t node = 0; node < result.embedding.rows; ++node)
      std::ranges::copy(result.embedding.row(node), whole.row(parts.nodes[node]).begin());
    result.embedding = std::move(whole);
  }
  renumber_groups(result);
}

}  // namespace mesoscope
