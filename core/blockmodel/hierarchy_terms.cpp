// The terms of the nested model: Peixoto, doi:10.1103/PhysRevX.4.011047 and doi:10.1103/PhysRevE.95.012317.
#include <algorithm>

#include "base/math.hpp"
#include "blockmodel/terms.hpp"

namespace mesoscope::blockmodel {
namespace {

/// Prices the log number of multigraphs that have given blocks.
class Multigraphs {
 public:
  explicit Multigraphs(GroupId capacity) : occupied_(capacity) {}

  /// Its rise when the move's edges and `arriving` nodes are put into a group.
  double cost(const Blocks& blocks, const Move& move, GroupId to, Count arriving) {
    const bool directed = blocks.directed;
    const std::int64_t before = blocks.size_without(move, to);
    const std::int64_t after = before + arriving;
    // First the nodes arrive, which spreads each pair's edges over more pairs of nodes; then the edges do.
    const bool spreads = arriving > 0 && before > 0;
    double cost = 0;
    const auto add_pair = [&](GroupId row, GroupId column, std::int64_t old_slots, std::int64_t slots) {
      const Count edges = blocks.edges_without(move, row, column);
      if (spreads && edges > 0) cost += spreading(old_slots, slots, edges);
      if (slots > 0) cost += filling(slots, edges, move.edges.brings(to, row, column, directed));
    };
    add_pair(to, to, pair_count(before, directed), pair_count(after, directed));
    if (to != move.from) {
      const Count size = blocks.size_without(move, move.from);
      add_pair(to, move.from, before * size, after * size);
      if (directed) add_pair(move.from, to, before * size, after * size);
    }
    cost += along(blocks, move, to, arriving, blocks.edges.row(to), 1, move.edges.out.data());
    if (directed)
      cost += along(blocks, move, to, arriving, blocks.edges.row(0) + to, blocks.capacity(),
                    move.edges.in.data());
    return cost;
  }

 private:
  double spreading(std::int64_t old_slots, std::int64_t slots, Count edges) const {
    return log_factorial_.rise(slots - 1, edges) - log_factorial_.rise(old_slots - 1, edges);
  }
  double filling(std::int64_t slots, Count edges, Count brought) const {
    return log_factorial_.rise(slots + edges - 1, brought) - log_factorial_.rise(edges, brought);
  }

  /// The pairs with all other groups, along the row or down the column.
  double along(const Blocks& blocks, const Move& move, GroupId to, Count arriving, const Count* line,
               std::size_t stride, const Count* brought) {
    const Count* sizes = blocks.sizes.data();
    const GroupId from = move.from;
    const Count lifted = to == from ? -1 : 0;
    const std::int64_t before = blocks.size_without(move, to);
    const std::int64_t after = before + arriving;
    double cost = 0;
    for (const GroupId other : move.linked) {
      if (other != to)
        cost +=
            filling(after * sizes[other], line[other * stride] - (lifted & brought[other]), brought[other]);
    }
    if (arriving == 0 || before == 0) return cost;
    occupied_.clear();
    {
      GroupList::Filler occupied(occupied_);
      for (GroupId other = 0, end = blocks.capacity(); other < end; ++other)
        occupied.add_if(line[other * stride] > 0, other);
    }
    for (const GroupId other : occupied_) {
      if (other != to && other != from)
        cost += spreading(before * sizes[other], after * sizes[other],
                          line[other * stride] - (lifted & brought[other]));
    }
    return cost;
  }

  GroupList occupied_;
  LogFactorial log_factorial_;
};

class MultigraphsTerm final : public Term {
 public:
  explicit MultigraphsTerm(const Blocks& blocks) : blocks_(blocks), multigraphs_(blocks.capacity()) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    for (std::size_t at = 0; at < targets.size(); ++at)
      costs[at] += multigraphs_.cost(blocks_, move, targets[at], move.size);
  }

 private:
  const Blocks& blocks_;
  Multigraphs multigraphs_;
};

class EdgeCountsTerm final : public Term {
 public:
  EdgeCountsTerm(const Blocks& blocks, Count edges, std::span<const Partition> above, Upper part)
      : bottom_(blocks),
        edges_(part == Upper::groups ? 0 : edges),
        part_(part),
        multigraphs_(blocks.capacity()) {
    for (std::size_t level = 0; level < above.size(); ++level) {
      Blocks coarser = (level == 0 ? blocks : levels_.back().blocks).coarser();
      if (level + 1 < above.size())
        std::copy_n(above[level + 1].begin(), coarser.capacity(), coarser.parents.begin());
      Move move(coarser.capacity(), 0);
      levels_.push_back({std::move(coarser), std::move(move)});
    }
  }

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    const auto is_new = [&](GroupId to) { return bottom_.size_without(move, to) == 0; };
    if (levels_.empty() && std::ranges::none_of(targets, is_new)) return;
    arrivals_.resize(targets.size());
    for (std::size_t at = 0; at < targets.size(); ++at) arrivals_[at] = {targets[at], is_new(targets[at])};
    const Blocks* below = &bottom_;
    const Move* lifted = &move;
    for (Level& level : levels_) {
      for (Arrival& arrival : arrivals_) arrival.group = below->parents[arrival.group];
      // From where all targets have one ancestor, the levels cannot tell them apart.
      if (std::ranges::count(arrivals_, arrivals_[0]) == std::ssize(arrivals_)) return;
      lift(*below, *lifted, level.move);
      for (std::size_t at = 0; at < targets.size(); ++at) {
        Arrival& arrival = arrivals_[at];
        const Arrival& first = *std::ranges::find(arrivals_, arrival);
        arrival.cost =
            &first != &arrival ? first.cost : level_cost(level, arrival, below->count_without(*lifted));
        costs[at] += arrival.cost;
      }
      for (Arrival& arrival : arrivals_)
        arrival.is_new = level.blocks.size_without(level.move, arrival.group) == 0;
      below = &level.blocks;
      lifted = &level.move;
    }
    for (std::size_t at = 0; at < targets.size(); ++at) {
      if (!arrivals_[at].is_new) continue;
      const GroupId groups = below->count_without(*lifted);
      costs[at] += log_factorial_.multiset(pair_count(groups + 1, below->directed), edges_) -
                   log_factorial_.multiset(pair_count(groups, below->directed), edges_);
    }
  }

  void apply(const Move& move, GroupId to) override { apply_from(0, bottom_, move, to); }

 private:
  struct Level {
    Blocks blocks;
    Move move;  ///< The move of the level below as this level sees it.
  };
  /// Where a target's edges land in a level, and whether they come with a group that is new to the level
  /// below.
  struct Arrival {
    GroupId group;
    bool is_new;
    double cost = 0;
    bool operator==(const Arrival& other) const { return group == other.group && is_new == other.is_new; }
  };

  static void lift(const Blocks& below, const Move& move, Move& lifted) {
    lifted.restart(below.parents[move.from]);
    lifted.size = below.count - below.count_without(move);
    lifted.edges.inside = move.edges.inside;
    for (const GroupId other : move.linked)
      lifted.add_edges(below.parents[other], move.edges.out[other], move.edges.in[other]);
    lifted.add_edges(lifted.from, move.edges.out[move.from], move.edges.in[move.from]);
  }

  /// `nodes` counts the groups of the level below, without the move.
  double level_cost(const Level& level, Arrival arrival, Count nodes) {
    double cost = part_ == Upper::groups
                      ? 0
                      : multigraphs_.cost(level.blocks, level.move, arrival.group, arrival.is_new ? 1 : 0);
    if (!arrival.is_new || part_ == Upper::edges) return cost;
    const Count size = level.blocks.size_without(level.move, arrival.group);
    const GroupId groups = level.blocks.count_without(level.move);
    if (nodes > 0) cost -= sizes_length(nodes, groups);
    return cost + sizes_length(nodes + 1, size == 0 ? groups + 1 : groups) - log_factorial_.rise(size, 1);
  }

  void apply_from(std::size_t index, const Blocks& below, const Move& move, GroupId to) {
    if (index == levels_.size()) return;
    const bool arrives = below.size_without(move, to) == 0;
    const GroupId parent = below.parents[to];
    if (parent == below.parents[move.from] && !arrives && below.size_without(move, move.from) > 0) return;
    Level& level = levels_[index];
    lift(below, move, level.move);
    apply_from(index + 1, level.blocks, level.move, parent);
    level.blocks.apply(level.move, parent, arrives ? 1 : 0);
  }

  const Blocks& bottom_;
  Count edges_;
  Upper part_;
  Multigraphs multigraphs_;
  std::vector<Level> levels_;
  std::vector<Arrival> arrivals_;
  LogFactorial log_factorial_;
};

}  // namespace

std::unique_ptr<Term> edge_counts_term(const Blocks& blocks, Count edges, std::span<const Partition> above,
                                       Upper part) {
  return std::make_unique<EdgeCountsTerm>(blocks, edges, above, part);
}

std::unique_ptr<Term> multigraphs_term(const Blocks& blocks) {
  return std::make_unique<MultigraphsTerm>(blocks);
}

}  // namespace mesoscope::blockmodel
