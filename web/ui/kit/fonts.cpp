#include "ui/kit/fonts.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "assets/assets.hpp"
#include "figure/typeface.hpp"
#include "ui/kit/frame.hpp"
#include "ui/kit/gl.hpp"
#include "ui/platform.hpp"

namespace mesoscope::ui {
namespace {

// Inter's ascent and line, in ems.
constexpr float ascent = 0.969F;
constexpr float line_height = 1.21F;
// Characters fall between pixels along a line, so they are kept at twice the width and filtered.
constexpr int oversampling = 2;

struct Atlas {
  GLuint texture = 0;
  int losses = -1;
  float ratio = 0;
  int side = 0;
  int top = 0;  ///< Above it stand Dear ImGui's own white pixel and lines.
  int x = 0, y = 0, shelf_height = 0;
  bool full = true;
  std::vector<std::uint8_t> coverage;
  int unsent_top = 0;  ///< The first row that the texture lacks.
  std::map<std::pair<int, bool>, std::unique_ptr<ImFont>> fonts;
} atlas;

void draw_into_atlas(int x, int y, int width, int height, const std::uint8_t* coverage) {
  for (int row = 0; row < height; ++row)
    std::copy_n(coverage + row * width, width, atlas.coverage.begin() + (y + row) * atlas.side + x);
  atlas.unsent_top = std::min(atlas.unsent_top, y);
}

/// Once a frame, since a browser charges for each upload as for dozens of glyphs.
void send_atlas() {
  const int top = std::exchange(atlas.unsent_top, atlas.side);
  const int bottom = atlas.y + atlas.shelf_height;
  if (top >= bottom) return;
  std::vector<ImU32> pixels(atlas.coverage.begin() + top * atlas.side,
                            atlas.coverage.begin() + bottom * atlas.side);
  for (ImU32& pixel : pixels) pixel = IM_COL32(255, 255, 255, pixel);
  glBindTexture(GL_TEXTURE_2D, atlas.texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, atlas.side, bottom - top, GL_RGBA, GL_UNSIGNED_BYTE,
                  pixels.data());
}

/// With a clear border, so that filtering takes in nothing of the neighbours.
GlyphBitmap bordered(const GlyphBitmap& glyph) {
  GlyphBitmap wider{glyph.width + 4, glyph.height + 2, glyph.left - 2, glyph.top - 1, glyph.advance};
  wider.coverage.resize(wider.width * wider.height);
  for (int row = 0; row < glyph.height; ++row) {
    std::copy_n(glyph.coverage.begin() + row * glyph.width, glyph.width,
                wider.coverage.begin() + (row + 1) * wider.width + 2);
  }
  return wider;
}

void add_glyph(ImFont& font, char32_t character, float size, bool bold) {
  static const Typeface regular_face(find_asset("fonts/regular.ttf"));
  static const Typeface bold_face(find_asset("fonts/bold.ttf"));
  static const Typeface icon_face(find_asset("fonts/icons.ttf"));
  const float pixels = size * atlas.ratio;
  float stretch = oversampling;
  float drop = 0;
  std::optional<GlyphBitmap> found = (bold ? bold_face : regular_face).glyph(character, pixels, stretch);
  if (!found) {
    found = icon_face.glyph(character, 1.1F * pixels, stretch);
    if (found) drop = 0.19F * pixels;
  }
  if (!found) std::tie(found, stretch) = std::pair(system_glyph(character, pixels, bold), 1);
  if (!found) found = regular_face.glyph(U'?', pixels, stretch);
  const GlyphBitmap glyph = bordered(*found);
  if (atlas.x + glyph.width > atlas.side)
    std::tie(atlas.x, atlas.y, atlas.shelf_height) = std::tuple(0, atlas.y + atlas.shelf_height, 0);
  if (atlas.y + glyph.height > atlas.side) {
    atlas.full = true;
    return redraw_in(0);
  }
  draw_into_atlas(atlas.x, atlas.y, glyph.width, glyph.height, glyph.coverage.data());
  const ImVec2 extent(static_cast<float>(glyph.width), static_cast<float>(glyph.height));
  const ImVec2 unit(1 / (stretch * atlas.ratio), 1 / atlas.ratio);
  const ImVec2 corner = ImVec2(static_cast<float>(glyph.left),
                               std::round(ascent * pixels + drop) + static_cast<float>(glyph.top)) *
                        unit;
  const ImVec2 uv =
      ImVec2(static_cast<float>(atlas.x), static_cast<float>(atlas.y)) / static_cast<float>(atlas.side);
  const ImVec2 far_uv = uv + extent / static_cast<float>(atlas.side);
  font.AddGlyph(nullptr, character, corner.x, corner.y, corner.x + extent.x * unit.x,
                corner.y + extent.y * unit.y, uv.x, uv.y, far_uv.x, far_uv.y, glyph.advance * unit.x);
  atlas.x += glyph.width;
  atlas.shelf_height = std::max(atlas.shelf_height, glyph.height);
}

/// Dear ImGui draws its white pixel and its lines from the font texture, so its own small atlas is
/// copied into the top of ours.
void rebuild_atlas(float ratio) {
  if (atlas.losses == graphics_losses) glDeleteTextures(1, &atlas.texture);
  const int side = atlas.full && atlas.texture != 0 ? 2048 : ratio > 1.2F ? 2048 : 1024;
  atlas = {.losses = graphics_losses,
           .ratio = ratio,
           .side = side,
           .full = false,
           .coverage = std::vector<std::uint8_t>(side * side)};
  glGenTextures(1, &atlas.texture);
  glBindTexture(GL_TEXTURE_2D, atlas.texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);

  ImFontAtlas& own = *ImGui::GetIO().Fonts;
  own.Clear();
  own.TexDesiredWidth = side;
  own.AddFontDefault();
  unsigned char* coverage = nullptr;
  int width = 0;
  own.GetTexDataAsAlpha8(&coverage, &width, &atlas.top);
  draw_into_atlas(0, 0, width, atlas.top, coverage);
  atlas.y = atlas.top;
  const float squeeze = static_cast<float>(atlas.top) / static_cast<float>(side);
  own.TexUvWhitePixel.y *= squeeze;
  for (ImVec4& line : own.TexUvLines) line = {line.x, line.y * squeeze, line.z, line.w * squeeze};
  own.SetTexID(texture_id(atlas.texture));
}

}  // namespace

void prepare_fonts(float pixel_ratio) {
  if (atlas.full || atlas.ratio != pixel_ratio || atlas.losses != graphics_losses) rebuild_atlas(pixel_ratio);
  ImGui::GetIO().FontDefault = font_for("", 14);
}

void finish_fonts(ImDrawData& frame) {
  send_atlas();
  if (atlas.ratio == std::floor(atlas.ratio)) return;
  // At a ratio such as 1.25 a line of text would straddle two rows of pixels.
  const float glyphs_start = static_cast<float>(atlas.top) / static_cast<float>(atlas.side);
  for (ImDrawList* list : frame.CmdLists) {
    for (ImDrawVert& vertex : list->VtxBuffer) {
      if (vertex.uv.y >= glyphs_start)
        vertex.pos.y = std::floor(vertex.pos.y * atlas.ratio + 0.501F) / atlas.ratio;
    }
  }
}

ImFont* font_for(std::string_view text, float size, bool bold) {
  size = std::round(2 * size) / 2;
  std::unique_ptr<ImFont>& font = atlas.fonts[{static_cast<int>(2 * size), bold}];
  if (!font) {
    font = std::make_unique<ImFont>();
    font->ContainerAtlas = ImGui::GetIO().Fonts;
    font->FontSize = std::round(line_height * size);
    font->AddGlyph(nullptr, ' ', 0, 0, 0, 0, 0, 0, 0, 0, 0.28F * size);
    for (const char32_t character : {U'?', U'…'}) add_glyph(*font, character, size, bold);
    font->BuildLookupTable();
  }
  for (const char* at = text.data(); at < text.data() + text.size();) {
    unsigned int character = static_cast<std::uint8_t>(*at);
    at += character < 0x80 ? 1 : ImTextCharFromUtf8(&character, at, text.data() + text.size());
    if (character <= ' ' || atlas.full || font->FindGlyphNoFallback(character) != nullptr) continue;
    add_glyph(*font, character, size, bold);
    font->BuildLookupTable();
  }
  return font.get();
}

}  // namespace mesoscope::ui
