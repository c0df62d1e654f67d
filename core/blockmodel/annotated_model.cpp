#include "blockmodel/annotated_model.hpp"

#include <algorithm>

#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr std::uint8_t tag_type = most_types - 1;

/// The numbers of tags between each group of nodes and each group of tags.
class TagCountsTerm final : public Term {
 public:
  TagCountsTerm(const Blocks& blocks, Count edges) : blocks_(blocks), edges_(edges) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    const std::int64_t of_tags = blocks_.count_without(move, tag_type);
    const std::int64_t of_nodes = blocks_.count_without(move) - of_tags;
    for (std::size_t at = 0; at < targets.size(); ++at) {
      if (blocks_.size_without(move, targets[at]) > 0) continue;
      const std::int64_t more = blocks_.types[move.from] == tag_type ? of_nodes : of_tags;
      costs[at] += log_factorial_.multiset(of_nodes * of_tags + more, edges_) -
                   log_factorial_.multiset(of_nodes * of_tags, edges_);
    }
  }

 private:
  const Blocks& blocks_;
  Count edges_;
  LogFactorial log_factorial_;
};

std::vector<LayerEdges> layers_of(const Network& data, const EdgeList& tagging, NodeId tag_count,
                                  bool with_data) {
  std::vector<LayerEdges> layers;
  if (with_data) layers.push_back({edges_of(data.graph), data.directed(), data.node_count()});
  if (tagging.size() > 0) layers.push_back({tagging, false, data.node_count() + tag_count});
  return layers;
}

Network whole_of(const Network& data, std::span<const LayerEdges> layers, NodeId tag_count) {
  std::vector<std::uint8_t> types = data.types;
  types.resize(data.node_count(), 0);
  types.resize(data.node_count() + tag_count, tag_type);
  EdgeList all;
  std::vector<Graph> views;
  for (const auto& [edges, directed, always] : layers) {
    for (std::size_t edge = 0; edge < edges.size(); ++edge)
      all.add(edges.sources[edge], edges.targets[edge], edges.weight(edge));
    views.push_back(make_graph(types.size(), edges, directed));
  }
  Network whole(make_graph(types.size(), all, data.directed()), types);
  whole.views = std::move(views);
  whole.layer_count = layers.size();
  return whole;
}

}  // namespace

AnnotatedModel::AnnotatedModel(const Network& data, const EdgeList& tagging, NodeId tag_count, bool with_data)
    : AnnotatedModel(data, layers_of(data, tagging, tag_count, with_data), tag_count) {}

AnnotatedModel::AnnotatedModel(const Network& data, std::span<const LayerEdges> layers, NodeId tag_count)
    : Model(whole_of(data, layers, tag_count)), data_nodes_(data.node_count()), layers_(network_, layers) {}

Description AnnotatedModel::describe(const Partition& groups) const {
  Description description;
  for (const Layer& layer : layers_.list()) {
    const Levels own = layer.levels_of({groups});
    const Description part = description_length(layer.network, own);
    if (layer.nodes.size() == data_nodes_) {
      description = part;
      continue;
    }
    // Numbered by first appearance, the groups of the nodes come before those of the tags.
    const std::int64_t of_nodes = own[0][data_nodes_];
    description.tags =
        part.adjacency + part.degrees +
        LogFactorial().multiset(of_nodes * (group_count(groups) - of_nodes), layer.network.edges());
  }
  description.partition = partition_length(groups, network_.types);
  return description;
}

Terms AnnotatedModel::terms(const Blocks& blocks, const Levels& levels) const {
  Terms terms;
  terms.push_back(partition_term(blocks));
  terms.push_back(layers_.term(blocks, levels[0], Layers::Groups::own,
                               [&](const Layer& layer, const Blocks& own, const Partition& groups) {
                                 const Count edges = layer.network.edges();
                                 Terms parts;
                                 parts.push_back(pairs_term(own));
                                 parts.push_back(layer.nodes.size() == data_nodes_
                                                     ? edge_counts_term(own, edges, {})
                                                     : std::make_unique<TagCountsTerm>(own, edges));
                                 add_node_terms(parts, own, layer.network, groups, true);
                                 return parts;
                               }));
  return terms;
}

}  // namespace mesoscope::blockmodel
