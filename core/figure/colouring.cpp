#include "figure/colouring.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mesoscope {

std::string Colouring::name(GroupId group) const {
  if (group == no_group) return "None";
  const bool named = static_cast<std::size_t>(group) < names.size() && !names[group].empty();
  return named ? names[group] : concat("Group ", group);
}

void Colouring::draw_node(Scene& scene, NodeId node, Point centre, float radius, double opacity) const {
  if (memberships.empty() || memberships.groups_of(node).size() < 2) {
    scene.circle(centre, radius, colour(node < groups.size() ? groups[node] : 0).faded(opacity));
    return;
  }
  double start = 0;
  for (std::uint32_t entry = memberships.offsets[node]; entry < memberships.offsets[node + 1]; ++entry) {
    const double end = std::min(1.0, start + memberships.shares[entry]);
    scene.wedge(centre, radius, start, end, colour(memberships.groups[entry]).faded(opacity));
    start = end;
  }
}

std::vector<LegendEntry> legend_entries(const Colouring& colouring, Partition others) {
  std::vector<LegendEntry> entries;
  others.insert(others.end(), colouring.groups.begin(), colouring.groups.end());
  const std::vector<std::uint32_t> sizes = group_sizes(others);
  for (GroupId group = 0; group < std::ssize(sizes); ++group) {
    if (sizes[group] > 0) entries.push_back({colouring.name(group), colouring.colour(group), group});
  }
  return entries;
}

float legend_width(std::span<const LegendEntry> entries, const Paper& paper, float room) {
  if (entries.empty()) return 0;
  float widest = 5 * paper.text_size;
  for (const LegendEntry& entry : entries.first(std::min<std::size_t>(entries.size(), 100))) {
    widest = std::max(widest, text_width(entry.name, paper.text_size));
  }
  return std::min(room, widest + 2.5F * paper.text_size);
}

void draw_legend(Scene& scene, Box area, std::string_view title, std::span<const LegendEntry> entries,
                 const Paper& paper) {
  const float size = paper.text_size;
  const float line = 1.6F * size;
  float y = area.top + line / 2;
  if (!title.empty()) {
    scene.text({area.left, y}, shortened(title, size, area.width()),
               {.size = size, .colour = paper.muted, .bold = true});
    y += line;
  }
  for (std::size_t index = 0; index < entries.size(); ++index, y += line) {
    if (y + 1.5F * line > area.bottom && index + 1 < entries.size()) {
      scene.current = {};
      scene.text({area.left, y},
                 concat("and ", grouped_number(static_cast<std::int64_t>(entries.size() - index)), " more"),
                 {.size = size, .colour = paper.muted});
      break;
    }
    scene.current = {.index = entries[index].group};
    scene.rectangle({area.left, y - line / 2, area.right, y + line / 2}, paper.background.faded(0));
    scene.circle({area.left + size / 2, y}, 0.42F * size, entries[index].colour);
    scene.text({area.left + 1.4F * size, y}, shortened(entries[index].name, size, area.width() - 1.4F * size),
               {.size = size, .colour = paper.ink});
  }
  scene.current = {};
}

}  // namespace mesoscope
