#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "blockmodel/layers.hpp"

namespace mesoscope::blockmodel {

enum class SliceBy { layer, time, weight };

/// The edges of a network in their finest slices: its layers, or narrow ranges of time or of weight. The
/// layers of a model are sets of these cells, given as a partition of them. Every choice of layers then
/// describes the same data, the cell of each edge included, and so all can be compared.
class Cells {
 public:
  /// @throws DataError
  Cells(const Dataset& data, SliceBy by);

  SliceBy by() const { return by_; }
  /// Whether a layer must be a run of cells.
  bool ordered() const { return by_ != SliceBy::layer; }
  GroupId count() const { return static_cast<GroupId>(sizes_.size()); }
  const Network& collapsed() const { return collapsed_; }
  /// The edges in each cell.
  std::span<const Count> sizes() const { return sizes_; }
  /// The least and the greatest time or weight in a cell, or twice the number of its layer in the data.
  double low(GroupId cell) const { return ranges_[cell].first; }
  double high(GroupId cell) const { return ranges_[cell].second; }

  [[nodiscard]] std::vector<LayerEdges> edges(const Partition& layers) const;
  /// What it takes to name the layers, and to deal each one's edges out to its cells at random.
  [[nodiscard]] double length(const Partition& layers) const;
  /// So many runs with about as many cells in each.
  [[nodiscard]] Partition even_layers(GroupId layers) const;
  /// The layers that suit these groups of nodes under the covariate model: the best runs, by dynamic
  /// programming, or if the cells have no order the best that greedy merging finds.
  [[nodiscard]] Partition best_layers(const Partition& groups, std::optional<int> wanted,
                                      const Context& context) const;

 private:
  struct Tie {
    NodeId source, target;
    GroupId cell;
    Count count;
    auto operator<=>(const Tie&) const = default;
  };
  class Tallies;
  Network read(const Dataset& data);
  /// The log number of orders in which the layers' edges could stand.
  double log_orders(const Partition& layers) const;
  double naming_length(const Partition& layers) const;
  Partition best_runs(Tallies& tallies, std::optional<int> wanted, const Context& context) const;
  Partition best_sets(Tallies& tallies, std::optional<int> wanted, const Context& context) const;

  SliceBy by_;
  std::vector<Tie> ties_;  ///< Ascending.
  std::vector<Count> sizes_;
  std::vector<std::pair<double, double>> ranges_;
  Network collapsed_;
};

}  // namespace mesoscope::blockmodel
