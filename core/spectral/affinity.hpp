#pragma once

#include <optional>

#include "graph/dataset.hpp"
#include "spectral/neighbours.hpp"

/// From a table of points to a network of similar ones.
namespace mesoscope {

enum class KernelWidth { local, global };

struct AffinityOptions {
  Metric metric = Metric::l2;
  int neighbours = 10;
  bool standardise = false;
  bool mutual = false;
  KernelWidth width = KernelWidth::local;
  std::optional<double> sigma;
  std::string kernels;  ///< Such as "2*l2(height,weight) + hamming(a,b)", in place of `metric`.
  bool operator==(const AffinityOptions&) const = default;
};

/// Joins each point to its most similar others. Distances l1 and l2 become similarities through a Gaussian
/// kernel, by default scaled locally (Zelnik-Manor and Perona, NIPS 2004); the others through 1 - distance.
/// @throws UsageError, DataError
[[nodiscard]] Graph affinity_graph(const Dataset& data, const AffinityOptions& options = {},
                                   const Context& context = {});

/// The points, with each column at mean 0 and variance 1 if `standardise`.
[[nodiscard]] Matrix point_coordinates(const Dataset& data, bool standardise);
/// A warning if one column's units drown the others; else nothing.
[[nodiscard]] std::optional<std::string> scale_warning(const Dataset& data);
/// Whether one column's spread is over ten times that of the middling one, as happens when units differ.
[[nodiscard]] bool has_unlike_units(const Dataset& data);
/// A `Requirement`: points have coordinates, whose squares a number can hold.
[[nodiscard]] std::string needs_sound_coordinates(const Dataset& data);

}  // namespace mesoscope
