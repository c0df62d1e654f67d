#pragma once

#include <span>
#include <string>
#include <vector>

#include "figure/colouring.hpp"
#include "figure/figure.hpp"
#include "figure/ruler.hpp"
#include "figure/scene.hpp"

namespace mesoscope {

/// How a figure is to be shown.
struct Presentation {
  const Colouring& groups;  ///< The result's own groups, for marks that stand for groups.
  const Colouring& nodes;   ///< For marks that stand for nodes: the same, or the truth, or an attribute.
  float width = 800;
  float height = 560;
  Paper paper;
  std::span<const std::uint8_t> selected;  ///< A flag a node. If given, the other marks fade.
  bool headings = true;                    ///< Draw the title and the caption.
};

struct Arrangement {
  struct Frame {
    Ruler x, y;
  };
  Scene scene;
  std::vector<Frame> frames;  ///< Of each panel, to turn a click back into data.
};

/// Lays out panels, axes, ticks, marks and legend. Screen and export both draw what this returns.
[[nodiscard]] Arrangement arrange(const Figure& figure, const Presentation& presentation);

/// The nodes that a mark or a legend entry stands for.
[[nodiscard]] std::vector<NodeId> nodes_of_mark(const Figure& figure, MarkRef mark,
                                                const Presentation& presentation);
/// What to say when the pointer rests on a mark. A node's name is left to the caller.
[[nodiscard]] std::string describe_mark(const Figure& figure, MarkRef mark, const Presentation& presentation);

}  // namespace mesoscope
