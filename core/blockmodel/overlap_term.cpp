// Prices moves of the ends of edges by taking their nodes out of the counts and putting them back changed.
#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <numbers>

#include "blockmodel/overlap_model.hpp"

namespace mesoscope::blockmodel {
namespace {

/// Mixtures, vectors of degrees and the like go by 64-bit hashes. A collision could only misprice a move: the
/// lengths that are reported never use them.
using Key = std::uint64_t;
Key mixed(Key key, std::uint32_t one, std::uint32_t other = 0) {
  return ankerl::unordered_dense::hash<Key>()((key ^ key >> 29) * 0xbf58476d1ce4e5b9 +
                                              (Key{one} << 32 | other) + 1);
}

/// Counts that are forgotten at zero.
class Counter {
 public:
  /// Returns the count from before.
  Count add(Key key, Count amount) {
    const auto place = counts_.try_emplace(key, 0).first;
    const Count before = place->second;
    place->second += amount;
    if (place->second == 0) counts_.erase(place);
    return before;
  }

 private:
  ankerl::unordered_dense::map<Key, Count> counts_;
};

/// A node's ends in one group. In an undirected network all of them go out.
struct Part {
  GroupId group;
  Count out, in;
};
using Parts = std::vector<Part>;  ///< Ascending by group.

void add_part(Parts& parts, Part part, Count sign) {
  auto place = std::ranges::lower_bound(parts, part.group, {}, &Part::group);
  if (place == parts.end() || place->group != part.group) place = parts.insert(place, {part.group, 0, 0});
  place->out += sign * part.out;
  place->in += sign * part.in;
  if (place->out + place->in == 0) parts.erase(place);
}

class MixturesTerm final : public Term {
 public:
  MixturesTerm(const OverlapModel& model, const Blocks& blocks, const Partition& groups)
      : model_(model),
        blocks_(blocks),
        groups_(groups),
        parts_(model.ends().size()),
        places_(model.ends().size(), unmoved),
        lifted_(groups.size()),
        totals_(blocks.capacity()) {
    for (NodeId end = 0; end < groups.size(); ++end) {
      add_part(parts_[model.owner(end)], part_of(end), 1);
      if (model.tangled(end) && end < model.far_end(end)) count_edge(end, no_group, 1);
    }
    for (const Parts& parts : parts_) {
      if (!parts.empty()) count_node<false>(parts, 1);
    }
  }

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    lift(move);
    count_moved<false>(move.from, -1);
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      costs[at] += count_moved<true>(to, 1);
      costs[at] += counts_length(blocks_.count_without(move) + (blocks_.size_without(move, to) == 0 ? 1 : 0));
      count_moved<false>(to, -1);
    }
    count_moved<false>(move.from, 1);
  }

  void apply(const Move& move, GroupId to) override {
    lift(move);
    count_moved<false>(move.from, -1);
    count_moved<false>(to, 1);
    for (const Moved& moved : moved_) parts_[moved.node] = changed(moved, to);
  }

 private:
  static constexpr std::uint32_t unmoved = UINT32_MAX;
  struct Moved {
    NodeId node;
    Part part;
  };
  struct Totals {
    Count mixtures = 0, out = 0, in = 0;
  };

  Part part_of(NodeId end) const {
    return {groups_[end], model_.incoming(end) ? 0 : 1, model_.incoming(end) ? 1 : 0};
  }

  void lift(const Move& move) {
    if (std::exchange(serial_, move.serial) == move.serial) return;
    for (const Moved& moved : moved_) places_[moved.node] = unmoved;
    for (const NodeId end : tangled_) lifted_[end] = false;
    moved_.clear();
    tangled_.clear();
    for (const NodeId end : move.nodes) {
      std::uint32_t& place = places_[model_.owner(end)];
      if (place == unmoved) {
        place = moved_.size();
        moved_.push_back({model_.owner(end), {move.from, 0, 0}});
      }
      ++(model_.incoming(end) ? moved_[place].part.in : moved_[place].part.out);
      if (model_.tangled(end)) lifted_[tangled_.emplace_back(end)] = true;
    }
  }

  const Parts& changed(const Moved& moved, GroupId to) {
    if (to == moved.part.group) return parts_[moved.node];
    changed_ = parts_[moved.node];
    add_part(changed_, moved.part, -1);
    add_part(changed_, {to, moved.part.out, moved.part.in}, 1);
    return changed_;
  }

  /// Counts the moved nodes in, or out, as they are with the lifted ends in a group.
  template <bool priced>
  double count_moved(GroupId to, Count sign) {
    double cost = 0;
    for (const Moved& moved : moved_) cost += count_node<priced>(changed(moved, to), sign);
    for (const NodeId end : tangled_) {
      if (!lifted_[model_.far_end(end)] || end < model_.far_end(end)) cost += count_edge(end, to, sign);
    }
    return cost;
  }

  /// Edges are parallel only if they also have the same groups at their ends. The cost is that of adding it.
  double count_edge(NodeId end, GroupId to, Count sign) {
    const auto key_of = [&](NodeId any) {
      return mixed(model_.incoming(any) ? 1 : 0, model_.owner(any), lifted_[any] ? to : groups_[any]);
    };
    const Key near = key_of(end), far = key_of(model_.far_end(end));
    const Key pair = derive_seed(std::min(near, far), std::max(near, far));
    return log_factorial_.rise(parallel_.add(pair, sign), 1) + (near == far ? std::numbers::ln2 : 0);
  }

  /// Only an addition can be priced.
  template <bool priced>
  double count_node(const Parts& parts, Count sign) {
    Key mixture = 0, degrees = 0;
    for (const auto& [group, out, in] : parts) {
      mixture = mixed(mixture, group);
      degrees = mixed(mixed(degrees, group), out, in);
    }
    if (of_size_.size() < parts.size()) of_size_.resize(parts.size());
    of_size_[parts.size() - 1] += sign;
    const Count size = sizes_.add(mixture, sign);
    const Count alike = alike_.add(degrees, sign);
    double cost = priced ? -log_factorial_.rise(alike, 1) : 0;
    const Count known = blocks_.directed ? 0 : 1;
    for (const Part& part : parts) {
      Totals& totals = totals_[part.group];
      const Count mixtures = totals.mixtures + (size == 0 ? 1 : size + sign == 0 ? -1 : 0);
      const auto count_side = [&](Count degree, Count& total, std::uint32_t side) {
        const Count sum = sums_.add(mixed(mixture, part.group, side + 1), sign * degree);
        if constexpr (priced) {
          cost += log_partitions_(sum + degree - known * (size + 1), size + 1) -
                  log_partitions_(sum - known * size, size) - log_factorial_(degree) +
                  spread_length(mixtures, total + degree) - spread_length(totals.mixtures, total);
        }
        total += sign * degree;
      };
      count_side(part.out, totals.out, 0);
      if (blocks_.directed) count_side(part.in, totals.in, 1);
      totals.mixtures = mixtures;
    }
    return cost;
  }

  double spread_length(Count mixtures, Count ends) const {
    return mixtures <= 1 ? 0 : log_factorial_.multiset(mixtures, ends);
  }

  /// Most targets of most moves have the same counts, or one of a few.
  double counts_length(GroupId groups) {
    Key key = mixed(0, groups);
    for (const Count nodes : of_size_) key = mixed(key, nodes);
    auto& [known, length] = recent_[key % recent_.size()];
    if (std::exchange(known, key) != key) length = mixture_counts_length(groups, of_size_);
    return length;
  }

  const OverlapModel& model_;
  const Blocks& blocks_;
  const Partition& groups_;
  std::vector<Parts> parts_;  ///< Of each node.

  std::uint64_t serial_ = 0;
  std::vector<Moved> moved_;
  std::vector<std::uint32_t> places_;  ///< Of each node in `moved_`.
  std::vector<NodeId> tangled_;        ///< The lifted ends that are so.
  std::vector<bool> lifted_;           ///< Marks those.
  Parts changed_;

  Counter sizes_;     ///< The nodes of each mixture.
  Counter sums_;      ///< Their ends in each of its groups.
  Counter alike_;     ///< The nodes with each vector of degrees.
  Counter parallel_;  ///< The edges between two parts.
  std::vector<Totals> totals_;
  std::vector<Count> of_size_;
  std::array<std::pair<Key, double>, 64> recent_{};
  LogFactorial log_factorial_;
  QuickLogPartitions log_partitions_;
};

}  // namespace

std::unique_ptr<Term> mixtures_term(const OverlapModel& model, const Blocks& blocks,
                                    const Partition& groups) {
  return std::make_unique<MixturesTerm>(model, blocks, groups);
}

}  // namespace mesoscope::blockmodel
