#include "blockmodel/layered_model.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "base/math.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

double partitions_length(std::span<const Partition> levels) {
  double length = 0;
  for (const Partition& level : levels) length += partition_length(level);
  return length;
}

/// `edge_counts_length` without the groups of the upper levels.
double own_counts_length(Graph blocks, std::span<const Partition> above) {
  return edge_counts_length(std::move(blocks), above) - partitions_length(above);
}

/// The level above the groups of some layers.
class UpperLayers final : public Model {
 public:
  UpperLayers(const Graph& whole, std::span<const Layer> layers, const Partition& groups, bool all_groups)
      : Model(Network(quotient(whole, groups))),
        layers_(network_, block_layers(layers, groups, all_groups)),
        all_groups_(all_groups) {
    network_.layer_count = layers.size();
  }

  double length(const Levels& levels) const override {
    double length = partitions_length(levels);
    for (const Layer& layer : layers_.list())
      length += own_counts_length(layer.network.graph, layer.levels_of(levels));
    return length;
  }

  Terms terms(const Blocks& blocks, const Levels& levels) const override {
    const std::span<const Partition> above = std::span(levels).subspan(1);
    Terms terms;
    terms.push_back(partition_term(blocks));
    terms.push_back(edge_counts_term(blocks, 0, above, Upper::groups));
    terms.push_back(layers_.term(
        blocks, levels[0], Layers::Groups::own, [&](const Layer& layer, const Blocks& own, const Partition&) {
          Terms parts;
          parts.push_back(multigraphs_term(own));
          parts.push_back(edge_counts_term(own, layer.network.edges(), above, Upper::edges));
          return parts;
        }));
    return terms;
  }

  std::unique_ptr<Model> coarser(const Partition& groups) const override {
    return std::make_unique<UpperLayers>(network_.graph, layers_.list(), groups, all_groups_);
  }

 private:
  static std::vector<LayerEdges> block_layers(std::span<const Layer> layers, const Partition& groups,
                                              bool all_groups) {
    const auto always = static_cast<NodeId>(all_groups ? group_count(groups) : 0);
    std::vector<LayerEdges> lists;
    for (const Layer& layer : layers)
      lists.push_back({layer.block_edges(groups), layer.network.directed(), always});
    return lists;
  }

  Layers layers_;
  bool all_groups_;
};

/// The prior of groups that change. Each node's first group is drawn as in a partition, whose groups may be
/// empty. Of its later copies, an unknown share are in another group than the one before.
class Changes {
 public:
  Changes(std::span<const NodeId> originals, const Partition& groups, GroupId capacity)
      : originals_(originals), firsts_(capacity, 0) {
    for (NodeId copy = 0; copy < originals.size(); ++copy) {
      if (!follows(copy)) ++firsts_[groups[copy]];
      if (follows(copy) && groups[copy] != groups[copy - 1]) ++changes_;
    }
  }

  double length(GroupId groups) const {
    double length = counts_length(groups, changes_) + math::log(nodes()) + log_factorial_(nodes()) +
                    math::log(steps() + 1);
    for (const Count size : firsts_) length -= log_factorial_(size);
    return length;
  }

 protected:
  bool follows(NodeId copy) const {
    return copy > 0 && copy < originals_.size() && originals_[copy] == originals_[copy - 1];
  }
  Count nodes() const { return static_cast<Count>(originals_.back() + 1); }
  Count steps() const { return static_cast<Count>(originals_.size()) - nodes(); }
  double counts_length(GroupId groups, Count changes) const {
    return log_factorial_.multiset(groups, nodes()) + log_factorial_.choose(steps(), changes) +
           (changes > 0 ? changes * log_factorial_.rise(groups - 2, 1) : 0);
  }

  std::span<const NodeId> originals_;
  std::vector<Count> firsts_;  ///< The nodes that start in each group.
  Count changes_ = 0;
  LogFactorial log_factorial_;
};

class ChangesTerm final : public Term, Changes {
 public:
  ChangesTerm(const Blocks& blocks, std::span<const NodeId> originals, const Partition& groups)
      : Changes(originals, groups, blocks.capacity()),
        blocks_(blocks),
        groups_(groups),
        lifted_(groups.size()) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    const Count firsts = survey(move);
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      const GroupId groups = blocks_.count_without(move) + (blocks_.size_without(move, to) == 0 ? 1 : 0);
      costs[at] += counts_length(groups, changes_after(move, to)) -
                   log_factorial_.rise(firsts_[to] - (to == move.from ? firsts : 0), firsts);
    }
  }

  void apply(const Move& move, GroupId to) override {
    const Count firsts = survey(move);
    firsts_[move.from] -= firsts;
    firsts_[to] += firsts;
    changes_ = changes_after(move, to);
  }

 private:
  /// Lists the groups of the copies just before and after the lifted ones, and counts those that come first.
  Count survey(const Move& move) {
    beside_.clear();
    Count firsts = 0;
    for (const NodeId copy : move.nodes) lifted_[copy] = true;
    for (const NodeId copy : move.nodes) {
      if (!follows(copy)) ++firsts;
      if (follows(copy) && !lifted_[copy - 1]) beside_.push_back(groups_[copy - 1]);
      if (follows(copy + 1) && !lifted_[copy + 1]) beside_.push_back(groups_[copy + 1]);
    }
    for (const NodeId copy : move.nodes) lifted_[copy] = false;
    return firsts;
  }
  Count changes_after(const Move& move, GroupId to) const {
    return changes_ +
           static_cast<Count>(std::ranges::count(beside_, move.from) - std::ranges::count(beside_, to));
  }

  const Blocks& blocks_;
  const Partition& groups_;
  std::vector<bool> lifted_;
  std::vector<GroupId> beside_;
};

}  // namespace

struct LayeredModel::Parts {
  Network whole;
  std::vector<LayerEdges> layers;
  std::vector<NodeId> originals;

  Parts(const Network& collapsed, std::vector<LayerEdges> lists, Layering layering)
      : whole(collapsed), layers(std::move(lists)) {
    if (layering == Layering::moving) {
      copy_nodes();
    } else if (layers.size() > 1) {
      std::vector<const LayerEdges*> largest;
      for (const LayerEdges& layer : layers) largest.push_back(&layer);
      std::ranges::stable_sort(largest, std::greater(),
                               [](const LayerEdges* layer) { return layer->edges.size(); });
      largest.resize(std::min<std::size_t>(largest.size(), 8));
      for (const LayerEdges* layer : largest)
        whole.views.push_back(make_graph(whole.node_count(), layer->edges, layer->directed));
    }
    whole.layer_count = layers.size();
  }

  /// A node's copies stand together, in the order of the layers. A node with no edges keeps one.
  void copy_nodes() {
    std::vector<NodeId> copies(whole.node_count());
    std::vector<const LayerEdges*> latest(whole.node_count());
    const auto for_each_end = [&](const auto& visit) {
      std::ranges::fill(latest, nullptr);
      for (LayerEdges& layer : layers) {
        for (std::vector<NodeId>* ends : {&layer.edges.sources, &layer.edges.targets}) {
          for (NodeId& node : *ends) visit(node, std::exchange(latest[node], &layer) != &layer);
        }
      }
    };
    for_each_end([&](NodeId node, bool is_new) { copies[node] += is_new ? 1 : 0; });
    std::vector<std::uint8_t> types;
    for (NodeId node = 0; node < copies.size(); ++node) {
      const NodeId count = std::exchange(copies[node], originals.size());
      originals.insert(originals.end(), std::max(count, 1U), node);
      if (!whole.types.empty()) types.resize(originals.size(), whole.types[node]);
    }
    for_each_end([&](NodeId& node, bool is_new) { node = (copies[node] += is_new ? 1 : 0) - 1; });
    EdgeList all;
    for (const auto& [edges, directed, always] : layers) {
      for (std::size_t edge = 0; edge < edges.size(); ++edge)
        all.add(edges.sources[edge], edges.targets[edge], edges.weight(edge));
    }
    whole = Network(make_graph(originals.size(), all, whole.directed()), std::move(types));
  }
};

LayeredModel::LayeredModel(const Network& collapsed, std::vector<LayerEdges> layers, Layering layering,
                           bool degree_corrected)
    : LayeredModel(Parts(collapsed, std::move(layers), layering), layering, degree_corrected) {}

LayeredModel::LayeredModel(Parts parts, Layering layering, bool degree_corrected)
    : Model(std::move(parts.whole)),
      originals_(std::move(parts.originals)),
      layers_(network_, parts.layers),
      layering_(layering),
      degree_corrected_(degree_corrected) {
  if (layering != Layering::moving) return;
  network_.kin = [copies = std::span(originals_)](NodeId copy, Random& random) {
    const NodeId other = random.chance(0.5) ? copy + 1 : copy - 1;
    return other < copies.size() && copies[other] == copies[copy] ? other : copy;
  };
}

Description LayeredModel::describe(const Levels& levels) const {
  const Form form{.degree_corrected = degree_corrected_};
  const std::span<const Partition> above = std::span(levels).subspan(1);
  const GroupId count = group_count(levels[0]);
  if (layering_ == Layering::covariate) {
    Description description = description_length(network_, levels, form);
    if (layers().size() == 1) return description;
    description.adjacency -=
        log_symmetries(network_.graph) - log_symmetries(quotient(network_.graph, levels[0]));
    description.edge_counts = partitions_length(above);
    for (const Layer& layer : layers()) {
      Graph blocks = make_graph(count, layer.block_edges(levels[0]), network_.directed());
      description.adjacency += log_symmetries(layer.network.graph) - log_symmetries(blocks);
      description.edge_counts += own_counts_length(std::move(blocks), above);
    }
    return description;
  }
  const auto layer_count = static_cast<double>(layers().size());
  Description description{
      .partition = layering_ == Layering::moving ? Changes(originals_, levels[0], count).length(count)
                                                 : partition_length(levels[0], network_.types),
      .edge_counts = partitions_length(above),
      .layers = (original(network_.node_count() - 1) + 1) *
                (layer_count * std::numbers::ln2 + math::log1p(-math::pow(2, -layer_count)))};
  for (const Layer& layer : layers()) {
    const Levels own = layer.levels_of(levels);
    const Description part = description_length(layer.network, own, form);
    description.adjacency += part.adjacency;
    description.degrees += part.degrees;
    description.edge_counts += part.edge_counts - partitions_length(std::span(own).subspan(1));
  }
  return description;
}

Terms LayeredModel::terms(const Blocks& blocks, const Levels& levels) const {
  const std::span<const Partition> above = std::span(levels).subspan(1);
  const bool covariate = layering_ == Layering::covariate;
  const auto layer_terms = [&](const Layer& layer, const Blocks& own, const Partition& groups) {
    Terms parts;
    parts.push_back(pairs_term(own));
    parts.push_back(edge_counts_term(own, layer.network.edges(), above, Upper::edges));
    if (!covariate) add_node_terms(parts, own, layer.network, groups, degree_corrected_);
    return parts;
  };
  Terms terms;
  if (covariate && layers().size() == 1) {
    terms = layer_terms(layers()[0], blocks, levels[0]);
  } else {
    terms.push_back(
        layers_.term(blocks, levels[0], covariate ? Layers::Groups::all : Layers::Groups::own, layer_terms));
  }
  if (covariate) add_node_terms(terms, blocks, network_, levels[0], degree_corrected_);
  if (!above.empty()) terms.push_back(edge_counts_term(blocks, 0, above, Upper::groups));
  terms.push_back(layering_ == Layering::moving ? std::make_unique<ChangesTerm>(blocks, originals_, levels[0])
                                                : partition_term(blocks));
  return terms;
}

std::unique_ptr<Model> LayeredModel::coarser(const Partition& groups) const {
  if (layering_ == Layering::covariate && layers().size() == 1) return Model::coarser(groups);
  return std::make_unique<UpperLayers>(network_.graph, layers(), groups, layering_ == Layering::covariate);
}

}  // namespace mesoscope::blockmodel
