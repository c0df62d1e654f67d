// The term that prices the weights of the edges.
#include "blockmodel/terms.hpp"

namespace mesoscope::blockmodel {
namespace {

WeightSums plus(WeightSums pair, WeightSums more, Count times = 1) {
  return {pair.edges + times * more.edges, pair.sum + times * more.sum, pair.squares + times * more.squares};
}

class WeightsTerm final : public Term {
 public:
  // A kind that needs no squares reads the sums in their place.
  WeightsTerm(const Blocks& blocks, const Weights& weights)
      : blocks_(blocks), weights_(weights), squares_(weights.has_squares() ? 1 : 0) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      costs[at] += pair_cost(move, to, to, to);
      if (to != move.from) costs[at] += pair_cost(move, to, to, move.from);
      if (to != move.from && blocks_.directed) costs[at] += pair_cost(move, to, move.from, to);
    }
    add_lines(move, false, targets, costs);
    if (blocks_.directed) add_lines(move, true, targets, costs);
  }

 private:
  double pair_cost(const Move& move, GroupId to, GroupId row, GroupId column) const {
    const auto brought = [&](const auto& share) { return share.brings(to, row, column, blocks_.directed); };
    const WeightSums more = {brought(move.edges), brought(move.payloads[0]),
                             brought(move.payloads[squares_])};
    if (more.edges == 0) return 0;
    const WeightSums without = {blocks_.edges_without(move, row, column),
                                blocks_.payload_without(move, 0, row, column),
                                blocks_.payload_without(move, squares_, row, column)};
    return weights_.cost(plus(without, more)) - weights_.cost(without);
  }

  /// The pairs of each target with the linked groups, along its row or down its column.
  void add_lines(const Move& move, bool incoming, std::span<const GroupId> targets, std::span<double> costs) {
    links_.clear();
    for (const GroupId other : move.linked) {
      const auto brought = [&](const auto& share) { return incoming ? share.in[other] : share.out[other]; };
      const WeightSums sums = {brought(move.edges), brought(move.payloads[0]),
                               brought(move.payloads[squares_])};
      if (sums.edges > 0) links_.push_back({other, sums, weights_.cost(sums)});
    }
    const std::size_t stride = incoming ? blocks_.capacity() : 1;
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      const auto line = [&](const auto& table) { return incoming ? table.row(0) + to : table.row(to); };
      const Count* edges = line(blocks_.edges);
      const double* sums = line(blocks_.payloads[0]);
      const double* squares = line(blocks_.payloads[squares_]);
      const Count sign = to == move.from ? -1 : 1;
      double cost = 0;
      for (const Link& link : links_) {
        const std::size_t cell = link.group * stride;
        if (link.group == to) continue;
        if (edges[cell] == 0) {
          cost += link.alone;
          continue;
        }
        const WeightSums now = {edges[cell], sums[cell], squares[cell]};
        cost += sign * (weights_.cost(plus(now, link.brought, sign)) - weights_.cost(now));
      }
      costs[at] += cost;
    }
  }

  struct Link {
    GroupId group;
    WeightSums brought;
    double alone;  ///< Their cost in a pair with no other edges, which among many groups is the usual case.
  };
  const Blocks& blocks_;
  const Weights& weights_;
  std::size_t squares_;  ///< The payload that holds them.
  std::vector<Link> links_;
};

}  // namespace

std::unique_ptr<Term> weights_term(const Blocks& blocks, const Weights& weights) {
  return std::make_unique<WeightsTerm>(blocks, weights);
}

}  // namespace mesoscope::blockmodel
