#include "blockmodel/terms.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "base/math.hpp"

namespace mesoscope::blockmodel {
namespace {

class PairsTerm final : public Term {
 public:
  explicit PairsTerm(const Blocks& blocks) : blocks_(blocks) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    Count most = 0;
    for (const GroupId to : targets) most = std::max(most, blocks_.ends(to));
    log_factorial_.with_rise(std::int64_t{most} + move.out_degree + move.in_degree, [&](auto rise) {
      for (std::size_t at = 0; at < targets.size(); ++at)
        costs[at] -=
            blocks_.directed ? directed_gain(move, targets[at], rise) : gain(move, targets[at], rise);
    });
  }

 private:
  // These are sums over `Move::for_each_pair`, arranged so that the search's innermost loop has no special
  // cases.

  double gain(const Move& move, GroupId to, auto rise) const {
    const Count* row = blocks_.edges.row(to);
    const Count* out = move.edges.out.data();
    const Count inside = out[to] + move.edges.inside;
    double sum = inside * std::numbers::ln2 + along(move, to, row, 1, out, rise);
    if (to == move.from) return sum + rise(row[to] - inside, inside);
    return sum + rise(row[to] + out[to], move.edges.inside) + rise(row[move.from] - out[to], out[move.from]);
  }

  double directed_gain(const Move& move, GroupId to, auto rise) const {
    const PairTable<Count>& edges = blocks_.edges;
    const Count* out = move.edges.out.data();
    const Count* in = move.edges.in.data();
    const Count inside = out[to] + in[to] + move.edges.inside;
    const double sum = along(move, to, edges.row(to), 1, out, rise) +
                       along(move, to, edges.row(0) + to, blocks_.capacity(), in, rise);
    const Count own = edges(to, to);
    if (to == move.from) return sum + rise(own - inside, inside);
    return sum + rise(own, inside) - rise(own, out[to]) - rise(own, in[to]) +
           rise(edges(to, move.from) - in[to], out[move.from]) +
           rise(edges(move.from, to) - out[to], in[move.from]);
  }

  /// Over the linked groups, along a row or down a column.
  [[gnu::always_inline]] static double along(const Move& move, GroupId to, const Count* line,
                                             std::size_t stride, const Count* brought, auto rise) {
    const Count lifted = to == move.from ? -1 : 0;
    double sum = 0;
    for (const GroupId other : move.linked)
      sum += rise(line[other * stride] - (brought[other] & lifted), brought[other]);
    return sum;
  }

  const Blocks& blocks_;
  LogFactorial log_factorial_;
};

class EndsTerm final : public Term {
 public:
  EndsTerm(const Blocks& blocks, bool degree_corrected) : blocks_(blocks), corrected_(degree_corrected) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      const Count size = blocks_.size_without(move, to);
      const auto cost = [&](Count sum, Count brought) {
        if (to == move.from) sum -= brought;
        if (corrected_) return log_factorial_.rise(sum, brought);
        return (sum + brought) * log(size + move.size) - sum * log(size);
      };
      costs[at] += cost(blocks_.out_degrees[to], move.out_degree);
      if (blocks_.directed) costs[at] += cost(blocks_.in_degrees[to], move.in_degree);
    }
  }

 private:
  static double log(Count size) { return size == 0 ? 0 : math::log(size); }

  const Blocks& blocks_;
  bool corrected_;
  LogFactorial log_factorial_;
};

class PartitionTerm final : public Term {
 public:
  explicit PartitionTerm(const Blocks& blocks) : blocks_(blocks) {
    for (GroupId group = 0; group < blocks.capacity(); ++group)
      nodes_[blocks.types[group]] += blocks.sizes[group];
  }

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const Count size = blocks_.size_without(move, targets[at]);
      costs[at] -= log_factorial_.rise(size, move.size);
      if (size > 0) continue;
      const Count gaps = nodes_[blocks_.types[move.from]] - 1;
      const Count others = blocks_.count_without(move, blocks_.types[move.from]);
      costs[at] += log_factorial_.choose(gaps, others) - log_factorial_.choose(gaps, others - 1);
    }
  }

 private:
  const Blocks& blocks_;
  std::array<Count, most_types> nodes_{};  ///< Of each type.
  LogFactorial log_factorial_;
};

class DegreesTerm final : public Term {
 public:
  DegreesTerm(const Blocks& blocks, const Network& network, const Partition& groups, bool incoming)
      : blocks_(blocks),
        classes_(incoming ? network.in_classes : network.out_classes),
        sums_(incoming ? blocks.in_degrees : blocks.out_degrees),
        degree_(incoming ? &Move::in_degree : &Move::out_degree),
        moving_(group_count(classes_), 0),
        histograms_(moving_.size() * blocks.capacity(), 0),
        partitions_(blocks.capacity()) {
    for (std::size_t node = 0; node < groups.size(); ++node) ++histogram(classes_[node])[groups[node]];
    for (GroupId group = 0; group < blocks.capacity(); ++group)
      partitions_[group] = log_partitions_(sums_[group], blocks.sizes[group]);
  }

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      const Count sign = to == move.from ? -1 : 1;
      costs[at] += sign * (changed_partitions(move, to, sign) - partitions_[to]);
    }
    const auto add_rises = [&](const Count* present, Count nodes, double sign) {
      log_factorial_.with_rise(std::ssize(classes_), [&, from = move.from](auto rise) {
        for (std::size_t at = 0; at < targets.size(); ++at)
          costs[at] += sign * rise(present[targets[at]] - (targets[at] == from ? nodes : 0), nodes);
      });
    };
    const auto add_class = [&](GroupId degree_class, Count nodes) {
      add_rises(histogram(degree_class), nodes, -1);
    };
    add_rises(blocks_.sizes.data(), move.size, 1);
    if (move.size == 1) return add_class(classes_[move.nodes[0]], 1);
    for (const NodeId node : move.nodes) {
      if (moving_[classes_[node]]++ == 0) moving_classes_.push_back(classes_[node]);
    }
    for (const GroupId degree_class : moving_classes_)
      add_class(degree_class, std::exchange(moving_[degree_class], 0));
    moving_classes_.clear();
  }

  void apply(const Move& move, GroupId to) override {
    partitions_[move.from] = changed_partitions(move, move.from, -1);
    partitions_[to] = changed_partitions(move, to, 1);
    for (const NodeId node : move.nodes) {
      --histogram(classes_[node])[move.from];
      ++histogram(classes_[node])[to];
    }
  }

 private:
  Count* histogram(GroupId degree_class) { return &histograms_[degree_class * partitions_.size()]; }
  double changed_partitions(const Move& move, GroupId group, Count sign) const {
    return log_partitions_(sums_[group] + sign * move.*degree_, blocks_.sizes[group] + sign * move.size);
  }

  const Blocks& blocks_;
  const Partition& classes_;
  const std::vector<Count>& sums_;
  Count Move::* degree_;
  std::vector<Count> moving_;  ///< The nodes of each class in the move being priced.
  std::vector<GroupId> moving_classes_;
  std::vector<Count> histograms_;
  std::vector<double> partitions_;  ///< ln q of each group.
  LogFactorial log_factorial_;
  QuickLogPartitions log_partitions_;
};

class PlantedTerm final : public Term {
 public:
  PlantedTerm(const Blocks& blocks, Count edges, Mixing mixing)
      : blocks_(blocks), edges_(edges), mixing_(mixing) {
    for (GroupId group = 0; group < blocks.capacity(); ++group) inside_ += blocks.edges(group, group);
  }

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    const Count others = inside_ - brought(move, move.from);
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      const GroupId groups = blocks_.count_without(move) + (blocks_.size_without(move, to) == 0 ? 1 : 0);
      const Count inside = others + brought(move, to);
      costs[at] += totals_length(groups, inside);
      if (!blocks_.directed) costs[at] -= brought(move, to) * std::numbers::ln2;
      if (mixing_ == Mixing::planted)
        costs[at] -= log_factorial_.rise(blocks_.edges_without(move, to, to), brought(move, to));
    }
  }

  void apply(const Move& move, GroupId to) override {
    inside_ += brought(move, to) - brought(move, move.from);
  }

 private:
  Count brought(const Move& move, GroupId to) const {
    return move.edges.brings(to, to, to, blocks_.directed);
  }

  /// The totals drift slowly, so the same few are asked for again and again.
  double totals_length(GroupId groups, Count inside) {
    Totals& known = recent_[inside % recent_.size()];
    if (known.groups != groups || known.inside != inside)
      known = {groups, inside,
               planted_totals_length(groups, inside, edges_ - inside, blocks_.directed, mixing_)};
    return known.length;
  }

  struct Totals {
    GroupId groups = 0;
    Count inside = 0;
    double length = 0;
  };
  std::array<Totals, 128> recent_;
  const Blocks& blocks_;
  Count edges_;
  Mixing mixing_;
  Count inside_ = 0;
  LogFactorial log_factorial_;
};

}  // namespace

std::unique_ptr<Term> pairs_term(const Blocks& blocks) { return std::make_unique<PairsTerm>(blocks); }

std::unique_ptr<Term> ends_term(const Blocks& blocks, bool degree_corrected) {
  return std::make_unique<EndsTerm>(blocks, degree_corrected);
}

std::unique_ptr<Term> partition_term(const Blocks& blocks) { return std::make_unique<PartitionTerm>(blocks); }

void add_node_terms(Terms& terms, const Blocks& blocks, const Network& network, const Partition& groups,
                    bool degree_corrected) {
  terms.push_back(ends_term(blocks, degree_corrected));
  if (!degree_corrected) return;
  terms.push_back(std::make_unique<DegreesTerm>(blocks, network, groups, false));
  if (network.directed()) terms.push_back(std::make_unique<DegreesTerm>(blocks, network, groups, true));
}

std::unique_ptr<Term> planted_term(const Blocks& blocks, Count edges, Mixing mixing) {
  return std::make_unique<PlantedTerm>(blocks, edges, mixing);
}

}  // namespace mesoscope::blockmodel
