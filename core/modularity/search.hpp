#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <span>

#include "base/context.hpp"
#include "modularity/level.hpp"

namespace mesoscope {

/// Louvain and Leiden for any null model of modularity/null_model.hpp. It maximises the weight inside
/// groups less the weight that the model expects there.
template <class Model>
class ModularitySearch {
 public:
  /// Told the groups of the original nodes after each move of a node, and after each merging.
  using Observer = std::function<void(const Partition& groups, int level, std::optional<NodeId> moved)>;

  /// `rows` is a level in the sense of modularity/level.hpp, and must outlive the search.
  ModularitySearch(const Adjacency& rows, Model model, const Context& context, Observer observer = {})
      : base_(rows),
        base_model_(std::move(model)),
        context_(context),
        random_(context.random()),
        observer_(std::move(observer)),
        tally_(rows.offsets.size() - 1) {}

  /// Moves nodes, merges each group into one node, and repeats (Blondel and others 2008). Then it goes
  /// back down the levels and moves nodes again at each (Rotta and Noack, doi:10.1145/1963190.1970376).
  /// If `unsettled` is given, only those nodes and the ones that they disturb are visited at the start.
  Partition louvain(Partition groups, std::optional<std::span<const NodeId>> unsettled = {}) {
    struct Level {
      Adjacency rows;
      Model model;
      Partition node_of;  ///< For each node of the level below.
    };
    std::deque<Level> levels;
    const auto rows = [&]() -> const Adjacency& { return levels.empty() ? base_ : levels.back().rows; };
    const auto model = [&]() -> Model& { return levels.empty() ? base_model_ : levels.back().model; };
    const auto trace = [&] {
      lineage_.clear();
      for (const Level& level : levels) lineage_.push_back(&level.node_of);
    };
    while (true) {
      context_.progress(0.8 - 0.8 / static_cast<double>(levels.size() + 1), "Moving nodes");
      move_nodes(rows(), model(), groups, levels.empty() ? unsettled : std::nullopt);
      const GroupId count = close_gaps(groups);
      if (count == std::ssize(groups)) break;
      levels.push_back({merge_level(rows(), groups), model().merged(groups, count), groups});
      groups = singletons(count);
      trace();
      observe(groups, {});
    }
    while (!levels.empty()) {
      Partition below = std::move(levels.back().node_of);
      const bool changed = group_count(groups) < std::ssize(groups);
      for (GroupId& group : below) group = groups[group];
      groups = std::move(below);
      levels.pop_back();
      trace();
      if (changed) move_nodes(rows(), model(), groups);
    }
    return groups;
  }

  /// One iteration of Leiden (Traag, Waltman and van Eck 2019): what is merged into one node is not a
  /// whole group but each connected piece that `split_groups` grows inside it.
  Partition leiden(Partition groups) {
    const Adjacency* rows = &base_;
    Model model = base_model_;
    Adjacency merged;
    Partition node_of = singletons(groups.size());
    lineage_ = {&node_of};
    while (true) {
      move_nodes(*rows, model, groups);
      if (close_gaps(groups) == std::ssize(groups)) break;
      Partition pieces = split_groups(*rows, model, groups);
      const GroupId count = close_gaps(pieces);
      if (count == std::ssize(pieces)) break;  // No two nodes gain from being together.
      merged = merge_level(*rows, pieces);
      rows = &merged;
      model = model.merged(pieces, count);
      Partition above(count);
      for (std::size_t node = 0; node < pieces.size(); ++node) above[pieces[node]] = groups[node];
      groups = std::move(above);
      for (GroupId& node : node_of) node = pieces[node];
      observe(groups, {});
    }
    lineage_.clear();
    return node_of;
  }

  /// Moves single nodes to their best groups until none would gain.
  void move_nodes(const Adjacency& rows, Model& model, Partition& groups,
                  std::optional<std::span<const NodeId>> unsettled = {}) {
    const auto count = static_cast<NodeId>(groups.size());
    model.assign(groups);
    sizes_ = group_sizes(groups);
    sizes_.resize(count);
    vacant_.clear();
    for (GroupId group = static_cast<GroupId>(count) - 1; group >= 0; --group) {
      if (sizes_[group] == 0) vacant_.push_back(group);
    }
    leads_.assign(count, unsettled ? 0 : -1);
    for (const NodeId node : unsettled.value_or(std::span<const NodeId>())) leads_[node] = -1;
    const std::vector<NodeId> order = visiting_order(count, random_);
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
      std::size_t moves = 0;
      for (std::size_t start = 0; start < count; start += batch) {
        context_.checkpoint();
        moves += visit(rows, model, groups,
                       std::span(order).subspan(start, std::min<std::size_t>(batch, count - start)));
      }
      if (moves == 0) break;
    }
  }

 private:
  static constexpr int most_sweeps = 64;
  static constexpr std::size_t batch = 2048;

  // A node's lead is how much better its group was than the next best when it was last visited. Each
  // neighbour that moves wears the lead down, and the node is visited again only once it is gone.
  // Never inlined: a browser optimises a WebAssembly function only between calls of it.
  [[gnu::noinline]] std::size_t visit(const Adjacency& rows, Model& model, Partition& groups,
                                      std::span<const NodeId> nodes) {
    std::size_t moves = 0;
    for (const NodeId node : nodes) {
      if (leads_[node] >= 0) continue;
      const GroupId own = groups[node];
      tally_.add_row(rows, node, groups.data());
      model.leave(node, own);
      const double own_weight = tally_.take_weight(own);
      const double own_expected = sizes_[own] == 1 ? 0 : model.expected(node, own);
      // Staying gets a head start that outweighs rounding, or two nodes could trade places for ever.
      double best_gain = own_weight - own_expected + 1e-11 * (own_weight + own_expected);
      double second_gain = std::min(best_gain, 0.0);
      GroupId best = own;
      if (best_gain < 0 && sizes_[own] > 1) std::tie(best, best_gain) = std::pair(vacant_.back(), 0.0);
      tally_.drain([&](GroupId group, double weight) {
        const double gain = weight - model.expected(node, group);
        second_gain = std::max(second_gain, std::min(gain, best_gain));
        best = gain > best_gain ? group : best;
        best_gain = std::max(gain, best_gain);
      });
      model.join(node, best);
      leads_[node] = static_cast<float>(std::max(0.0, best_gain - second_gain));
      if (best == own) continue;

      ++moves;
      groups[node] = best;
      if (sizes_[best]++ == 0) vacant_.pop_back();
      if (--sizes_[own] == 0) vacant_.push_back(own);
      rows.for_each(node, [&, own, best](NodeId neighbour, double weight) {
        const GroupId group = groups[neighbour];
        leads_[neighbour] -=
            static_cast<float>(weight) * static_cast<float>((group != best ? 1 : 0) + (group == own ? 1 : 0));
      });
      if (observer_) observe(groups, node);
    }
    return moves;
  }

  /// Leiden's refinement: inside each group, every node that is still alone joins the piece where it
  /// gains most. A piece only ever takes in a neighbour, so it is connected.
  [[gnu::noinline]] Partition split_groups(const Adjacency& rows, Model& model, const Partition& groups) {
    Partition pieces = singletons(groups.size());
    model.assign(pieces);
    const bool costly = &rows != &base_;
    std::vector<std::uint8_t> alone(groups.size(), 1);
    for (const NodeId node : visiting_order(static_cast<NodeId>(groups.size()), random_)) {
      if (alone[node] == 0) continue;
      tally_.add_row(rows, node, pieces.data());
      const GroupId own = pieces[node];
      GroupId best = own;
      double best_gain = 0;
      tally_.drain([&](GroupId piece, double weight) {
        // A piece is numbered by its first node, which never leaves it.
        const bool allowed = groups[piece] == groups[node];
        // A branch that cannot be predicted pays only where it saves much.
        if (costly && !(allowed && weight > best_gain)) return;
        const double gain = (weight - model.expected(node, piece)) * static_cast<double>(allowed);
        best = gain > best_gain ? piece : best;
        best_gain = std::max(gain, best_gain);
      });
      if (best == own) continue;
      model.join(node, best);
      pieces[node] = best;
      alone[best] = 0;
    }
    return pieces;
  }

  void observe(const Partition& groups, std::optional<NodeId> moved) const {
    if (!observer_) return;
    Partition original = singletons(base_.offsets.size() - 1);
    for (GroupId& group : original) {
      for (const Partition* node_of : lineage_) group = (*node_of)[group];
      group = groups[group];
    }
    observer_(original, groups.size() == original.size() ? 0 : static_cast<int>(lineage_.size()), moved);
  }

  const Adjacency& base_;
  Model base_model_;
  Context context_;
  Random random_;
  Observer observer_;
  std::vector<const Partition*> lineage_;  ///< From the original nodes to those of the present level.
  GroupTally tally_;
  std::vector<float> leads_;
  std::vector<std::uint32_t> sizes_;
  std::vector<GroupId> vacant_;
};

}  // namespace mesoscope
