#pragma once

#include <optional>
#include <span>
#include <vector>

#include "figure/camera.hpp"
#include "figure/colouring.hpp"
#include "figure/point_index.hpp"
#include "graph/dataset.hpp"

namespace mesoscope {

/// How the network and its matrix are drawn, apart from where the nodes are and what is in view.
struct NetworkStyle {
  Colouring colouring;
  std::vector<float> sizes;            ///< Each node's radius, 1 being usual; 0 hides it.
  std::vector<std::uint8_t> selected;  ///< A flag a node, or empty. The others fade.
  std::vector<GroupId> edge_groups;    ///< Colours for the edges, or empty.
  std::vector<NodeId> pinned;
  bool labels = true;
  bool arrows = true;
  bool weights = true;
  Paper paper;
  MESOSCOPE_FIELDS(colouring, sizes, selected, edge_groups, pinned, labels, arrows, weights, paper)

  bool faded(NodeId node) const { return !selected.empty() && selected[node] == 0; }
  Colour node_colour(NodeId node) const {
    return colouring.colour(colouring.groups.empty() ? 0 : colouring.groups[node]);
  }
};
inline constexpr float faded_opacity = 0.16F;

/// Radii whose areas grow with the values, within limits that keep every node visible.
[[nodiscard]] std::vector<float> node_sizes(std::span<const double> values);
[[nodiscard]] std::vector<float> degree_sizes(const Graph& graph);

/// The network as dots and lines. Making one takes a pass over the graph; after that, drawing a view
/// takes time in proportion to what is drawn. It keeps references to all that it is given.
class NetworkPicture {
 public:
  NetworkPicture(const Dataset& data, const Graph& graph, std::span<const Point> positions,
                 const NetworkStyle& style);

  /// A camera that shows everything.
  [[nodiscard]] Camera overview(float width, float height) const;
  [[nodiscard]] static float usual_radius(const Camera& camera);
  [[nodiscard]] float radius(NodeId node, const Camera& camera) const {
    return usual_radius(camera) * style_.sizes[node];
  }
  [[nodiscard]] std::optional<NodeId> node_at(Point pixel, const Camera& camera, float slack = 4) const;

  /// So many edges would blot the picture out that only every `stride`th is drawn, and faintly.
  struct Ink {
    float opacity;
    std::uint32_t stride;
  };
  [[nodiscard]] Ink ink(const Camera& camera) const;
  /// The width of an edge's line, 1 being usual.
  [[nodiscard]] float edge_width(double weight) const;

  /// What is in view, if it is little enough to be drawn shape by shape in every frame.
  struct Detail {
    std::vector<NodeId> nodes;
    bool has_nodes = false;
    bool has_edges = false;
  };
  [[nodiscard]] Detail detail(const Camera& camera) const;
  void draw_edges_of(Scene& scene, const Camera& camera, std::span<const NodeId> nodes) const;
  void draw_nodes(Scene& scene, const Camera& camera, std::span<const NodeId> nodes) const;
  /// Names for the largest nodes in view, leaving out any that would cover another. `first` get the first
  /// turn.
  void draw_labels(Scene& scene, const Camera& camera, std::span<const NodeId> first = {}) const;

  /// All that the camera sees, with a legend beside it.
  [[nodiscard]] Scene scene(const Camera& camera) const;

 private:
  void draw_edge(Scene& scene, const Camera& camera, NodeId source, NodeId target, double weight,
                 float opacity, bool arrow) const;

  const Dataset& data_;
  const Graph& graph_;
  std::span<const Point> positions_;
  const NetworkStyle& style_;
  PointIndex index_;
  std::vector<std::uint32_t> edges_after_;  ///< The number of the first edge past each node's own.
  double total_length_ = 0;
  double mean_weight_ = 0;
};

/// Widens a scene by a legend of the colouring.
void append_legend(Scene& scene, const Colouring& colouring, const Paper& paper);

}  // namespace mesoscope
