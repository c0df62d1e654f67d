#pragma once

#include <optional>

#include "figure/matrix.hpp"
#include "ui/state/document.hpp"

namespace mesoscope::ui {

/// A number that no other call gives.
[[nodiscard]] int new_stamp();

/// Colour numbers for `groups` that keep the colours which the same nodes have in `earlier`.
[[nodiscard]] std::vector<GroupId> matching_palette(const Partition& groups, const Run* earlier);

/// What the views draw, worked out from a document. `update` costs nothing unless something changed.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  void update(const Document& document, const RunPointer& run, const Display& display,
              const Selection& selection, const Paper& paper);

  const Dataset& data() const { return *data_; }
  /// The edges of the slice that is shown, or all of them.
  const Graph& graph() const { return slice_ != nullptr ? slice_graph_ : data_->graph; }
  const Slice* slice() const { return slice_; }
  bool has_positions() const { return placed_ != nullptr; }
  /// Whether the colours are the run's own groups, so that names and edits apply to them.
  bool shows_own_groups() const { return own_groups_; }
  const NetworkPicture& network();
  const MatrixPicture& matrix();

  Positions positions;  ///< A drag moves these before the document hears of it.
  NetworkStyle style;
  Colouring run_colouring;
  std::vector<std::uint32_t> group_sizes;  ///< Of `style.colouring`.
  std::vector<GroupId> listed_groups;      ///< Those of them that have nodes.
  /// Each takes a new value, unique in the program, when its part changes.
  int graph_stamp = 0, place_stamp = 0, colour_stamp = 0, selection_stamp = 0;

 private:
  void update_colours();
  void update_sizes();

  std::shared_ptr<const Dataset> data_;
  std::shared_ptr<const Positions> placed_;
  RunPointer run_;
  Selection selection_;
  Display display_;
  const Slice* slice_ = nullptr;
  Graph slice_graph_;
  bool own_groups_ = false;
  std::optional<NetworkPicture> network_;
  std::optional<MatrixPicture> matrix_;
};

}  // namespace mesoscope::ui
