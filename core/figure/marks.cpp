#include "figure/marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace mesoscope {
namespace {

class SeriesPainter {
 public:
  SeriesPainter(Scene& scene, const Series& series, const Arrangement::Frame& frame,
                const Presentation& presentation)
      : scene_(scene), series_(series), x_(frame.x), y_(frame.y), shown_(presentation) {
    if (shown_.selected.empty() || series.groups.empty()) return;
    const Partition& groups = shown_.groups.groups;
    group_selected_.resize(group_count(groups));
    for (NodeId node = 0; node < groups.size(); ++node) {
      if (shown_.selected[node] != 0 && groups[node] != no_group) group_selected_[groups[node]] = 1;
    }
  }

  void draw() {
    if (series_.mark == Mark::line || series_.mark == Mark::band) return path();
    if (series_.mark == Mark::cells || series_.mark == Mark::group_cells) return cells();
    for (std::size_t index = 0; index < std::max(series_.x.size(), series_.y.size()); ++index) {
      scene_.current.index = static_cast<std::int32_t>(index);
      mark(index);
    }
  }

 private:
  Point start(std::size_t index) const { return {x_.place(series_.x[index]), y_.place(series_.y[index])}; }
  Point end(std::size_t index) const { return {x_.place(series_.x2[index]), y_.place(series_.y2[index])}; }
  double size(std::size_t index, double usual = 1) const {
    return series_.sizes.empty() ? usual : series_.sizes[index];
  }

  bool selected(GroupId group) const {
    return group >= 0 && group < std::ssize(group_selected_) && group_selected_[group] != 0;
  }

  /// Marks that hold no selected node fade.
  double opacity(std::size_t index) const {
    const auto is_selected = [&](NodeId node) { return shown_.selected[node] != 0; };
    if (shown_.selected.empty()) return 1;
    bool lit = true;
    if (series_.members.size() > 0) {
      lit = std::ranges::any_of(series_.members[index], is_selected);
    } else if (!series_.nodes.empty()) {
      lit = is_selected(series_.nodes[index]);
    } else if (!series_.groups.empty()) {
      lit = selected(series_.groups[index]);
    }
    return lit ? 1 : 0.15;
  }

  Colour colour(std::size_t index) const {
    Colour base = palette_colour(series_.colour);
    if (series_.tint == Tint::muted) base = shown_.paper.muted.faded(0.45);
    if (series_.tint == Tint::group) base = shown_.groups.colour(series_.groups[index]);
    if (series_.tint == Tint::node && !shown_.nodes.groups.empty())
      base = shown_.nodes.colour(shown_.nodes.groups[series_.nodes[index]]);
    return base.faded(opacity(index));
  }

  void stroke(std::span<const Point> points, Colour tint, float width) {
    if (series_.dashed) return scene_.dashed_line(points, tint, width);
    scene_.add(Shape::Kind::line, points, tint, width);
  }

  void path() {
    if (series_.x.size() < 2) return;
    std::vector<Point> points;
    for (std::size_t index = 0; index < series_.x.size(); ++index) {
      points.push_back(start(index));
      if (series_.mark == Mark::band) points.push_back({points.back().x, y_.place(series_.y2[index])});
    }
    if (series_.mark == Mark::band) return scene_.add(Shape::Kind::strip, points, colour(0).faded(0.2));
    stroke(points, colour(0), 1.8F);
  }

  void mark(std::size_t index) {
    const Paper& paper = shown_.paper;
    const std::string_view text = series_.texts.empty() ? std::string_view() : series_.texts[index];
    switch (series_.mark) {
      case Mark::points: {
        const float room = std::sqrt(x_.length() * y_.length() / static_cast<float>(series_.x.size()));
        const auto radius = static_cast<float>(std::clamp(0.14F * room, 1.6F, 4.0F) * size(index));
        if (series_.tint != Tint::node) return scene_.circle(start(index), radius, colour(index));
        return shown_.nodes.draw_node(scene_, series_.nodes[index], start(index), radius,
                                      0.9 * opacity(index));
      }
      case Mark::bars: {
        const double half = size(index, 0.8) / 2;
        return scene_.rectangle(
            {x_.place(series_.x[index] - half), y_.place(series_.y[index]), x_.place(series_.x[index] + half),
             y_.place(series_.y2.empty() ? 0 : series_.y2[index])},
            colour(index));
      }
      case Mark::segments:
        return stroke(std::array{start(index), end(index)}, colour(index), static_cast<float>(size(index)));
      case Mark::boxes:
        return scene_.rectangle({start(index).x, start(index).y, end(index).x, end(index).y}, colour(index));
      case Mark::ribbons:
        return ribbon(index);
      case Mark::vertical_rule: {
        const float x = x_.place(series_.x[index]);
        const float top = std::min(y_.from, y_.to);
        stroke(std::array{Point{x, top}, Point{x, top + y_.length()}}, colour(index), 1.4F);
        const bool fits = x + 6 + text_width(text, paper.text_size) < std::max(x_.from, x_.to);
        // Captions step down, so that those of nearby rules do not run into each other.
        const auto row = static_cast<float>((scene_.current.series + index) % 3);
        return caption({x + (fits ? 6.0F : -6.0F), top + (0.8F + 1.3F * row) * paper.text_size}, text,
                       fits ? Align::left : Align::right);
      }
      case Mark::horizontal_rule: {
        const float y = y_.place(series_.y[index]);
        stroke(std::array{Point{x_.from, y}, Point{x_.to, y}}, colour(index), 1.4F);
        return caption({std::max(x_.from, x_.to) - 4, y - 0.8F * paper.text_size}, text, Align::right);
      }
      default:
        return scene_.text(start(index), text,
                           {.size = paper.text_size, .colour = paper.ink, .align = Align::centre});
    }
  }

  /// On a patch of paper, since a rule often stands where the data peaks.
  void caption(Point at, std::string_view text, Align align) {
    if (text.empty()) return;
    const Paper& paper = shown_.paper;
    const float width = text_width(text, paper.text_size);
    const float left = align == Align::left ? at.x : at.x - width;
    scene_.rectangle(
        {left - 2, at.y - 0.6F * paper.text_size, left + width + 2, at.y + 0.6F * paper.text_size},
        paper.background.faded(0.8));
    scene_.text(at, text, {.size = paper.text_size, .colour = paper.ink, .align = align});
  }

  void ribbon(std::size_t index) {
    constexpr int steps = 16;
    std::vector<Point> sides;
    for (int step = 0; step <= steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      const float x = x_.place(std::lerp(series_.x[index], series_.x2[index], share));
      const double y = std::lerp(series_.y[index], series_.y2[index], share * share * (3 - 2 * share));
      sides.push_back({x, y_.place(y)});
      sides.push_back({x, y_.place(y + size(index))});
    }
    scene_.add(Shape::Kind::strip, sides, colour(index).faded(0.45));
  }

  void cells() {
    const Matrix& cells = series_.cells;
    const auto [low, high] = cell_range(cells);
    // Cells smaller than a pixel or two are sampled, which bounds the shapes by the picture's size.
    const auto stride = [](std::uint32_t count, float pixels) {
      return 1 + static_cast<std::uint32_t>(static_cast<float>(count) / std::clamp(pixels, 1.0F, 300.0F));
    };
    const std::uint32_t down = stride(cells.rows, y_.length());
    const std::uint32_t across = stride(cells.columns, x_.length());
    for (std::uint32_t row = 0; row < cells.rows; row += down) {
      for (std::uint32_t column = 0; column < cells.columns; column += across) {
        const double value = cells(row, column);
        const bool grouped = series_.mark == Mark::group_cells;
        if (grouped && value < 0) continue;
        Colour fill = grouped ? shown_.groups.colour(static_cast<GroupId>(std::min(value, 1e9)))
                              : heat_colour((value - low) / (high - low), shown_.paper);
        if (!grouped && value == 0 && low == 0) fill = mix(shown_.paper.background, shown_.paper.grid, 0.5);
        const bool lit = !series_.column_groups.empty() && selected(series_.column_groups[column]);
        const Box box = {std::round(x_.place(column - 0.5)), std::round(y_.place(row - 0.5)),
                         std::round(x_.place(column + across - 0.5)), std::round(y_.place(row + down - 0.5))};
        scene_.current.index = static_cast<std::int32_t>(row * cells.columns + column);
        const double shown_opacity = lit ? 1 : opacity(row);
        scene_.rectangle(box, fill.faded(std::max(shown_opacity, 0.3)));
        const float text_size = 0.9F * shown_.paper.text_size;
        if (grouped || value == 0 || shown_opacity < 1 || std::abs(box.height()) < 1.4F * text_size) continue;
        const std::string text = rounded_number(value, 2);
        if (text_width(text, text_size) + 4 > std::abs(box.width())) continue;
        scene_.text(
            box.centre(), text,
            {.size = text_size, .colour = rgb(is_dark(fill) ? 0xffffff : 0x1d2430), .align = Align::centre});
      }
    }
  }

  Scene& scene_;
  const Series& series_;
  const Ruler& x_;
  const Ruler& y_;
  const Presentation& shown_;
  std::vector<std::uint8_t> group_selected_;
};

}  // namespace

void draw_series(Scene& scene, const Series& series, const Arrangement::Frame& frame,
                 const Presentation& presentation) {
  SeriesPainter(scene, series, frame, presentation).draw();
}

std::pair<double, double> cell_range(const Matrix& cells) {
  double low = 0;
  double high = 0;
  for (const double value : cells.values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  return {low, high > low ? high : 1};
}

std::vector<NodeId> nodes_of_mark(const Figure& figure, MarkRef mark, const Presentation& presentation) {
  std::vector<NodeId> nodes;
  const auto add_groups = [&](const Partition& groups, GroupId first, GroupId second) {
    for (NodeId node = 0; node < groups.size(); ++node) {
      if (groups[node] != no_group && (groups[node] == first || groups[node] == second))
        nodes.push_back(node);
    }
  };
  if (mark.index < 0) return nodes;
  if (mark.is_legend()) {
    add_groups((mark.panel == 0 ? presentation.nodes : presentation.groups).groups, mark.index, no_group);
    return nodes;
  }
  const Series& series = figure.panels[mark.panel].series[mark.series];
  const std::uint32_t columns = std::max(1U, series.cells.columns);
  const std::uint32_t row = mark.index / columns;
  if (series.members.size() > 0) return {series.members[row].begin(), series.members[row].end()};
  if (!series.nodes.empty()) return {series.nodes[row]};
  add_groups(presentation.groups.groups, series.groups.empty() ? no_group : series.groups[row],
             series.column_groups.empty() ? no_group : series.column_groups[mark.index % columns]);
  return nodes;
}

std::string describe_mark(const Figure& figure, MarkRef mark, const Presentation& presentation) {
  if (mark.series < 0 || mark.index < 0) return {};
  const Panel& panel = figure.panels[mark.panel];
  const Series& series = panel.series[mark.series];
  std::string text;
  const auto add_line = [&](std::string_view label, const std::string& value) {
    text += concat(text.empty() ? "" : "\n", label, label.empty() ? "" : ": ", value);
  };
  const auto add_axis = [&](const Axis& axis, double value) {
    if (axis.scale == Scale::hidden) return;
    if (axis.names_groups) return add_line("", presentation.groups.name(static_cast<GroupId>(value)));
    const bool named = value >= 0 && value < static_cast<double>(axis.categories.size());
    add_line(axis.label, named                        ? axis.categories[static_cast<std::size_t>(value)]
                         : axis.scale == Scale::dates ? date_text(value)
                                                      : rounded_number(value));
  };
  if (!series.cells.empty()) {
    const std::uint32_t row = mark.index / series.cells.columns;
    const double value = series.cells.values[mark.index];
    add_axis(panel.y, row);
    add_axis(panel.x, mark.index % series.cells.columns);
    add_line(series.name, series.mark == Mark::cells ? rounded_number(value)
                                                     : presentation.groups.name(static_cast<GroupId>(value)));
    return text;
  }
  if (series.tint == Tint::group) add_line("", presentation.groups.name(series.groups[mark.index]));
  if (!series.texts.empty()) add_line("", series.texts[mark.index]);
  if (series.mark == Mark::points || series.mark == Mark::bars) {
    add_axis(panel.x, series.x[mark.index]);
    add_axis(panel.y, series.y[mark.index] - (series.y2.empty() ? 0 : series.y2[mark.index]));
  }
  return text;
}

}  // namespace mesoscope
