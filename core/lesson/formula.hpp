#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/scene.hpp"

namespace mesoscope {

/// A formula set in type. Its origin is at the left, at half the height of a line of ordinary text.
struct Formula {
  struct Piece {
    std::string text;
    Point at;
    float size;
    bool italic;
  };
  std::vector<Piece> pieces;
  std::vector<Box> rules;
  float width = 0, above = 0, below = 0;
};

using Measure = std::function<float(std::string_view text, float size)>;

/// Sets a small part of TeX: letters, signs, ^, _, braces, \frac, \sqrt, \text, \sum, Greek and the usual
/// relations. @throws UsageError for anything else.
[[nodiscard]] Formula set_formula(std::string_view tex, float size, const Measure& measure);

}  // namespace mesoscope
