#pragma once

#include "blockmodel/layers.hpp"
#include "blockmodel/model.hpp"

namespace mesoscope::blockmodel {

/// A network and the tags of its nodes, as two layers (Hric, Peixoto and Fortunato,
/// doi:10.1103/PhysRevX.6.031038). The tags follow the nodes, and have groups of their own.
class AnnotatedModel final : public Model {
 public:
  /// `tagging` has an edge from each node to each of its tags, which are numbered after the nodes. A layer
  /// that is empty, or not wanted, is left out.
  AnnotatedModel(const Network& data, const EdgeList& tagging, NodeId tag_count, bool with_data = true);

  [[nodiscard]] Description describe(const Partition& groups) const;
  double length(const Levels& levels) const override { return describe(levels[0]).total(); }
  Terms terms(const Blocks& blocks, const Levels& levels) const override;

 private:
  AnnotatedModel(const Network& data, std::span<const LayerEdges> layers, NodeId tag_count);

  NodeId data_nodes_;
  Layers layers_;
};

}  // namespace mesoscope::blockmodel
