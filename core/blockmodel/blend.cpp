#include "blockmodel/blend.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace mesoscope::blockmodel {
namespace {

class Blender {
 public:
  Blender(const OverlapModel& model, const Partition& groups)
      : model_(model), count_(group_count(groups)), rates_(count_, count_), shares_(model.ends().size()) {
    const Blocks blocks(model.network(), groups, count_);
    const Partition suitor = suitors(blocks);
    std::vector<double> votes(count_, 0);
    std::vector<Memberships::Share> offers;
    for (NodeId node = 0; node < shares_.size(); ++node) {
      offers.clear();
      for (const NodeId end : model.ends()[node]) {
        for (const GroupId group : {groups[end], suitor[groups[model.far_end(end)]]}) {
          if (blocks.types[group] == blocks.types[groups[end]] && votes[group]++ == 0)
            offers.push_back({group, 0});
        }
      }
      for (auto& [group, amount] : offers) amount = std::exchange(votes[group], 0);
      for (const auto& [group, amount] : offers) shares_[node].admit(group, amount);
    }
    model.network().graph.for_each_edge([&](NodeId tail, NodeId head, double) {
      edges_.push_back({tail, head, model.owner(tail), model.owner(head)});
    });
    for (GroupId row = 0; row < count_; ++row) {
      for (GroupId column = 0; column < count_; ++column)
        rates_(row, column) = blocks.edges(row, column) * (row == column && !blocks.directed ? 2 : 1);
    }
    scale_rates();
  }

  [[gnu::noinline]] void step() {
    Matrix edges(count_, count_);
    for_each_edge([&](const Edge& edge, const Chances& chances, double total) {
      Shares &sources = shares_[edge.source], &targets = shares_[edge.target];
      const double scale = 1 / total;
      for (std::size_t one = 0; one < sources.size; ++one) {
        for (std::size_t other = 0; other < targets.size; ++other) {
          const double chance = chances[one][other] * scale;
          sources.gained[one] += static_cast<float>(chance);
          targets.gained[other] += static_cast<float>(chance);
          edges(sources.groups[one], targets.groups[other]) += chance;
        }
      }
    });
    for (Shares& shares : shares_) {
      const Shares old = std::exchange(shares, {});
      for (std::size_t at = 0; at < old.size; ++at) shares.admit(old.groups[at], old.gained[at]);
      while (shares.size > 1 && shares.amounts[shares.size - 1] < 1.5F) --shares.size;
    }
    const bool directed = model_.network().directed();
    for (GroupId row = 0; row < count_; ++row) {
      for (GroupId column = 0; column < count_; ++column)
        rates_(row, column) = edges(row, column) + (directed ? 0 : edges(column, row));
    }
    scale_rates();
  }

  /// Each edge with its likeliest two groups.
  Partition groups() const {
    Partition groups(model_.network().node_count());
    for_each_edge([&](const Edge& edge, const Chances& chances, double) {
      const auto row =
          std::ranges::max_element(chances, {}, [](const auto& line) { return std::ranges::max(line); });
      groups[edge.tail] = shares_[edge.source].groups[row - chances.begin()];
      groups[edge.head] = shares_[edge.target].groups[std::ranges::max_element(*row) - row->begin()];
    });
    compact(std::span(&groups, 1));
    return groups;
  }

 private:
  static constexpr std::size_t most_groups = 4;
  /// A node's largest memberships, in falling order. An edge reaches them in one line of the cache.
  struct alignas(64) Shares {
    std::array<GroupId, most_groups> groups{};
    std::array<float, most_groups> amounts{}, gained{};
    std::size_t size = 0;

    void admit(GroupId group, double amount) {
      std::size_t at = size;
      size = std::min(size + 1, most_groups);
      for (; at > 0 && amounts[at - 1] < amount; --at) {
        if (at < size) std::tie(groups[at], amounts[at]) = std::pair(groups[at - 1], amounts[at - 1]);
      }
      if (at < size) std::tie(groups[at], amounts[at]) = std::pair(group, static_cast<float>(amount));
    }
  };
  struct Edge {
    NodeId tail, head;      ///< Its ends.
    NodeId source, target;  ///< Their nodes.
  };
  using Chances = std::array<std::array<double, most_groups>, most_groups>;

  /// From edges between groups to edges for each pair of their ends.
  void scale_rates() {
    std::vector<double> ends(count_, 1);
    for (std::size_t cell = 0; cell < rates_.values.size(); ++cell) {
      ends[cell / count_] += rates_.values[cell];
      ends[cell % count_] += rates_.values[cell];
    }
    for (std::size_t cell = 0; cell < rates_.values.size(); ++cell)
      rates_.values[cell] = (rates_.values[cell] + 0.1) / ends[cell / count_] / ends[cell % count_];
  }

  void for_each_edge(const auto& visit) const {
    for (std::size_t at = 0; at < edges_.size(); ++at) {
      if (at + 8 < edges_.size()) __builtin_prefetch(&shares_[edges_[at + 8].target]);
      const Shares &sources = shares_[edges_[at].source], &targets = shares_[edges_[at].target];
      Chances chances{};
      double total = 0;
      for (std::size_t one = 0; one < sources.size; ++one) {
        for (std::size_t other = 0; other < targets.size; ++other)
          total += chances[one][other] = rates_(sources.groups[one], targets.groups[other]) *
                                         sources.amounts[one] * targets.amounts[other];
      }
      visit(edges_[at], chances, total);
    }
  }

  const OverlapModel& model_;
  GroupId count_;
  Matrix rates_;
  std::vector<Shares> shares_;
  std::vector<Edge> edges_;
};

}  // namespace

Partition suitors(const Blocks& blocks) {
  Partition best(blocks.capacity(), 0);
  std::vector<double> shares(blocks.capacity(), 0);
  for (GroupId row = 0; row < blocks.capacity(); ++row) {
    for (GroupId column = 0; column < blocks.capacity() && blocks.sizes[row] > 0; ++column) {
      const Count back = blocks.directed || row == column ? blocks.edges(column, row) : 0;
      const double share = static_cast<double>(blocks.edges(row, column) + back) / blocks.ends(row);
      if (share <= shares[column]) continue;
      shares[column] = share;
      best[column] = row;
    }
  }
  return best;
}

Partition blend(const OverlapModel& model, const Partition& groups, const Context& context) {
  Blender blender(model, groups);
  for (int step = 0; step < 10; ++step) {
    context.checkpoint();
    blender.step();
  }
  return blender.groups();
}

}  // namespace mesoscope::blockmodel
