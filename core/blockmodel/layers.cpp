#include "blockmodel/layers.hpp"

#include <algorithm>
#include <numeric>

#include "graph/operations.hpp"

namespace mesoscope::blockmodel {

Partition Layer::groups_of(const Partition& whole) const {
  Partition groups(nodes.size());
  std::ranges::transform(nodes, groups.begin(), [&](NodeId node) { return whole[node]; });
  return groups;
}

Levels Layer::levels_of(const Levels& whole) const {
  Levels levels = {groups_of(whole[0])};
  levels.insert(levels.end(), whole.begin() + 1, whole.end());
  compact(levels);
  return levels;
}

EdgeList Layer::block_edges(const Partition& whole) const {
  return edges_of(quotient(network.graph, groups_of(whole)));
}

Layers::Layers(const Network& whole, std::span<const LayerEdges> lists)
    : offsets_(whole.node_count() + 2, 0) {
  constexpr NodeId absent = UINT32_MAX;
  std::vector<NodeId> numbers(whole.node_count(), absent);
  for (const LayerEdges& list : lists) {
    std::vector<NodeId> nodes;
    const auto admit = [&](NodeId node) {
      if (numbers[node] == absent) nodes.push_back(numbers[node] = node);
    };
    for (NodeId node = 0; node < list.always; ++node) admit(node);
    std::ranges::for_each(list.edges.sources, admit);
    std::ranges::for_each(list.edges.targets, admit);
    std::ranges::sort(nodes);
    std::vector<std::uint8_t> types;
    for (NodeId own = 0; own < nodes.size(); ++own) {
      numbers[nodes[own]] = own;
      ++offsets_[nodes[own] + 2];
      if (!whole.types.empty()) types.push_back(whole.types[nodes[own]]);
    }
    EdgeList edges = list.edges;
    for (NodeId& node : edges.sources) node = numbers[node];
    for (NodeId& node : edges.targets) node = numbers[node];
    for (const NodeId node : nodes) numbers[node] = absent;
    layers_.push_back({Network(make_graph(nodes.size(), edges, list.directed), std::move(types)), nodes});
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  copies_.resize(offsets_.back());
  for (std::uint32_t layer = 0; layer < layers_.size(); ++layer) {
    const std::vector<NodeId>& nodes = layers_[layer].nodes;
    for (NodeId own = 0; own < nodes.size(); ++own) copies_[offsets_[nodes[own] + 1]++] = {layer, own};
  }
}

class Layers::SumTerm final : public Term {
 public:
  SumTerm(const Layers& layers, const Blocks& blocks, const Partition& groups, Groups known,
          const MakeTerms& make_terms)
      : layers_(layers), blocks_(blocks), all_(known == Groups::all) {
    parts_.reserve(layers.layers_.size());  // The terms refer to their part, which so must not move.
    for (const Layer& layer : layers.layers_) {
      Part& part = parts_.emplace_back(layer.network, layer.groups_of(groups), blocks.capacity());
      part.blocks.parents = blocks.parents;
      if (all_) {
        std::ranges::transform(blocks.sizes, part.blocks.sizes.begin(),
                               [](Count size) { return std::min(size, 1); });
        part.blocks.count = blocks.count;
      }
      part.terms = make_terms(layer, part.blocks, part.groups);
    }
  }

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    lift(move, targets);
    for (Part* part : active_) {
      for (const auto& term : part->terms) term->add_costs(part->move, targets, costs);
    }
  }

  void apply(const Move& move, GroupId to) override {
    lift(move, {&to, 1});
    for (Part* part : active_) {
      for (const auto& term : part->terms) term->apply(part->move, to);
      part->blocks.apply(part->move, to, all_ ? static_cast<Count>(blocks_.sizes[to] == 0) : part->move.size);
      for (const NodeId node : part->lifted) part->groups[node] = to;
    }
  }

 private:
  struct Part {
    const Network& network;
    Partition groups;
    Blocks blocks;
    Move move;
    Terms terms;
    std::vector<NodeId> lifted;
    std::vector<std::uint8_t> flags;

    Part(const Network& layer, Partition own_groups, GroupId capacity)
        : network(layer),
          groups(std::move(own_groups)),
          blocks(layer, groups, capacity),
          move(capacity, 0),
          flags(layer.node_count(), 0) {}
  };

  /// Leaves the move as each layer sees it in the parts that it concerns.
  void lift(const Move& move, std::span<const GroupId> targets) {
    const Count closes = blocks_.count - blocks_.count_without(move);
    if (std::exchange(serial_, move.serial) != move.serial) {
      for (Part* part : active_) part->lifted.clear();
      active_.clear();
      for (const NodeId node : move.nodes) {
        for (std::uint32_t at = layers_.offsets_[node]; at < layers_.offsets_[node + 1]; ++at) {
          Part& part = parts_[layers_.copies_[at].layer];
          if (part.lifted.empty()) active_.push_back(&part);
          part.lifted.push_back(layers_.copies_[at].node);
        }
      }
      for (Part* part : active_) {
        part->move.pick_up(part->network, part->groups, part->lifted, part->flags);
        if (all_) part->move.size = closes;
      }
    }
    const bool opens = std::ranges::any_of(targets, [&](GroupId to) { return blocks_.sizes[to] == 0; });
    if (all_ && (opens || closes > 0) && active_.size() < parts_.size()) {
      for (Part& part : parts_) {
        if (!part.lifted.empty()) continue;
        part.move.restart(move.from);
        part.move.size = closes;
        active_.push_back(&part);
      }
    }
    for (Part* part : active_) {
      for (const GroupId to : targets) {
        part->blocks.types[to] = blocks_.types[to];
        part->blocks.parents[to] = blocks_.parents[to];
      }
    }
  }

  const Layers& layers_;
  const Blocks& blocks_;
  bool all_;
  std::vector<Part> parts_;
  std::vector<Part*> active_;
  std::uint64_t serial_ = 0;
};

std::unique_ptr<Term> Layers::term(const Blocks& blocks, const Partition& groups, Groups known,
                                   const MakeTerms& make_terms) const {
  return std::make_unique<SumTerm>(*this, blocks, groups, known, make_terms);
}

}  // namespace mesoscope::blockmodel
