#pragma once

#include "blockmodel/cells.hpp"
#include "blockmodel/layered_model.hpp"
#include "blockmodel/search.hpp"
#include "method/result.hpp"

namespace mesoscope::blockmodel {

struct LayeredOptions {
  SearchOptions search;
  std::optional<SliceBy> slice_by;
  std::optional<Layering> layering;
  bool merge = true;
  std::optional<int> bins;
  bool nested = false;
  bool degree_corrected = true;
  int samples = 0;
};

/// One way to describe a network in cells.
struct LayeredFit {
  Partition layers;  ///< Of each cell.
  std::shared_ptr<const LayeredModel> model;
  double cells_length = 0;
  Outcome outcome;

  double length() const { return outcome.best.length + cells_length; }
  bool collapsed() const { return model->layers().size() == 1; }
};

/// Fits the collapsed network and its layers, and says which describes the data better. @throws DataError
[[nodiscard]] Result infer_layers(const Dataset& data, const LayeredOptions& options, const Context& context);

/// Of the `chosen` fit. The first of all `fits` is collapsed.
[[nodiscard]] Result report_layers(const Dataset& data, const Cells& cells, std::span<const LayeredFit> fits,
                                   const LayeredFit& chosen, const Context& context);

}  // namespace mesoscope::blockmodel
