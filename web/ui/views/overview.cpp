#include "ui/views/overview.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "ui/kit/frame.hpp"
#include "ui/kit/gl.hpp"
#include "ui/kit/theme.hpp"

namespace mesoscope::ui {
namespace {

constexpr std::uint32_t texture_width = 2048;
constexpr std::uint32_t most_edges = 2'000'000;
/// So many are sent to the texture in one frame, since a million at once would hold the window up.
constexpr std::uint32_t edges_a_frame = 64 * texture_width;

// It mirrors the colour rules of core/figure/network.cpp and matrix.cpp. A colour's alpha is 0 if its node
// fades.
constexpr const char* vertex_shader = R"(
precision highp float;
precision highp int;
uniform highp usampler2D edges;  // source, target, own colour or 0, width
uniform highp sampler2D places;  // x, y, size
uniform lowp sampler2D colours;
uniform vec4 camera;             // centre, then half-screens a unit
uniform ivec4 job;               // mode, first edge, step, whether some nodes are selected
uniform vec4 look;               // opacity, size in pixels, opacity of what fades, whether weights show
uniform vec4 muted;
out vec4 colour;
out float diameter;
ivec2 at(int index) { return ivec2(index & 2047, index >> 11); }
void main() {
  vec2 place;
  bool hidden;
  diameter = 0.0;
  if (job.x >= 3) {  // Nodes: first those that fade, then the others.
    vec4 node = texelFetch(places, at(gl_VertexID), 0);
    colour = texelFetch(colours, at(gl_VertexID), 0);
    hidden = node.z == 0.0 || (colour.a > 0.5) == (job.x == 3);
    colour.a = job.x == 3 ? look.z : 1.0;
    place = node.xy;
    diameter = node.z * look.y;
    gl_PointSize = diameter + 1.0;
  } else {
    bool second = job.x < 2 && (gl_VertexID & 1) == 1;
    uvec4 edge = texelFetch(edges, at(job.y + job.z * (job.x < 2 ? gl_VertexID >> 1 : gl_VertexID)), 0);
    ivec2 near = at(int(second ? edge.y : edge.x)), far = at(int(second ? edge.x : edge.y));
    vec4 from = texelFetch(places, near, 0), to = texelFetch(places, far, 0);
    vec4 from_colour = texelFetch(colours, near, 0), to_colour = texelFetch(colours, far, 0);
    hidden = from.z == 0.0 || to.z == 0.0;
    colour = from_colour.rgb == to_colour.rgb ? vec4(from_colour.rgb, 1.0) : muted;
    if (job.x == 0) {  // Lines.
      if (edge.z != 0u) colour = vec4(vec3(uvec3(edge.z, edge.z >> 8, edge.z >> 16) & 255u) / 255.0, 1.8);
      colour.a *= mix(1.0, float(edge.w) / 256.0, look.w);
      place = from.xy;
    } else {  // Cells, mirrored or not.
      place = vec2(to.x, from.x) + 0.5;
    }
    if (job.w == 1) colour.a *= from_colour.a + to_colour.a < 0.5 ? look.z : job.x == 0 ? 1.5 : 1.0;
    colour.a *= look.x;
    gl_PointSize = look.y;
  }
  gl_Position = hidden ? vec4(9.0, 9.0, 9.0, 1.0) : vec4((place - camera.xy) * camera.zw, 0.0, 1.0);
})";

constexpr const char* fragment_shader = R"(
precision highp float;
in vec4 colour;
in float diameter;
out vec4 pixel;
void main() {
  float cover = diameter == 0.0 ? 1.0 : clamp(diameter / 2.0 + 0.5 - length(gl_PointCoord - 0.5) * (diameter + 1.0), 0.0, 1.0);
  pixel = vec4(colour.rgb, 1.0) * min(colour.a, 1.0) * cover;
})";

using EdgeTexel = std::array<std::uint32_t, 4>;

GLuint program = 0;
struct {
  GLint camera, job, look, muted;
} uniforms;
constexpr GLint edges_unit = 2, places_unit = 1, colours_unit = 0;

GLuint make_texture(GLint filter) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  for (const GLenum which : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, which, filter);
  for (const GLenum which : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, which, GL_CLAMP_TO_EDGE);
  return texture;
}

GLsizei rows_for(std::size_t count) {
  return static_cast<GLsizei>((count + texture_width - 1) / texture_width);
}

/// Room for this many items in whole rows of a texture.
template <class Texel>
std::vector<Texel> texel_rows(std::size_t count) {
  return std::vector<Texel>(rows_for(count + 1) * texture_width);
}

template <class Texel>
void fill_texture(GLuint texture, const std::vector<Texel>& texels, GLint storage, GLenum format,
                  GLenum type) {
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, storage, texture_width, static_cast<GLsizei>(texels.size() / texture_width),
               0, format, type, texels.data());
}

void blend_premultiplied() { glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); }

}  // namespace

void Overview::compile_shaders() {
  program = glCreateProgram();
  for (const auto& [type, source] : {std::pair<GLenum, const char*>(GL_VERTEX_SHADER, vertex_shader),
                                     {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 2, std::array{shader_version, source}.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  glUniform1i(glGetUniformLocation(program, "edges"), edges_unit);
  glUniform1i(glGetUniformLocation(program, "places"), places_unit);
  glUniform1i(glGetUniformLocation(program, "colours"), colours_unit);
  uniforms = {glGetUniformLocation(program, "camera"), glGetUniformLocation(program, "job"),
              glGetUniformLocation(program, "look"), glGetUniformLocation(program, "muted")};
}

void Overview::create() {
  losses_ = graphics_losses;
  contents_ = {};
  layer_width_ = 0;
  glGenVertexArrays(1, &vertex_array_);
  for (unsigned* texture : {&edges_, &places_, &colours_}) *texture = make_texture(GL_NEAREST);
  for (Layer* layer : {&edge_layer_, &node_layer_}) {
    layer->texture = make_texture(GL_LINEAR);
    glGenFramebuffers(1, &layer->framebuffer);
  }
}

void Overview::upload_more_edges(Stage& stage) {
  const NetworkStyle& style = stage.style;
  const Graph& graph = stage.graph();
  const std::uint32_t first = edges_sent_;
  const std::uint32_t end = std::min(edge_count_, first + edges_a_frame);
  auto texels = texel_rows<EdgeTexel>(end - first);
  const NetworkPicture* weighing =
      graph.weighted() && contents_.kind != Kind::cells ? &stage.network() : nullptr;
  std::uint32_t edge = 0;
  graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    if (edge++ != edges_sent_ * sampling_ || edges_sent_ == end) return;
    texels[edges_sent_++ - first] = {
        source, target, coloured_edges_ ? packed(style.colouring.colour(style.edge_groups[edge - 1])) : 0,
        weighing != nullptr ? static_cast<std::uint32_t>(256 * weighing->edge_width(weight)) : 256};
  });
  glBindTexture(GL_TEXTURE_2D, edges_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows_for(first), texture_width, rows_for(end - first), GL_RGBA_INTEGER,
                  GL_UNSIGNED_INT, texels.data());
}

void Overview::upload(Stage& stage, const Contents& wanted) {
  const NetworkStyle& style = stage.style;
  const Graph& graph = stage.graph();
  const bool cells = wanted.kind == Kind::cells;
  const bool recoloured = wanted.colours != contents_.colours;
  if (wanted.graph != contents_.graph || (recoloured && (coloured_edges_ || !style.edge_groups.empty()))) {
    coloured_edges_ = !style.edge_groups.empty();
    sampling_ = graph.edge_count / most_edges + 1;
    edge_count_ = (graph.edge_count + sampling_ - 1) / sampling_;
    edges_sent_ = 0;
    glBindTexture(GL_TEXTURE_2D, edges_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, texture_width, rows_for(edge_count_ + 1), 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, nullptr);
  }
  if (wanted.places != contents_.places || (cells && recoloured)) {
    auto texels = texel_rows<std::array<float, 4>>(graph.node_count());
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      const Point place =
          cells ? Point{static_cast<float>(stage.matrix().ranks()[node])} : stage.positions[node];
      texels[node] = {place.x, place.y, style.sizes[node]};
    }
    fill_texture(places_, texels, GL_RGBA32F, GL_RGBA, GL_FLOAT);
  }
  if (recoloured || wanted.selection != contents_.selection) {
    auto texels = texel_rows<Colour>(graph.node_count());
    for (NodeId node = 0; node < graph.node_count(); ++node)
      texels[node] = style.node_colour(node).faded(style.faded(node) ? 0 : 1);
    fill_texture(colours_, texels, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
  }
  contents_ = wanted;
}

void Overview::begin_layer(const Layer& layer, Stage& stage) const {
  glBindFramebuffer(GL_FRAMEBUFFER, layer.framebuffer);
  glViewport(0, 0, layer_width_, layer_height_);
  glDisable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  blend_premultiplied();
#ifndef __EMSCRIPTEN__
  glEnable(GL_PROGRAM_POINT_SIZE);
#endif
  glUseProgram(program);
  glBindVertexArray(vertex_array_);
  for (const auto& [unit, texture] :
       {std::pair(edges_unit, edges_), {places_unit, places_}, {colours_unit, colours_}}) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
  }
  glUniform4f(uniforms.camera, static_cast<float>(drawn_.x), static_cast<float>(drawn_.y),
              static_cast<float>(2 * drawn_.scale / drawn_.width),
              static_cast<float>(2 * drawn_.scale / drawn_.height));
  const ImVec4 muted = ImGui::ColorConvertU32ToFloat4(packed(stage.style.paper.muted));
  glUniform4f(uniforms.muted, muted.x, muted.y, muted.z, contents_.kind == Kind::cells ? 1 : 0.7F);
}

void Overview::restart(Stage& stage, const Camera& camera) {
  drawn_ = camera;
  const float ratio = ImGui::GetIO().DisplayFramebufferScale.x;
  const auto width = static_cast<int>(std::lround(camera.width * ratio));
  const auto height = static_cast<int>(std::lround(camera.height * ratio));
  const bool resized = std::exchange(layer_width_, width) != width || layer_height_ != height;
  layer_height_ = height;
  for (const Layer& layer : {edge_layer_, node_layer_}) {
    if (resized) {
      glBindTexture(GL_TEXTURE_2D, layer.texture);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
      glBindFramebuffer(GL_FRAMEBUFFER, layer.framebuffer);
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, layer.texture, 0);
    }
    begin_layer(layer, stage);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  if (contents_.kind == Kind::edges_and_nodes) {
    glUniform4f(uniforms.look, 1, 2 * ratio * NetworkPicture::usual_radius(camera), faded_opacity, 0);
    for (int mode = stage.style.selected.empty() ? 4 : 3; mode <= 4; ++mode) {
      glUniform4i(uniforms.job, mode, 0, 0, 0);
      glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(stage.graph().node_count()));
    }
  }
  stride_ = contents_.kind == Kind::cells ? 1 : std::max(1U, stage.network().ink(camera).stride / sampling_);
  passes_ = 1 + static_cast<std::uint32_t>(static_cast<double>(edge_count_) / stride_ / batch_);
  pass_ = 0;
}

void Overview::draw_batch(Stage& stage) {
  begin_layer(edge_layer_, stage);
  const float ratio = ImGui::GetIO().DisplayFramebufferScale.x;
  const bool cells = contents_.kind == Kind::cells;
  const auto side = static_cast<float>(drawn_.scale > 4 ? drawn_.scale - 1 : std::max(drawn_.scale, 1.0));
  // A line is one device pixel wide, so on a fine screen it needs more ink to look the same.
  const float opacity =
      cells ? stage.matrix().cell_opacity(drawn_) : ratio * stage.network().ink(drawn_).opacity;
  glUniform4f(uniforms.look, opacity, side * ratio, faded_opacity, stage.style.weights ? 1 : 0);
  const std::uint32_t first = pass_++ * stride_;
  const std::uint32_t step = passes_ * stride_;
  const int mode = !cells ? 0 : stage.graph().directed ? 2 : 1;
  glUniform4i(uniforms.job, mode, static_cast<GLint>(first), static_cast<GLint>(step),
              stage.style.selected.empty() ? 0 : 1);
  const std::uint32_t count = first < edge_count_ ? (edge_count_ - first - 1) / step + 1 : 0;
  glDrawArrays(cells ? GL_POINTS : GL_LINES, 0, static_cast<GLsizei>(mode == 2 ? count : 2 * count));
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  drew_in_frame_ = ImGui::GetFrameCount();
  redraw_in(0);
}

void Overview::draw(Stage& stage, const Camera& camera, Kind kind, ImVec2 origin) {
  if (losses_ != graphics_losses) create();
  const double now = ImGui::GetTime();
  if (drew_in_frame_ == ImGui::GetFrameCount() - 1)
    batch_ = std::clamp(batch_ * (ImGui::GetIO().DeltaTime > 0.05F ? 0.6 : 1.3), 1e4, 1e6);
  if (std::exchange(last_seen_, camera) != camera) moved_at_ = now;
  const Contents wanted = {stage.graph_stamp, stage.place_stamp, stage.colour_stamp, stage.selection_stamp,
                           kind};
  const bool stale = wanted != contents_;
  if (stale) upload(stage, wanted);
  // Where drawing is slow, the last picture is moved and stretched until the camera comes to rest.
  const double wait = batch_ < 1e5 ? moved_at_ + 0.15 - now : 0;
  if (stale || (camera != drawn_ && wait <= 0)) restart(stage, camera);
  if (camera != drawn_) redraw_in(wait);
  if (edges_sent_ < edge_count_) {
    upload_more_edges(stage);
    redraw_in(0);
  }
  if (camera == drawn_ && pass_ < passes_ && edges_sent_ == edge_count_) draw_batch(stage);

  const Box view = drawn_.view();
  const Point corner = camera.to_picture({view.left, view.top});
  const Point far_corner = camera.to_picture({view.right, view.bottom});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCallback([](const ImDrawList*, const ImDrawCmd*) { blend_premultiplied(); }, nullptr);
  for (const Layer& layer : {edge_layer_, node_layer_}) {
    list.AddImage(texture_id(layer.texture), origin + ImVec2(corner.x, corner.y),
                  origin + ImVec2(far_corner.x, far_corner.y));
    if (kind != Kind::edges_and_nodes) break;
  }
  list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace mesoscope::ui
