#include "links/figures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "figure/charts.hpp"

namespace mesoscope {
namespace {

const Axis similarity_axis{.label = "Similarity at which edges are joined", .low = 0, .high = 1};

void add_segment(Series& series, double x, double y, double x2, double y2) {
  series.x.push_back(x);
  series.y.push_back(y);
  series.x2.push_back(x2);
  series.y2.push_back(y2);
}

}  // namespace

Figure density_figure(const EdgeHierarchy& tree, double threshold) {
  // The density holds from one level down to the next. Of levels too close to see, the densest is drawn.
  std::vector<EdgeHierarchy::Level> shown = {{1, 0}};
  for (const EdgeHierarchy::Level& level : tree.levels) {
    if (static_cast<int>(1000 * level.similarity) != static_cast<int>(1000 * shown.back().similarity)) {
      shown.push_back(level);
    } else if (level.density > shown.back().density) {
      shown.back() = level;
    }
  }
  Series curve{.mark = Mark::line};
  for (std::size_t index = 0; index < shown.size(); ++index) {
    curve.x.insert(curve.x.end(),
                   {shown[index].similarity, index + 1 < shown.size() ? shown[index + 1].similarity : 0});
    curve.y.insert(curve.y.end(), 2, shown[index].density);
  }
  return {.id = "partition-density",
          .title = "Partition density",
          .caption =
              "How close the communities are to cliques, for each place of the cut. Further left they are "
              "fewer and larger.",
          .panels = {{.x = similarity_axis,
                      .y = {.label = "Partition density", .low = 0},
                      .series = {std::move(curve), marker(threshold, "Cut")}}},
          .control = "threshold"};
}

Figure dendrogram_figure(const EdgeHierarchy& tree, const Partition& edge_groups, std::uint32_t merge_count,
                         double threshold) {
  struct Branch {
    std::uint32_t size, place;
    GroupId group;  ///< `no_group` if it begins beyond the cut.
    double start, middle;
    bool open = true;
  };
  const std::uint32_t least = 1 + tree.edge_count / 400;
  Series inside{.mark = Mark::segments, .tint = Tint::group},
      beyond{.mark = Mark::segments, .tint = Tint::muted};
  const auto draw = [&](const Branch& branch, double end) {
    const double cut = branch.group == no_group ? branch.start : std::clamp(threshold, end, branch.start);
    if (cut > end) add_segment(beyond, cut, branch.middle, end, branch.middle);
    if (cut == branch.start) return;
    add_segment(inside, branch.start, branch.middle, cut, branch.middle);
    inside.groups.push_back(branch.group);
  };
  std::vector<Branch> branches;
  branches.reserve(tree.edge_count + tree.merges.size());
  for (std::uint32_t edge = 0; edge < tree.edge_count; ++edge)
    branches.push_back({1, tree.places[edge], edge_groups[edge], 1, tree.places[edge] + 0.5});
  for (const EdgeHierarchy::Merge& merge : tree.merges) {
    branches[merge.first].open = branches[merge.second].open = false;
    const Branch large = branches[merge.first], small = branches[merge.second];
    const bool below_cut = branches.size() - tree.edge_count < merge_count;
    const std::uint32_t size = large.size + small.size;
    Branch joined{size, large.place, below_cut ? large.group : no_group, std::min(1.0, merge.similarity),
                  large.place + size / 2.0};
    if (small.size >= least) {
      draw(large, joined.start);
      draw(small, joined.start);
      add_segment(below_cut ? inside : beyond, joined.start, large.middle, joined.start, small.middle);
      if (below_cut) inside.groups.push_back(joined.group);
      joined.middle = (large.middle + small.middle) / 2;
    } else if (large.size >= least) {  // A twig too small to draw leaves the branch as it is.
      joined = {size, large.place, large.group, large.start, large.middle};
    }
    branches.push_back(joined);
  }
  for (const Branch& branch : branches) {
    if (branch.open && branch.size >= least) draw(branch, 0);
  }
  return {.id = "dendrogram",
          .title = "Dendrogram of the edges",
          .caption = concat(
              "Edges start on the right, and join as less similarity is asked of them. Each branch that "
              "crosses the cut is a community.",
              least > 1 ? concat(" Branches of under ", counted(least, "edge"), " are not drawn.") : ""),
          .panels = {{.x = similarity_axis,
                      .y = {.scale = Scale::hidden, .reversed = true},
                      .series = {std::move(beyond), std::move(inside), marker(threshold, "Cut")}}},
          .control = "threshold"};
}

}  // namespace mesoscope
