#include "graph/graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>
#include <utility>

#include "base/error.hpp"

namespace mesoscope {
namespace {

/// Counting sort into rows. `entries(place)` calls `place(row, neighbour, weight)` for each entry,
/// and each row keeps the order of those calls.
Adjacency fill_rows(NodeId node_count, bool weighted, const auto& entries) {
  Adjacency rows;
  rows.offsets.assign(std::size_t{node_count} + 2, 0);
  entries([&](NodeId row, NodeId, double) { ++rows.offsets[row + 2]; });
  std::partial_sum(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());
  rows.neighbours.resize(rows.offsets.back());
  if (weighted) rows.weights.resize(rows.offsets.back());
  entries([&](NodeId row, NodeId neighbour, double weight) {
    const std::uint32_t entry = rows.offsets[row + 1]++;
    rows.neighbours[entry] = neighbour;
    if (weighted) rows.weights[entry] = weight;
  });
  rows.offsets.pop_back();
  return rows;
}

/// Its rows come out ascending, whatever the order within the rows given.
Adjacency transpose(const Adjacency& rows) {
  const auto node_count = static_cast<NodeId>(rows.offsets.size() - 1);
  return fill_rows(node_count, !rows.weights.empty(), [&](const auto& place) {
    for (NodeId node = 0; node < node_count; ++node) {
      rows.for_each(node, [&](NodeId neighbour, double weight) { place(neighbour, node, weight); });
    }
  });
}

bool is_ascending(const Adjacency& rows) {
  for (NodeId node = 0; node + 1 < rows.offsets.size(); ++node) {
    if (!std::ranges::is_sorted(rows.row(node))) return false;
  }
  return true;
}

/// One pass of a radix sort: the entries from `begin` up to `end`, in rows by some bits of their neighbours.
[[gnu::noinline]] Adjacency sort_by_bits(const Adjacency& from, std::size_t begin, std::size_t end,
                                         int lowest, int count) {
  const NodeId mask = (1U << count) - 1;
  return fill_rows(mask + 1, !from.weights.empty(), [&](const auto& place) {
    for (const NodeId* keys = from.neighbours.data(); const std::size_t entry : std::views::iota(begin, end))
      place(keys[entry] >> lowest & mask, keys[entry], from.weight(entry));
  });
}

/// Ascending rows, for a graph so large that each entry put straight into its row would miss the cache. The
/// entries are first dealt into bands of rows, and each band is then sorted within the cache. Meanwhile an
/// entry holds its row within the band in the bits that its neighbour leaves free.
Adjacency fill_rows_by_bands(NodeId node_count, std::size_t edge_count, bool weighted, const auto& entries) {
  constexpr std::uint64_t band_edges = 1 << 14;
  const int node_bits = std::bit_width(node_count);
  const int row_bits = std::min<int>(32 - node_bits, std::bit_width(band_edges * node_count / edge_count));
  const NodeId band_count = (node_count >> row_bits) + 1;
  Adjacency rows = fill_rows(band_count, weighted, [&](const auto& place) {
    entries([&](NodeId row, NodeId neighbour, double weight) {
      place(row >> row_bits, (row & ((1U << row_bits) - 1)) << node_bits | neighbour, weight);
    });
  });
  const std::vector<std::uint32_t> starts = std::exchange(rows.offsets, {0});
  rows.offsets.reserve((std::size_t{band_count} << row_bits) + 1);
  for (NodeId band = 0; band < band_count; ++band) {
    const std::uint32_t start = starts[band];
    Adjacency sorted = sort_by_bits(rows, start, starts[band + 1], 0, node_bits / 2);
    sorted = sort_by_bits(sorted, 0, sorted.neighbours.size(), node_bits / 2, node_bits - node_bits / 2);
    sorted = sort_by_bits(sorted, 0, sorted.neighbours.size(), node_bits, row_bits);
    std::ranges::transform(sorted.neighbours, rows.neighbours.begin() + start,
                           [mask = (1U << node_bits) - 1](NodeId key) { return key & mask; });
    if (weighted) std::ranges::copy(sorted.weights, rows.weights.begin() + start);
    for (const std::uint32_t end : std::span(sorted.offsets).subspan(1)) rows.offsets.push_back(start + end);
  }
  rows.offsets.resize(std::size_t{node_count} + 1);
  return rows;
}

/// With repeats, and in ascending order.
Adjacency rows_of(NodeId node_count, const EdgeList& edges, bool directed) {
  const bool weighted = !edges.weights.empty();
  const auto entries = [&](const auto& place) {
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const NodeId source = edges.sources[edge];
      const NodeId target = edges.targets[edge];
      place(source, target, edges.weight(edge));
      if (!directed && source != target) place(target, source, edges.weight(edge));
    }
  };
  // With fewer nodes the ends of all the rows stay in the cache, and with more a band has too few rows.
  const bool large = edges.size() >= 1 << 19 && node_count >= 1 << 15 && node_count < 1 << 24;
  // A list that is in order already fills its rows one after another.
  if (large && !std::ranges::is_sorted(edges.sources) && !std::ranges::is_sorted(edges.targets))
    return fill_rows_by_bands(node_count, edges.size(), weighted, entries);
  Adjacency columns = fill_rows(node_count, weighted, [&](const auto& place) {
    entries([&](NodeId row, NodeId neighbour, double weight) { place(neighbour, row, weight); });
  });
  if (!directed && is_ascending(columns)) return columns;
  return transpose(columns);
}

bool has_repeats(const Adjacency& rows) {
  for (NodeId node = 0; node + 1 < rows.offsets.size(); ++node) {
    const auto row = rows.row(node);
    if (std::ranges::adjacent_find(row) != row.end()) return true;
  }
  return false;
}

void add_up_repeats(Adjacency& rows) {
  rows.weights.resize(rows.neighbours.size(), 1);
  std::uint32_t kept = 0;
  std::uint32_t entry = 0;
  for (std::size_t row = 1; row < rows.offsets.size(); ++row) {
    while (entry < rows.offsets[row]) {
      const auto first = rows.weights.begin() + entry;
      const NodeId neighbour = rows.neighbours[entry];
      while (entry < rows.offsets[row] && rows.neighbours[entry] == neighbour) ++entry;
      const auto last = rows.weights.begin() + entry;
      if (last - first > 2) std::sort(first, last);  // A sum's rounding depends on its order.
      rows.weights[kept] = std::accumulate(first, last, 0.0);
      rows.neighbours[kept++] = neighbour;
    }
    rows.offsets[row] = kept;
  }
  rows.neighbours.resize(kept);
  rows.weights.resize(kept);
}

}  // namespace

Graph make_graph(NodeId node_count, const EdgeList& edges, bool directed) {
  if (edges.size() > UINT32_MAX / 2) throw DataError("A network can have at most 2,147,483,647 edges.");
  Graph graph{.directed = directed};
  graph.out = rows_of(node_count, edges, directed);
  if (has_repeats(graph.out)) add_up_repeats(graph.out);
  if (std::ranges::all_of(graph.out.weights, [](double weight) { return weight == 1; })) {
    graph.out.weights = std::vector<double>();
  }
  if (directed) graph.in = transpose(graph.out);
  std::uint32_t edge_count = 0;
  double total_weight = 0;
  graph.for_each_edge([&](NodeId, NodeId, double weight) { ++edge_count, total_weight += weight; });
  graph.edge_count = edge_count;
  graph.total_weight = total_weight;
  return graph;
}

}  // namespace mesoscope
