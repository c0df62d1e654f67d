#pragma once

#include "blockmodel/layers.hpp"
#include "blockmodel/model.hpp"

namespace mesoscope::blockmodel {

/// Peixoto, doi:10.1103/PhysRevE.92.042807.
enum class Layering {
  covariate,    ///< The layer is a property of an edge: only the block matrices differ.
  independent,  ///< Each layer also has its own nodes and degrees.
  moving,       ///< And a node may be in another group than it was in its layer before.
};

/// With a single layer, the covariate model is the ordinary block model.
class LayeredModel final : public Model {
 public:
  /// `collapsed` has the edges of all the layers, none of which is empty.
  LayeredModel(const Network& collapsed, std::vector<LayerEdges> layers, Layering layering,
               bool degree_corrected);

  Layering layering() const { return layering_; }
  std::span<const Layer> layers() const { return layers_.list(); }
  /// If nodes move, the model has a copy of each for each layer that it is in; this gives the original.
  NodeId original(NodeId node) const { return originals_.empty() ? node : originals_[node]; }

  [[nodiscard]] Description describe(const Levels& levels) const;
  double length(const Levels& levels) const override { return describe(levels).total(); }
  Terms terms(const Blocks& blocks, const Levels& levels) const override;
  std::unique_ptr<Model> coarser(const Partition& groups) const override;

 private:
  struct Parts;
  LayeredModel(Parts parts, Layering layering, bool degree_corrected);

  std::vector<NodeId> originals_;
  Layers layers_;
  Layering layering_;
  bool degree_corrected_;
};

}  // namespace mesoscope::blockmodel
