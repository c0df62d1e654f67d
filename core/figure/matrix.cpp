#include "figure/matrix.hpp"

#include <algorithm>
#include <cmath>

namespace mesoscope {
namespace {

constexpr float bar_width = 7;
constexpr float name_room = 96;
constexpr double least_named_scale = 9;

}  // namespace

MatrixPicture::MatrixPicture(const Dataset& data, const Graph& graph, const NetworkStyle& style)
    : data_(data), graph_(graph), style_(style), ranks_(graph.node_count()) {
  Partition groups = style.colouring.groups;
  groups.resize(graph.node_count(), 0);
  std::ranges::replace(groups, no_group, group_count(groups));
  blocks_ = group_members(groups);
  for (std::size_t block = 0; block < blocks_.size() && !style.colouring.groups.empty(); ++block) {
    std::stable_sort(blocks_.nodes.begin() + blocks_.offsets[block],
                     blocks_.nodes.begin() + blocks_.offsets[block + 1],
                     [&](NodeId a, NodeId b) { return graph.degree(a) > graph.degree(b); });
  }
  for (NodeId rank = 0; rank < ranks_.size(); ++rank) ranks_[blocks_.nodes[rank]] = rank;
}

Camera MatrixPicture::overview(float width, float height) const {
  const auto count = static_cast<float>(ranks_.size());
  Camera camera{.width = width, .height = height};
  camera.fit({0, 0, count, count}, name_room / 2 + 20, 24);
  if (camera.scale < least_named_scale) {
    camera.fit({0, 0, count, count}, 28, least_named_scale - 0.01);
  } else {
    camera.x -= name_room / 2 / camera.scale;
    camera.y -= name_room / 2 / camera.scale;
  }
  return camera;
}

std::optional<NodeId> MatrixPicture::node_at(float coordinate) const {
  if (!(coordinate >= 0 && coordinate < static_cast<float>(ranks_.size()))) return std::nullopt;
  return blocks_.nodes[static_cast<std::size_t>(coordinate)];
}

float MatrixPicture::cell_opacity(const Camera& camera) const {
  const double side = camera.scale * static_cast<double>(ranks_.size());
  const double to_a_pixel = static_cast<double>(graph_.out.neighbours.size()) / (side * side);
  return camera.scale >= 1 ? 1 : static_cast<float>(std::clamp(0.2 / (to_a_pixel + 1e-9), 0.03, 1.0));
}

void MatrixPicture::draw_cells(Scene& scene, const Camera& camera) const {
  // Cells that share a pixel become one shape, which bounds the scene by the picture's size.
  const double least_side = graph_.edge_count > 100'000 ? 2 : 1;
  const auto side = static_cast<float>(std::max(camera.scale, least_side));
  const bool shared = camera.scale < least_side;
  const auto columns = static_cast<std::size_t>(camera.width / side) + 1;
  std::vector<std::uint32_t> shape_at(shared ? columns * (static_cast<std::size_t>(camera.height / side) + 1)
                                             : 0);
  const float opacity = cell_opacity(camera) / (shared ? side * side : 1);
  const Box picture = {shared ? 0 : -side, shared ? 0 : -side, camera.width, camera.height};
  std::vector<float> clearness;  // Of each shape: what its cells leave uncovered.
  const std::size_t first = scene.shapes.size();
  for (NodeId row = 0; row < graph_.node_count(); ++row) {
    for (const NodeId column : graph_.out.row(row)) {
      Point corner = camera.to_picture({static_cast<float>(ranks_[column]), static_cast<float>(ranks_[row])});
      if (!picture.contains(corner)) continue;
      const float clear = 1 - opacity * (style_.faded(row) && style_.faded(column) ? faded_opacity : 1);
      if (shared) {
        corner = {side * std::floor(corner.x / side), side * std::floor(corner.y / side)};
        std::uint32_t& shape = shape_at[static_cast<std::size_t>(corner.y / side) * columns +
                                        static_cast<std::size_t>(corner.x / side)];
        if (shape != 0) {
          clearness[shape - 1] *= clear;
          continue;
        }
        shape = static_cast<std::uint32_t>(clearness.size() + 1);
      }
      const float drawn = side > 4 ? side - 1 : side;
      const Colour colour = style_.node_colour(row);
      scene.rectangle({corner.x, corner.y, corner.x + drawn, corner.y + drawn},
                      colour == style_.node_colour(column) ? colour : style_.paper.muted);
      clearness.push_back(clear);
    }
  }
  for (std::size_t shape = 0; shape < clearness.size(); ++shape) {
    Colour& colour = scene.shapes[first + shape].colour;
    colour = colour.faded(1 - clearness[shape]);
  }
}

void MatrixPicture::draw_frame(Scene& scene, const Camera& camera) const {
  if (ranks_.empty()) return;
  const Paper& paper = style_.paper;
  const auto place = [&](double rank) {
    return camera.to_picture({static_cast<float>(rank), static_cast<float>(rank)});
  };
  const bool named = style_.labels && camera.scale >= least_named_scale;
  const float margin = bar_width + 3 + (named ? name_room : 0);
  // The bars and names stay in view when the matrix is moved under them.
  const Point near = {std::max(place(0).x, margin), std::max(place(0).y, margin)};
  const Point far = place(static_cast<double>(ranks_.size()));
  scene.rectangle({0, 0, camera.width, near.y}, paper.background);
  scene.rectangle({0, 0, near.x, camera.height}, paper.background);

  for (const bool across : {true, false}) {
    const auto along = [&](Point point) { return across ? point.x : point.y; };
    const auto oriented = [&](float on, float off) { return across ? Point{on, off} : Point{off, on}; };
    const float side = across ? near.y : near.x;
    const float end = std::min(along(far), along({camera.width, camera.height}));
    const auto rule = [&](float at) {
      scene.line(oriented(at, side), oriented(at, across ? far.y : far.x), paper.muted.faded(0.3));
    };
    if (end <= along(near)) continue;
    rule(along(near));
    rule(along(far));
    // Stepping by pixels, not by groups, bounds the work.
    for (float at = along(near); at < end;) {
      const float rank = std::clamp(along(camera.to_plane({at + 0.5F, at + 0.5F})), 0.0F,
                                    static_cast<float>(ranks_.size() - 1));
      const std::uint32_t past = *std::ranges::upper_bound(blocks_.offsets, static_cast<std::uint32_t>(rank));
      const float until = std::max(at + 1, std::min(end, along(place(past))));
      const Point first = oriented(at, side - bar_width - 2);
      const Point last = oriented(until, side - 2);
      scene.rectangle({first.x, first.y, last.x, last.y}, style_.node_colour(blocks_.nodes[past - 1]));
      if (until - at >= 8 && until < end) rule(until);
      at = until;
    }
    const auto first_rank = static_cast<std::size_t>(std::max(0.0F, along(camera.to_plane(near)) + 0.5F));
    for (std::size_t rank = first_rank;
         named && rank < ranks_.size() && along(place(static_cast<double>(rank))) < end; ++rank) {
      const NodeId node = blocks_.nodes[rank];
      const float size = std::min(paper.text_size, static_cast<float>(camera.scale));
      scene.text(oriented(along(place(static_cast<double>(rank) + 0.5)), side - bar_width - 6),
                 shortened(data_.label(node), size, name_room - 6),
                 {.size = size,
                  .colour = paper.ink.faded(style_.faded(node) ? 0.35 : 1),
                  .align = across ? Align::left : Align::right,
                  .upright = across});
    }
  }
}

Scene MatrixPicture::scene(const Camera& camera) const {
  Scene scene{.width = camera.width,
              .height = camera.height,
              .background = style_.paper.background,
              .title = data_.name};
  draw_cells(scene, camera);
  draw_frame(scene, camera);
  append_legend(scene, style_.colouring, style_.paper);
  return scene;
}

}  // namespace mesoscope
