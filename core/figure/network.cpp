#include "figure/network.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/math.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t most_detailed_nodes = 2000;
constexpr std::size_t most_detailed_edge_ends = 9000;
constexpr float largest_size = 2.4F;
constexpr float view_margin = 30;

/// The nodes that are shown, largest first. Sizes need no finer order than a counting sort gives.
std::vector<NodeId> by_size(std::span<const float> sizes) {
  Partition steps(sizes.size());
  std::ranges::transform(sizes, steps.begin(), [](float size) {
    return size > 0 ? static_cast<GroupId>(400 * std::max(0.0F, largest_size - size)) : no_group;
  });
  return group_members(steps).nodes;
}

}  // namespace

std::vector<float> node_sizes(std::span<const double> values) {
  std::vector<float> sizes(values.size(), 1);
  if (values.empty()) return sizes;
  const double floor = std::min(0.0, std::ranges::min(values));
  const double mean =
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()) - floor;
  for (std::size_t node = 0; node < values.size() && mean > 0 && std::isfinite(mean); ++node) {
    const double root = std::sqrt((values[node] - floor) / mean);
    sizes[node] = static_cast<float>(0.45 + (largest_size - 0.45) * root / (root + 2.5));
  }
  return sizes;
}

std::vector<float> degree_sizes(const Graph& graph) {
  std::vector<double> degrees(graph.node_count());
  for (NodeId node = 0; node < graph.node_count(); ++node) degrees[node] = graph.degree(node);
  return node_sizes(degrees);
}

NetworkPicture::NetworkPicture(const Dataset& data, const Graph& graph, std::span<const Point> positions,
                               const NetworkStyle& style)
    : data_(data),
      graph_(graph),
      positions_(positions),
      style_(style),
      index_(positions, by_size(style.sizes)),
      edges_after_(graph.node_count()) {
  std::uint32_t edge = 0;
  graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    edges_after_[source] = ++edge;
    total_length_ += std::sqrt(squared_distance(positions[source], positions[target]));
    mean_weight_ += std::abs(weight) / graph.edge_count;
  });
}

Camera NetworkPicture::overview(float width, float height) const {
  Camera camera{.width = width, .height = height};
  camera.fit(index_.bounds(), 0.08F * std::min(width, height) + 8, 90);
  return camera;
}

float NetworkPicture::usual_radius(const Camera& camera) {
  const auto natural = static_cast<float>(0.2 * camera.scale);
  return 0.7F + natural / (1 + natural / 14);
}

std::optional<NodeId> NetworkPicture::node_at(Point pixel, const Camera& camera, float slack) const {
  const auto reach = static_cast<float>((largest_size * usual_radius(camera) + slack) / camera.scale);
  const std::optional<NodeId> node = index_.nearest(camera.to_plane(pixel), reach);
  if (!node) return node;
  const float limit = radius(*node, camera) + slack;
  return squared_distance(camera.to_picture(positions_[*node]), pixel) <= limit * limit ? node : std::nullopt;
}

NetworkPicture::Ink NetworkPicture::ink(const Camera& camera) const {
  // How many lines would cross a typical pixel, given that a node has one unit of area.
  const double layers = total_length_ / (camera.scale * std::max<double>(1, graph_.node_count()));
  const double opacity = std::clamp(0.26 / std::sqrt(layers + 1e-9), 0.05, 0.5);
  const double stride = std::clamp(opacity * layers / 0.8, 1.0, 1000.0);
  return {static_cast<float>(opacity), std::bit_floor(static_cast<std::uint32_t>(stride))};
}

float NetworkPicture::edge_width(double weight) const {
  if (!style_.weights || !(mean_weight_ > 0)) return 1;
  return static_cast<float>(std::clamp(std::sqrt(std::abs(weight) / mean_weight_), 0.4, 4.0));
}

NetworkPicture::Detail NetworkPicture::detail(const Camera& camera) const {
  Detail detail{.nodes = index_.within(camera.view(view_margin), most_detailed_nodes + 1)};
  std::size_t edge_ends = 0;
  for (const NodeId node : detail.nodes) edge_ends += graph_.degree(node);
  detail.has_nodes = detail.nodes.size() <= most_detailed_nodes;
  detail.has_edges = detail.has_nodes && edge_ends <= most_detailed_edge_ends;
  // Of a small network nothing is left out, so that edges do not vanish as their ends leave the view.
  if (graph_.node_count() <= most_detailed_nodes && graph_.edge_count <= most_detailed_edge_ends / 2)
    detail.nodes = by_size(style_.sizes);
  return detail;
}

void NetworkPicture::draw_edge(Scene& scene, const Camera& camera, NodeId source, NodeId target,
                               double weight, float opacity, bool arrow) const {
  if (style_.sizes[source] == 0 || style_.sizes[target] == 0) return;
  Colour colour = style_.node_colour(source) == style_.node_colour(target) ? style_.node_colour(source)
                                                                           : style_.paper.muted.faded(0.7);
  if (!style_.edge_groups.empty()) {
    const auto row = graph_.out.row(source);
    colour = style_.colouring.colour(
        style_.edge_groups[edges_after_[source] - (row.end() - std::ranges::lower_bound(row, target))]);
    opacity = std::min(1.0F, 1.8F * opacity);
  }
  if (!style_.selected.empty())
    opacity = style_.faded(source) && style_.faded(target) ? opacity * faded_opacity
                                                           : std::min(1.0F, 1.5F * opacity);
  colour = colour.faded(opacity);
  const float width = edge_width(weight) * std::clamp(usual_radius(camera) / 5, 1.0F, 1.5F);
  const Point from = camera.to_picture(positions_[source]);
  Point to = camera.to_picture(positions_[target]);
  const float reach = radius(target, camera);
  if (source == target) {
    std::array<Point, 17> loop;
    for (std::size_t step = 0; step < loop.size(); ++step) {
      const auto [x, y] = math::direction(static_cast<double>(step) / 16);
      loop[step] = {to.x + reach * static_cast<float>(0.8 + 0.8 * x),
                    to.y - reach * static_cast<float>(0.8 + 0.8 * y)};
    }
    return scene.add(Shape::Kind::line, loop, colour, width);
  }
  const float length = std::sqrt(squared_distance(from, to));
  const float head = 4 + 2 * width;
  if (arrow && length > reach + 2 * head) {
    const Point along = {(to.x - from.x) / length, (to.y - from.y) / length};
    const Point tip = {to.x - along.x * (reach + 1), to.y - along.y * (reach + 1)};
    to = {tip.x - along.x * head, tip.y - along.y * head};
    const Point wing = {-0.42F * head * along.y, 0.42F * head * along.x};
    scene.add(Shape::Kind::fan,
              std::array{tip, Point{to.x + wing.x, to.y + wing.y}, Point{to.x - wing.x, to.y - wing.y}},
              colour);
  }
  // The length bounds the number of dashes.
  if (weight < 0 && length < 2000) return scene.dashed_line(std::array{from, to}, colour, width);
  scene.line(from, to, colour, width);
}

void NetworkPicture::draw_edges_of(Scene& scene, const Camera& camera, std::span<const NodeId> nodes) const {
  std::vector<NodeId> sorted(nodes.begin(), nodes.end());
  std::ranges::sort(sorted);
  float ends = 1;
  for (const NodeId node : nodes) ends += static_cast<float>(graph_.degree(node));
  const float opacity = std::min(ink(camera).opacity, 13 / std::sqrt(ends));
  const bool arrow = graph_.directed && style_.arrows && usual_radius(camera) >= 3;
  for (const NodeId node : sorted) {
    graph_.out.for_each(node, [&](NodeId target, double weight) {
      if (graph_.directed || node <= target) draw_edge(scene, camera, node, target, weight, opacity, arrow);
    });
    graph_.incoming().for_each(node, [&](NodeId source, double weight) {
      if ((graph_.directed || source < node) && !std::ranges::binary_search(sorted, source))
        draw_edge(scene, camera, source, node, weight, opacity, arrow);
    });
  }
}

void NetworkPicture::draw_nodes(Scene& scene, const Camera& camera, std::span<const NodeId> nodes) const {
  const bool outlined = usual_radius(camera) >= 3;
  for (const bool faded : {true, false}) {
    for (const NodeId node : nodes) {
      if (style_.faded(node) != faded) continue;
      const Point centre = camera.to_picture(positions_[node]);
      const float size = radius(node, camera);
      if (outlined) scene.circle(centre, size + 1, style_.paper.background);
      style_.colouring.draw_node(scene, node, centre, size, faded ? faded_opacity : 1);
    }
  }
  for (const NodeId node :
       std::span(style_.pinned).first(std::min(style_.pinned.size(), most_detailed_nodes))) {
    scene.circle(camera.to_picture(positions_[node]), 0.35F * radius(node, camera), style_.paper.background);
  }
}

void NetworkPicture::draw_labels(Scene& scene, const Camera& camera, std::span<const NodeId> first) const {
  if (!style_.labels) return;
  const float size = style_.paper.text_size;
  const Box picture = {0, 0, camera.width, camera.height};
  const std::vector<NodeId> in_view =
      index_.within(camera.view(), 400, static_cast<float>(size / camera.scale));
  // While the dots are large, names keep off them; over a haze of small ones, names are few.
  const bool roomy = usual_radius(camera) >= 4;
  std::vector<Box> taken;
  for (const NodeId node : roomy ? in_view : std::vector<NodeId>())
    taken.push_back(around(camera.to_picture(positions_[node]), 0.8F * radius(node, camera)));
  std::vector<NodeId> candidates(first.begin(),
                                 first.begin() + std::min<std::ptrdiff_t>(std::ssize(first), 60));
  candidates.insert(candidates.end(), in_view.begin(), in_view.end());
  std::vector<NodeId> named;
  const std::size_t most = roomy ? 150 : usual_radius(camera) >= 1.8F ? 10 : 0;
  for (std::size_t turn = 0; turn < candidates.size(); ++turn) {
    const NodeId node = candidates[turn];
    if (named.size() >= most && (turn >= first.size() || named.size() >= 12)) break;
    if (style_.faded(node) || style_.sizes[node] == 0 || std::ranges::count(named, node) > 0) continue;
    const std::string name = shortened(data_.label(node), size, 14 * size);
    const Point centre = camera.to_picture(positions_[node]);
    const float half_width = text_width(name, size) / 2;
    const float gap = radius(node, camera) + 3;
    for (const Point offset : {Point{gap + half_width, 0}, Point{-gap - half_width, 0},
                               Point{0, -gap - size / 2}, Point{0, gap + size / 2}}) {
      const Point at = {centre.x + offset.x, centre.y + offset.y};
      const Box box = {at.x - half_width - 2, at.y - 0.6F * size, at.x + half_width + 2, at.y + 0.6F * size};
      const bool inside = picture.contains({box.left, box.top}) && picture.contains({box.right, box.bottom});
      // The node that the user has picked is named even in a crowd.
      const bool insists = turn == 0 && !first.empty() && offset.y > 0;
      if (!inside ||
          (!insists && std::ranges::any_of(taken, [&](const Box& other) { return other.overlaps(box); })))
        continue;
      taken.push_back(box);
      named.push_back(node);
      scene.current = {.series = 0, .index = static_cast<std::int32_t>(node)};
      if (!roomy || turn < first.size()) scene.rectangle(box, style_.paper.background.faded(0.75));
      scene.text(at, name, {.size = size, .colour = style_.paper.ink, .align = Align::centre});
      break;
    }
  }
  scene.current = {};
}

Scene NetworkPicture::scene(const Camera& camera) const {
  Scene scene{.width = camera.width,
              .height = camera.height,
              .background = style_.paper.background,
              .title = data_.name};
  const Detail shown = detail(camera);
  if (shown.has_edges) {
    draw_edges_of(scene, camera, shown.nodes);
  } else {
    const Ink used = ink(camera);
    const Box view = camera.view(1);
    std::uint32_t edge = 0;
    graph_.for_each_edge([&](NodeId source, NodeId target, double weight) {
      if (edge++ % used.stride != 0 ||
          !bounds_of(std::array{positions_[source], positions_[target]}).overlaps(view))
        return;
      draw_edge(scene, camera, source, target, weight, used.opacity, false);
    });
  }
  draw_nodes(scene, camera, index_.within(camera.view(view_margin), SIZE_MAX));
  std::vector<NodeId> selection;
  for (NodeId node = 0; node < style_.selected.size(); ++node) {
    if (!style_.faded(node)) selection.push_back(node);
  }
  draw_labels(scene, camera, selection);
  append_legend(scene, style_.colouring, style_.paper);
  return scene;
}

void append_legend(Scene& scene, const Colouring& colouring, const Paper& paper) {
  const std::vector<LegendEntry> entries = legend_entries(colouring);
  if (entries.empty()) return;
  const float left = scene.width;
  scene.width += legend_width(entries, paper, 20 * paper.text_size) + paper.text_size;
  scene.rectangle({left, 0, scene.width, scene.height}, paper.background);
  draw_legend(scene,
              {left + paper.text_size, paper.text_size, scene.width - paper.text_size / 2,
               scene.height - paper.text_size},
              colouring.title, entries, paper);
}

}  // namespace mesoscope
