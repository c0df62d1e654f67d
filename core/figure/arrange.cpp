#include "figure/arrange.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/marks.hpp"

namespace mesoscope {
namespace {

float widest_label(std::span<const Tick> ticks, float size) {
  float widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, text_width(tick.label, size));
  return widest;
}

bool is_named(const Axis& axis) { return !axis.categories.empty() || axis.names_groups; }

/// Lays out one panel: margins for its ticks, then grid, axes, marks and colour bar.
class PanelArranger {
 public:
  PanelArranger(Scene& scene, const Panel& panel, const Presentation& presentation, Box cell)
      : scene_(scene),
        panel_(panel),
        shown_(presentation),
        paper_(presentation.paper),
        size_(paper_.text_size),
        cell_(cell),
        plot_(cell),
        frame_{fit_ruler(panel, true), fit_ruler(panel, false)} {
    for (const Series& series : panel.series) {
      if (series.mark == Mark::cells) heat_map_ = &series;
    }
  }

  Arrangement::Frame arrange(std::int32_t panel_index) {
    set_margins();
    if (panel_.equal_scales) equalise_scales();
    place_rulers();
    scene_.current = {};
    scene_.text({plot_.centre().x, plot_.top - size_}, shortened(panel_.title, size_, cell_.width()),
                {.size = size_, .colour = paper_.ink, .align = Align::centre, .bold = true});
    draw_x_axis();
    draw_y_axis();
    if (heat_map_ != nullptr) draw_colour_bar();
    for (std::size_t index = 0; index < panel_.series.size(); ++index) {
      scene_.current = {.panel = panel_index, .series = static_cast<std::int32_t>(index)};
      draw_series(scene_, panel_.series[index], frame_, shown_);
    }
    scene_.current = {};
    return frame_;
  }

 private:
  std::vector<Tick> y_ticks() const {
    return choose_ticks(panel_.y, frame_.y,
                        static_cast<int>(plot_.height() / (size_ * (is_named(panel_.y) ? 1.2F : 3.5F))),
                        shown_.groups);
  }

  std::vector<Tick> x_ticks() const {
    const auto ticks = [&](float spacing) {
      return choose_ticks(panel_.x, frame_.x, static_cast<int>(plot_.width() / spacing), shown_.groups);
    };
    if (upright_) return ticks(1.2F * size_);
    return ticks(widest_label(ticks(2 * size_), size_) + size_ * (is_named(panel_.x) ? 0.6F : 3.0F));
  }

  void set_margins() {
    plot_.top += panel_.title.empty() ? size_ / 2 : 2 * size_;
    plot_.right -= heat_map_ != nullptr ? 7 * size_ : size_;
    if (!panel_.x.label.empty()) plot_.bottom -= 1.6F * size_;
    if (panel_.x.scale != Scale::hidden) plot_.bottom -= 1.8F * size_;
    if (!panel_.y.label.empty()) plot_.left += 1.6F * size_;
    // A floor under the width lines up the panels of a grid.
    y_room_ = std::clamp(widest_label(y_ticks(), size_), std::min(2.5F * size_, cell_.width() / 4),
                         cell_.width() / 4);
    if (panel_.y.scale != Scale::hidden) plot_.left += y_room_ + 0.7F * size_;

    // Names that do not fit side by side are turned, unless they are too many to read in any case.
    const std::vector<Tick> all = choose_ticks(panel_.x, frame_.x, 1000, shown_.groups);
    const float widest = widest_label(all, size_);
    const float width = panel_.equal_scales ? std::min(plot_.width(), plot_.height()) : plot_.width();
    const float each = width / static_cast<float>(std::max<std::size_t>(all.size(), 1));
    upright_ = is_named(panel_.x) && widest > 2.5F * size_ && widest + 0.6F * size_ > each &&
               (each > 1.2F * size_ || heat_map_ != nullptr);
    x_room_ = upright_ ? std::min(widest, cell_.height() / 4) : size_;
    plot_.bottom = std::max(plot_.bottom - (x_room_ - size_), plot_.top + 1);
    plot_.right = std::max(plot_.right, plot_.left + 1);
  }

  void equalise_scales() {
    const double x_span = frame_.x.high - frame_.x.low;
    const double y_span = frame_.y.high - frame_.y.low;
    const double scale = std::min(plot_.width() / x_span, plot_.height() / y_span);
    const float x_spare = (plot_.width() - static_cast<float>(scale * x_span)) / 2;
    const float y_spare = (plot_.height() - static_cast<float>(scale * y_span)) / 2;
    plot_ = {plot_.left + x_spare, plot_.top + y_spare, plot_.right - x_spare, plot_.bottom - y_spare};
  }

  void place_rulers() {
    std::tie(frame_.x.from, frame_.x.to) =
        panel_.x.reversed ? std::pair(plot_.right, plot_.left) : std::pair(plot_.left, plot_.right);
    std::tie(frame_.y.from, frame_.y.to) =
        panel_.y.reversed ? std::pair(plot_.top, plot_.bottom) : std::pair(plot_.bottom, plot_.top);
  }

  void draw_x_axis() {
    float below = plot_.bottom;
    if (panel_.x.scale != Scale::hidden) {
      for (const Tick& tick : x_ticks()) {
        const float x = frame_.x.place(tick.value);
        if (!is_named(panel_.x)) scene_.line({x, plot_.top}, {x, plot_.bottom}, paper_.grid);
        scene_.text({x, plot_.bottom + (upright_ ? 0.5F : 1.0F) * size_},
                    upright_ ? shortened(tick.label, size_, x_room_) : tick.label,
                    {.size = size_,
                     .colour = paper_.muted,
                     .align = upright_ ? Align::right : Align::centre,
                     .upright = upright_});
      }
      below += x_room_ + 0.8F * size_;
    }
    scene_.text({plot_.centre().x, below + 0.8F * size_}, shortened(panel_.x.label, size_, cell_.width()),
                {.size = size_, .colour = paper_.ink, .align = Align::centre});
  }

  void draw_y_axis() {
    float beside = plot_.left;
    if (panel_.y.scale != Scale::hidden) {
      for (const Tick& tick : y_ticks()) {
        const float y = frame_.y.place(tick.value);
        if (!is_named(panel_.y)) scene_.line({plot_.left, y}, {plot_.right, y}, paper_.grid);
        scene_.text({plot_.left - size_ / 2, y}, shortened(tick.label, size_, y_room_ + size_ / 2),
                    {.size = size_, .colour = paper_.muted, .align = Align::right});
      }
      beside -= y_room_ + 0.7F * size_;
    }
    scene_.text({beside - size_, plot_.centre().y}, shortened(panel_.y.label, size_, cell_.height()),
                {.size = size_, .colour = paper_.ink, .align = Align::centre, .upright = true});
  }

  void draw_colour_bar() {
    constexpr int steps = 48;
    const auto [low, high] = cell_range(heat_map_->cells);
    const float left = plot_.right + size_;
    const Ruler bar{.low = low, .high = high, .from = plot_.bottom, .to = plot_.top};
    for (int step = 0; step < steps; ++step) {
      const auto edge = [&](int index) {
        return std::round(bar.place(std::lerp(bar.low, bar.high, static_cast<double>(index) / steps)));
      };
      scene_.rectangle({left, edge(step), left + 0.9F * size_, edge(step + 1)},
                       heat_colour((step + 0.5) / steps, paper_));
    }
    const std::vector<Tick> ticks = choose_ticks({}, bar, 5, shown_.groups);
    for (const Tick& tick : ticks) {
      scene_.text({left + 1.3F * size_, bar.place(tick.value)}, tick.label,
                  {.size = size_, .colour = paper_.muted});
    }
    scene_.text({left + 2.3F * size_ + widest_label(ticks, size_), plot_.centre().y},
                shortened(heat_map_->name, size_, cell_.height()),
                {.size = size_, .colour = paper_.ink, .align = Align::centre, .upright = true});
  }

  Scene& scene_;
  const Panel& panel_;
  const Presentation& shown_;
  const Paper& paper_;
  float size_;
  Box cell_, plot_;
  Arrangement::Frame frame_;
  const Series* heat_map_ = nullptr;
  float x_room_ = 0, y_room_ = 0;  ///< For tick labels.
  bool upright_ = false;
};

/// Draws the legend at the right of `area`, and returns the width that it took.
float place_legend(Scene& scene, const Figure& figure, const Presentation& presentation, Box area) {
  std::vector<LegendEntry> entries;
  const Colouring* listed_groups = nullptr;
  Partition passing;  // In time, a group may be drawn that is no node's main group.
  for (const Panel& panel : figure.panels) {
    for (const Series& series : panel.series) {
      if (series.tint == Tint::node) listed_groups = &presentation.nodes;
      if (listed_groups == nullptr && (series.tint == Tint::group || series.mark == Mark::group_cells))
        listed_groups = &presentation.groups;
      if (series.mark == Mark::boxes)
        passing.insert(passing.end(), series.groups.begin(), series.groups.end());
      if (series.mark == Mark::group_cells)
        passing.insert(passing.end(), series.cells.values.begin(), series.cells.values.end());
      const bool plain = series.cells.empty() && (series.tint == Tint::series || series.tint == Tint::muted);
      if (!plain || series.name.empty() || std::ranges::count(entries, series.name, &LegendEntry::name) > 0)
        continue;
      entries.push_back({series.name, series.tint == Tint::muted ? presentation.paper.muted.faded(0.45)
                                                                 : palette_colour(series.colour)});
    }
  }
  const bool groups_alone = listed_groups != nullptr && entries.empty();
  if (listed_groups != nullptr)
    std::ranges::move(
        legend_entries(*listed_groups, listed_groups == &presentation.groups ? passing : Partition()),
        std::back_inserter(entries));
  const float width = legend_width(entries, presentation.paper, area.width() / 3.5F);
  if (width == 0) return 0;
  area.left = area.right - width + presentation.paper.text_size;
  const std::size_t first = scene.shapes.size();
  draw_legend(scene, area, groups_alone ? listed_groups->title : "", entries, presentation.paper);
  // `nodes_of_mark` tells the two colourings apart by this.
  for (Shape& shape : std::span(scene.shapes).subspan(first))
    shape.mark.panel = listed_groups == &presentation.nodes ? 0 : -1;
  return width;
}

}  // namespace

Arrangement arrange(const Figure& figure, const Presentation& presentation) {
  const Paper& paper = presentation.paper;
  const float size = paper.text_size;
  Arrangement result{.scene = {.width = presentation.width,
                               .height = presentation.height,
                               .background = paper.background,
                               .title = figure.title}};
  Scene& scene = result.scene;
  Box area = {size, size, scene.width - size, scene.height - size / 2};
  if (presentation.headings) {
    scene.text({area.left, area.top + 0.7F * size}, shortened(figure.title, 1.3F * size, area.width()),
               {.size = 1.25F * size, .colour = paper.ink, .bold = true});
    area.top += 1.8F * size;
    for (const std::string& line : wrapped(figure.caption, size, area.width())) {
      scene.text({area.left, area.top + 0.7F * size}, line, {.size = size, .colour = paper.muted});
      area.top += 1.4F * size;
    }
    area.top += size;
  }
  area.right -= place_legend(scene, figure, presentation, area);

  const std::size_t columns = std::max(1U, figure.columns);
  const std::size_t rows = std::max<std::size_t>(1, (figure.panels.size() + columns - 1) / columns);
  const float width = std::max(1.0F, area.width() / static_cast<float>(columns));
  const float height = std::max(1.0F, area.height() / static_cast<float>(rows));
  result.frames.resize(figure.panels.size());
  for (std::size_t index = 0; index < figure.panels.size(); ++index) {
    if (figure.panels[index].series.empty()) continue;
    const std::size_t row = index / columns;
    const float left = area.left + width * static_cast<float>(index % columns);
    const float top = area.top + height * static_cast<float>(row);
    result.frames[index] =
        PanelArranger(scene, figure.panels[index], presentation, {left, top, left + width, top + height})
            .arrange(static_cast<std::int32_t>(index));
  }
  return result;
}

}  // namespace mesoscope
