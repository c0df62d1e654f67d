#pragma once

#include "base/context.hpp"
#include "graph/dataset.hpp"

/// Tables of points in the shapes on which clustering methods are usually compared.
namespace mesoscope {

struct CurveOptions {
  int points = 500;
  double noise = 0.05;
};
[[nodiscard]] Dataset moon_points(const CurveOptions& options, const Context& context = {});

struct CircleOptions {
  CurveOptions curve;
  double ratio = 0.5;
};
[[nodiscard]] Dataset circle_points(const CircleOptions& options, const Context& context = {});

struct BlobOptions {
  int points = 300;
  int k = 3;
  int dimensions = 2;
  double spread = 1;
  double stretch = 1;
};
/// Gaussian clouds whose centres lie at least 6 apart. @throws UsageError
[[nodiscard]] Dataset blob_points(const BlobOptions& options, const Context& context = {});

}  // namespace mesoscope
