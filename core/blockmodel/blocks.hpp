#pragma once

#include <array>
#include <span>
#include <vector>

#include "blockmodel/network.hpp"

/// The counts that all terms of a model share, and the moves that change them.
namespace mesoscope::blockmodel {

/// Distinct groups. Whether a group is new to such a list is a toss-up, and so is not left to a branch.
class GroupList {
 public:
  explicit GroupList(std::size_t capacity) : groups_(capacity + 1) {}

  /// Adds to a list while it lives. A hot loop can then hold the list's end in a register.
  class Filler {
   public:
    explicit Filler(GroupList& list) : list_(list), end_(&list.groups_[list.size_]) {}
    Filler(const Filler&) = delete;
    ~Filler() { list_.size_ = end_ - list_.groups_.data(); }
    void add_if(bool wanted, GroupId group) {
      *end_ = group;
      end_ += wanted ? 1 : 0;
    }

   private:
    GroupList& list_;
    GroupId* end_;
  };

  void add_if(bool wanted, GroupId group) { Filler(*this).add_if(wanted, group); }
  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  GroupId operator[](std::size_t at) const { return groups_[at]; }
  const GroupId* begin() const { return groups_.data(); }
  const GroupId* end() const { return begin() + size(); }

 private:
  std::vector<GroupId> groups_;
  std::size_t size_ = 0;
};

/// How much of something a set of nodes has on its edges.
template <class Amount>
struct Share {
  std::vector<Amount> out;  ///< To the other nodes of each group. All of it, if undirected.
  std::vector<Amount> in;   ///< From them. Zero if undirected.
  Amount inside = 0;        ///< Within the set.

  explicit Share(GroupId capacity) : out(capacity, 0), in(capacity, 0) {}

  /// What the set adds to a pair of groups while it is in the group `home`.
  Amount brings(GroupId home, GroupId row, GroupId column, bool directed) const {
    if (row == home) return column == home ? out[home] + in[home] + inside : out[column];
    return column != home ? 0 : directed ? in[row] : out[row];
  }
};

/// Nodes of one group, picked up to be put down in another: a node, a cluster or, in a merge, the whole
/// group.
struct Move {
  GroupId from = 0;
  std::span<const NodeId> nodes;
  Count size = 0, out_degree = 0, in_degree = 0;
  GroupList linked;  ///< The groups other than `from` that the nodes have edges with.
  Share<Count> edges;
  std::vector<Share<double>> payloads;
  std::uint64_t serial = 0;  ///< Changes whenever other nodes are picked up.

  Move(GroupId capacity, std::size_t payload_count)
      : linked(capacity), edges(capacity), payloads(payload_count, Share<double>(capacity)) {}

  /// Empties it, in time proportional to `linked`.
  void restart(GroupId group);
  /// The nodes must share a group, and the span must outlive the move. Several nodes need `flags`, a 0 for
  /// each node of the network, which are left as they were.
  void pick_up(const Network& network, const Partition& groups, std::span<const NodeId> lifted,
               std::span<std::uint8_t> flags);
  void add_edges(GroupId group, Count out, Count in) {
    linked.add_if((edges.out[group] | edges.in[group] | static_cast<Count>(group == from)) == 0, group);
    edges.out[group] += out;
    edges.in[group] += in;
  }

  /// The edges with the other nodes of a group, whichever way they point.
  Count ends_to(GroupId group) const { return edges.out[group] + edges.in[group]; }

  /// Calls `visit(row, column)` once for each pair of groups that the nodes may add to when in `to`.
  void for_each_pair(GroupId to, bool directed, auto&& visit) const {
    const auto both_ways = [&](GroupId other) {
      if (other == to) return;
      if (edges.out[other] != 0) visit(to, other);
      if (directed && edges.in[other] != 0) visit(other, to);
    };
    for (const GroupId other : linked) both_ways(other);
    both_ways(from);
    visit(to, to);
  }
};

/// An amount for each pair of groups. If undirected it is symmetric, and an edge inside a group counts once.
template <class Amount>
class PairTable {
 public:
  PairTable(GroupId capacity, bool directed)
      : capacity_(capacity), directed_(directed), cells_(capacity_ * capacity_, 0) {}

  Amount operator()(GroupId row, GroupId column) const { return cells_[row * capacity_ + column]; }
  const Amount* row(GroupId group) const { return &cells_[group * capacity_]; }
  void add(GroupId row, GroupId column, Amount amount) {
    const Amount sum = cells_[row * capacity_ + column] += amount;
    if (!directed_) cells_[column * capacity_ + row] = sum;
  }
  /// Adds every edge of a graph to the pair of its ends' groups.
  void add(const Graph& graph, const Partition& groups) {
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      Amount* cells = &cells_[groups[node] * capacity_];
      graph.out.for_each(node, [&](NodeId other, double amount) {
        const bool counted = directed_ || node <= other || groups[node] != groups[other];
        cells[groups[other]] += counted ? static_cast<Amount>(amount) : 0;
      });
    }
  }

 private:
  std::size_t capacity_;
  bool directed_;
  std::vector<Amount> cells_;
};

/// Groups are numbered below a fixed capacity, and any of them may be empty.
struct Blocks {
  bool directed;
  GroupId count = 0;                              ///< Of the groups that are not empty.
  std::array<GroupId, most_types> type_counts{};  ///< The same for each type.
  std::vector<Count> sizes, out_degrees, in_degrees;
  std::vector<std::uint8_t> types;
  std::vector<GroupId> parents;  ///< In the level above; all 0 if there is none.
  PairTable<Count> edges;
  std::vector<PairTable<double>> payloads;

  /// With no nodes yet.
  Blocks(GroupId capacity, bool is_directed);
  Blocks(const Network& network, const Partition& groups, GroupId capacity);
  /// The blocks of the level above, whose nodes are these groups.
  [[nodiscard]] Blocks coarser() const;

  GroupId capacity() const { return static_cast<GroupId>(sizes.size()); }
  /// Ends of edges in a group, whichever way they point.
  Count ends(GroupId group) const { return out_degrees[group] + (directed ? in_degrees[group] : 0); }

  // Terms price a move from the counts as they are while its nodes are in no group at all.

  Count size_without(const Move& move, GroupId group) const {
    return sizes[group] - (group == move.from ? move.size : 0);
  }
  GroupId count_without(const Move& move) const { return count - (sizes[move.from] == move.size ? 1 : 0); }
  GroupId count_without(const Move& move, std::uint8_t type) const {
    return type_counts[type] - (types[move.from] == type ? count - count_without(move) : 0);
  }
  Count edges_without(const Move& move, GroupId row, GroupId column) const {
    return edges(row, column) - move.edges.brings(move.from, row, column, directed);
  }
  double payload_without(const Move& move, std::size_t payload, GroupId row, GroupId column) const {
    return payloads[payload](row, column) - move.payloads[payload].brings(move.from, row, column, directed);
  }

  /// Carries a move out. In an upper level, the number of nodes `arriving` may differ from that leaving.
  void apply(const Move& move, GroupId to, Count arriving);
};

}  // namespace mesoscope::blockmodel
