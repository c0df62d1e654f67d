#pragma once

#include <imgui.h>

#include "ui/state/stage.hpp"

namespace mesoscope::ui {

/// Draws a network or a matrix that is too large to go shape by shape. Edges, places and colours live in
/// textures, so a frame costs the processor nothing for each of them. The picture is kept between frames
/// and its edges are added a batch at a time, so even a machine with no graphics card keeps answering.
class Overview {
 public:
  enum class Kind { edges, edges_and_nodes, cells };
  Overview() = default;
  Overview(const Overview&) = delete;

  /// For each new graphics context, before its first frame: later it would wait for all the drawing before
  /// it.
  static void compile_shaders();

  /// Adds the picture to the current window, with its top left corner at `origin`.
  void draw(Stage& stage, const Camera& camera, Kind kind, ImVec2 origin);

 private:
  struct Layer {
    unsigned texture = 0, framebuffer = 0;
  };
  /// What the textures and layers hold.
  struct Contents {
    int graph = 0, places = 0, colours = 0, selection = 0;
    Kind kind = Kind::edges;
    bool operator==(const Contents&) const = default;
  };
  void create();
  void upload(Stage& stage, const Contents& wanted);
  void upload_more_edges(Stage& stage);
  void restart(Stage& stage, const Camera& camera);
  void begin_layer(const Layer& layer, Stage& stage) const;
  void draw_batch(Stage& stage);

  int losses_ = -1;
  unsigned vertex_array_ = 0, edges_ = 0, places_ = 0, colours_ = 0;
  Layer edge_layer_, node_layer_;
  int layer_width_ = 0, layer_height_ = 0;
  Contents contents_;
  bool coloured_edges_ = false;
  std::uint32_t edge_count_ = 0;  ///< In the texture: every `sampling_`th of the graph's.
  std::uint32_t edges_sent_ = 0;
  std::uint32_t sampling_ = 1;
  Camera drawn_, last_seen_;
  double moved_at_ = 0;
  int drew_in_frame_ = 0;
  double batch_ = 20'000;
  std::uint32_t stride_ = 1, passes_ = 0, pass_ = 0;
};

}  // namespace mesoscope::ui
