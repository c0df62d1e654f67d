#include "blockmodel/blocks.hpp"

namespace mesoscope::blockmodel {
namespace {

/// Calls `add(group, amount)` for the edges of a row that leave the lifted nodes, and returns the amount on
/// the others. Of those it counts the ones whose far end is at least `counted_from`.
template <class Amount>
[[gnu::always_inline]] inline Amount walk(const Adjacency& rows, NodeId node, NodeId counted_from,
                                          const GroupId* group_of, const auto& is_lifted, const auto& add) {
  Amount inside = 0;
  const std::span<const NodeId> row = rows.row(node);
  const auto along = [&](const auto& amount_at) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      const NodeId other = row[at];
      if (!is_lifted(other)) {
        add(group_of[other], amount_at(at));
      } else if (other >= counted_from) {
        inside += amount_at(at);
      }
    }
  };
  if (rows.weights.empty()) {
    along([](std::size_t) { return Amount{1}; });
  } else {
    along([weights = rows.weights.data() + rows.offsets[node]](std::size_t at) {
      return static_cast<Amount>(weights[at]);
    });
  }
  return inside;
}

void gather(Move& move, const Network& network, const Partition& groups, std::span<const NodeId> nodes,
            const auto& is_lifted) {
  const GroupId* group_of = groups.data();
  const Graph& graph = network.graph;
  move.restart(group_of[nodes[0]]);
  move.nodes = nodes;
  move.size = static_cast<Count>(nodes.size());
  Count* out = move.edges.out.data();
  Count* in = move.edges.in.data();
  GroupList::Filler linked(move.linked);
  ++out[move.from];  // So that the group never seems new.
  for (const NodeId node : nodes) {
    move.out_degree += network.out_degrees[node];
    move.in_degree += network.in_degrees[node];
    // An undirected edge within the nodes is met from both of its ends, and counted from one.
    move.edges.inside += walk<Count>(graph.out, node, graph.directed ? 0 : node, group_of, is_lifted,
                                     [&](GroupId group, Count edges) {
                                       const Count before = out[group];
                                       out[group] = before + edges;
                                       linked.add_if(before == 0, group);
                                     });
  }
  for (const NodeId node : nodes.first(graph.directed ? nodes.size() : 0)) {
    walk<Count>(graph.in, node, 0, group_of, is_lifted, [&](GroupId group, Count edges) {
      const Count before = in[group];
      in[group] = before + edges;
      linked.add_if((before | out[group]) == 0, group);
    });
  }
  --out[move.from];
  for (std::size_t payload = 0; payload < move.payloads.size(); ++payload) {
    Share<double>& share = move.payloads[payload];
    const Graph& amounts = network.payloads[payload];
    for (const NodeId node : nodes) {
      share.inside += walk<double>(amounts.out, node, graph.directed ? 0 : node, group_of, is_lifted,
                                   [&](GroupId group, double amount) { share.out[group] += amount; });
      if (graph.directed)
        walk<double>(amounts.in, node, 0, group_of, is_lifted,
                     [&](GroupId group, double amount) { share.in[group] += amount; });
    }
  }
}

}  // namespace

void Move::pick_up(const Network& network, const Partition& groups, std::span<const NodeId> lifted,
                   std::span<std::uint8_t> flags) {
  if (lifted.size() == 1)
    return gather(*this, network, groups, lifted, [node = lifted[0]](NodeId other) { return other == node; });
  for (const NodeId node : lifted) flags[node] = 1;
  gather(*this, network, groups, lifted,
         [is_lifted = flags.data()](NodeId other) { return is_lifted[other] != 0; });
  for (const NodeId node : lifted) flags[node] = 0;
}

void Move::restart(GroupId group) {
  linked.add_if(true, from);
  const auto clear = [&](auto& share) {
    for (const GroupId other : linked) share.out[other] = share.in[other] = 0;
    share.inside = 0;
  };
  clear(edges);
  for (Share<double>& share : payloads) clear(share);
  linked.clear();
  ++serial;
  from = group;
  size = out_degree = in_degree = 0;
}

Blocks::Blocks(GroupId capacity, bool is_directed)
    : directed(is_directed),
      sizes(capacity, 0),
      out_degrees(capacity, 0),
      in_degrees(capacity, 0),
      types(capacity, 0),
      parents(capacity, 0),
      edges(capacity, is_directed) {}

Blocks::Blocks(const Network& network, const Partition& groups, GroupId capacity)
    : Blocks(capacity, network.directed()) {
  for (NodeId node = 0; node < network.node_count(); ++node) {
    const GroupId group = groups[node];
    if (sizes[group]++ == 0) ++count, ++type_counts[network.type(node)];
    out_degrees[group] += network.out_degrees[node];
    in_degrees[group] += network.in_degrees[node];
    types[group] = network.type(node);
  }
  edges.add(network.graph, groups);
  for (const Graph& payload : network.payloads)
    payloads.emplace_back(capacity, directed).add(payload, groups);
}

Blocks Blocks::coarser() const {
  Blocks above(group_count(parents), directed);
  for (GroupId row = 0; row < capacity(); ++row) {
    if (sizes[row] == 0) continue;
    if (above.sizes[parents[row]]++ == 0) ++above.count, ++above.type_counts[0];
    for (GroupId column = directed ? 0 : row; column < capacity(); ++column) {
      if (edges(row, column) != 0) above.edges.add(parents[row], parents[column], edges(row, column));
    }
  }
  return above;
}

void Blocks::apply(const Move& move, GroupId to, Count arriving) {
  const auto place = [&](GroupId home, Count sign) {
    move.for_each_pair(home, directed, [&](GroupId row, GroupId column) {
      edges.add(row, column, sign * move.edges.brings(home, row, column, directed));
      for (std::size_t payload = 0; payload < payloads.size(); ++payload)
        payloads[payload].add(row, column, sign * move.payloads[payload].brings(home, row, column, directed));
    });
    out_degrees[home] += sign * move.out_degree;
    in_degrees[home] += sign * move.in_degree;
  };
  place(move.from, -1);
  place(to, 1);
  type_counts[types[move.from]] = count_without(move, types[move.from]);
  count = count_without(move);
  sizes[move.from] -= move.size;
  if (sizes[to] == 0) ++count, ++type_counts[types[to]];
  sizes[to] += arriving;
}

}  // namespace mesoscope::blockmodel
