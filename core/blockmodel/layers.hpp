#pragma once

#include <functional>
#include <span>
#include <vector>

#include "blockmodel/terms.hpp"

namespace mesoscope::blockmodel {

/// One of several networks whose nodes share their groups.
struct Layer {
  Network network;
  std::vector<NodeId> nodes;  ///< What each of its nodes is in the whole, ascending.

  /// The groups of its nodes, in the numbering of the whole.
  [[nodiscard]] Partition groups_of(const Partition& whole) const;
  /// The levels as it sees them, without the groups that it has no node in.
  [[nodiscard]] Levels levels_of(const Levels& whole) const;
  /// Its edges between the groups of the whole.
  [[nodiscard]] EdgeList block_edges(const Partition& whole) const;
};

struct LayerEdges {
  EdgeList edges;
  bool directed = false;
  NodeId always = 0;  ///< So many first nodes are in the layer even if they have no edge there.
};

/// Gives each layer blocks of its own, so that the terms of a single network serve for it. A move costs time
/// only in the layers that its nodes are in.
class Layers {
 public:
  Layers(const Network& whole, std::span<const LayerEdges> lists);

  std::span<const Layer> list() const { return layers_; }

  /// The groups that the blocks of a layer know of.
  enum class Groups {
    own,  ///< Those of its nodes, with their sizes there.
    all,  ///< Those of the whole, each with a size of 1.
  };
  using MakeTerms = std::function<Terms(const Layer&, const Blocks&, const Partition& groups)>;
  /// The sum of the terms of all layers. The layers must outlive it.
  [[nodiscard]] std::unique_ptr<Term> term(const Blocks& blocks, const Partition& groups, Groups known,
                                           const MakeTerms& make_terms) const;

 private:
  class SumTerm;
  struct Copy {
    std::uint32_t layer;
    NodeId node;
  };
  std::vector<Layer> layers_;
  std::vector<std::uint32_t> offsets_;  ///< Of each node's run of `copies_`.
  std::vector<Copy> copies_;
};

}  // namespace mesoscope::blockmodel
