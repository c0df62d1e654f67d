#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "figure/scene.hpp"

namespace mesoscope {

/// Groups with their colours and names: what a legend lists.
struct Colouring {
  std::string title = "Group";
  Partition groups;
  Memberships memberships;         ///< If not empty, nodes are drawn as pies.
  std::vector<Colour> colours;     ///< Of each group; the palette serves for those beyond.
  std::vector<std::string> names;  ///< Of each group; one with no name goes by its number.
  MESOSCOPE_FIELDS(title, groups, memberships, colours, names)

  Colour colour(GroupId group) const {
    return group >= 0 && static_cast<std::size_t>(group) < colours.size() ? colours[group]
                                                                          : palette_colour(group);
  }
  [[nodiscard]] std::string name(GroupId group) const;
  /// A dot or a pie.
  void draw_node(Scene& scene, NodeId node, Point centre, float radius, double opacity) const;
};

/// The colours of a figure that do not come from its data.
struct Paper {
  Colour background = rgb(0xffffff);
  Colour ink = rgb(0x1d2430);
  Colour muted = rgb(0x667080);
  Colour grid = rgb(0xe7eaef);
  float text_size = 12;
  MESOSCOPE_FIELDS(background, ink, muted, grid, text_size)
};

struct LegendEntry {
  std::string name;
  Colour colour;
  GroupId group = no_group;  ///< What a click on it selects.
};
/// One entry for each group that has nodes, or is among the `others`.
[[nodiscard]] std::vector<LegendEntry> legend_entries(const Colouring& colouring, Partition others = {});
/// The width that `draw_legend` needs, given that much room at most.
[[nodiscard]] float legend_width(std::span<const LegendEntry> entries, const Paper& paper, float room);
/// As many entries as fit, then a count of the rest.
void draw_legend(Scene& scene, Box area, std::string_view title, std::span<const LegendEntry> entries,
                 const Paper& paper);

}  // namespace mesoscope
