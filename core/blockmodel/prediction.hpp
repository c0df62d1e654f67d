#pragma once

#include "blockmodel/inference.hpp"

namespace mesoscope::blockmodel {

struct PredictionOptions {
  int top = 50;
  Options model = {.samples = 50};
  bool nested = true;
  double held_out = 0.1;  ///< The share of the edges that the check hides; 0 for no check.
};

/// The likeliest missing and spurious edges, averaged over the posterior (Guimerà and Sales-Pardo,
/// doi:10.1073/pnas.0908366106), and how well a second fit finds edges that are hidden from it.
[[nodiscard]] Result predict_edges(const Dataset& data, const PredictionOptions& options,
                                   const Context& context);

}  // namespace mesoscope::blockmodel
