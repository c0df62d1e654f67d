#include "blockmodel/blocks.hpp"

namespace mesoscope::blockmodel {

void Move::restart(GroupId group) {
  linked.add_if(true, from);
  const auto clear = [&](auto& share) {
    for (const GroupId other : linked) share.out[other] = share.in[other] = 0;
    share.inside = 0;
  };
  clear(edges);
  for (Share<double>& share : payloads) clear(share);
  linked.clear();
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
    if (sizes[group]++ == 0) ++count;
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
    if (above.sizes[parents[row]]++ == 0) ++above.count;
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
  count = count_without(move);
  sizes[move.from] -= move.size;
  if (sizes[to] == 0) ++count;
  sizes[to] += arriving;
}

}  // namespace mesoscope::blockmodel
