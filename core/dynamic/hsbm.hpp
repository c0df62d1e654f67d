#pragma once

#include "dynamic/report.hpp"

namespace mesoscope::dynamic {

struct HsbmOptions {
  int max_k = 10;
  int sweeps = 100;
  double concentration = 0.1;
  double layer_concentration = 0.5;
  TimeOptions time;
};

/// The hierarchical block model of Amini, Paez and Lin, arXiv:1904.05330, by Gibbs sampling. Each layer sorts
/// its nodes into local groups, each of which takes a community from a pool that all layers share, with one
/// block matrix. It uses neither the order of the layers nor that a node is the same in two of them.
[[nodiscard]] Result hsbm(const Dataset& data, const HsbmOptions& options = {}, const Context& context = {});

}  // namespace mesoscope::dynamic
