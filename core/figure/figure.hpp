#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/matrix.hpp"
#include "graph/partition.hpp"

/// Figures as data. A method says what is where, in the units of its data; figure/arrange.hpp turns
/// that into shapes, and thin painters draw those. figure/charts.hpp builds the usual kinds.
namespace mesoscope {

enum class Mark {
  points,           ///< At (x, y); `sizes` scales the radius.
  line,             ///< Through (x, y) in order.
  band,             ///< Between y and y2 along x.
  bars,             ///< At x, from y2 (or 0) to y; `sizes` gives widths in units of x.
  segments,         ///< From (x, y) to (x2, y2); `sizes` scales the width.
  boxes,            ///< With corners (x, y) and (x2, y2).
  ribbons,          ///< From (x, y) to (x2, y2), reaching `sizes` further along the y axis at both ends.
  cells,            ///< A heat map of `cells`: column c and row r are centred on (c, r).
  group_cells,      ///< The same, but each value is a group, or `no_group` for a gap.
  vertical_rule,    ///< At each x, captioned by `texts`.
  horizontal_rule,  ///< At each y, captioned by `texts`.
  labels,           ///< `texts`, centred on (x, y).
};

enum class Tint {
  series,  ///< The palette's colour number `colour`.
  node,    ///< As the window colours each of `nodes`: by group, by truth, as a pie.
  group,   ///< The colour of each of `groups`, or of the first for a line or band.
  muted,   ///< Grey, for what is only background.
};

/// Marks of one kind. Every array is empty or has one entry a mark; all numbers are finite.
struct Series {
  Mark mark = Mark::points;
  std::string name;  ///< In the legend, unless empty. For cells, what the values are.
  Tint tint = Tint::series;
  std::int32_t colour = 0;
  bool dashed = false;
  std::vector<double> x, y, x2, y2, sizes;
  std::vector<std::string> texts;  ///< Shown on hover, for marks that do not draw them.
  Matrix cells;

  // What a mark stands for, and so what a click on it selects: its members, else its node, else its
  // groups. For cells, `nodes` and `groups` run over the rows and `column_groups` over the columns.
  std::vector<NodeId> nodes;
  std::vector<GroupId> groups;
  std::vector<GroupId> column_groups;
  NodeLists members;
  MESOSCOPE_FIELDS(mark, name, tint, colour, dashed, x, y, x2, y2, sizes, texts, cells, nodes, groups,
                   column_groups, members)
};

enum class Scale { linear, whole, logarithmic, dates, hidden };

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
  bool reversed = false;                ///< A reversed y axis runs downwards.
  std::optional<double> low, high;      ///< Left out, they fit the marks.
  std::vector<std::string> categories;  ///< Names for the positions 0, 1, 2 and so on.
  bool names_groups = false;            ///< Position g is group g, and takes the user's name for it.
  MESOSCOPE_FIELDS(label, scale, reversed, low, high, categories, names_groups)
};

struct Panel {
  std::string title;
  Axis x, y;
  bool equal_scales = false;   ///< A unit is as long on one axis as on the other.
  std::vector<Series> series;  ///< None leaves a gap in the grid.
  MESOSCOPE_FIELDS(title, x, y, equal_scales, series)
};

struct Figure {
  std::string id;  ///< Lower case with dashes; it names the exported file.
  std::string title;
  std::string caption;  ///< How to read it, in a sentence or two.
  std::uint32_t columns = 1;
  std::vector<Panel> panels;
  /// A parameter of the method that the x axis stands for: a click runs it again with that value.
  std::string control;
  MESOSCOPE_FIELDS(id, title, caption, columns, panels, control)
};

}  // namespace mesoscope
