#include "ui/kit/painter.hpp"

#include <imgui_internal.h>

#include <cmath>

#include "ui/kit/fonts.hpp"
#include "ui/kit/theme.hpp"

namespace mesoscope::ui {
namespace {

void paint_strip(ImDrawList& list, std::span<const ImVec2> sides, ImU32 colour) {
  // Smoothing each piece's edges would show the seams between them.
  const ImDrawListFlags flags = list.Flags;
  list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
  for (std::size_t at = 0; at + 3 < sides.size(); at += 2)
    list.AddQuadFilled(sides[at], sides[at + 2], sides[at + 3], sides[at + 1], colour);
  list.Flags = flags;
}

/// A thin upright or level line is moved onto whole pixels, or it would be drawn over two.
void sharpen_line(std::span<ImVec2> ends) {
  if (ends.size() != 2) return;
  if (ends[0].x == ends[1].x) ends[0].x = ends[1].x = std::floor(ends[0].x) + 0.5F;
  if (ends[0].y == ends[1].y) ends[0].y = ends[1].y = std::floor(ends[0].y) + 0.5F;
}

}  // namespace

float measure(std::string_view text, float size, bool bold) {
  const ImFont* font = font_for(text, size, bold);
  return text.empty()
             ? 0
             : font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

std::string fitted(std::string_view text, float size, float width, bool bold) {
  text = text.substr(0, std::min<std::size_t>(text.find('\n'), 400));
  if (measure(text, size, bold) <= width + 0.5F) return std::string(text);
  const ImFont* font = font_for(text, size, bold);
  const char* end = text.data();
  if (!text.empty())
    font->CalcTextSizeA(font->FontSize, width - 0.9F * size, 0, text.data(), text.data() + text.size(), &end);
  return std::string(text.data(), end) + "…";
}

void paint_text(ImVec2 at, std::string_view text, const TextStyle& style) {
  if (text.empty()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImFont* font = font_for(text, style.size, style.bold);
  const float share = style.align == Align::left ? 0 : style.align == Align::centre ? 0.5F : 1;
  const ImVec2 pivot(std::round(at.x), std::round(at.y));
  const ImVec2 corner(std::round(at.x - (share > 0 ? share * measure(text, style.size, style.bold) : 0)),
                      std::round(at.y - font->FontSize / 2));
  if (!style.upright)
    return list.AddText(font, font->FontSize, corner, packed(style.colour), text.data(),
                        text.data() + text.size());
  const int first = list.VtxBuffer.Size;
  font->RenderText(&list, font->FontSize, corner, packed(style.colour), {-1e6F, -1e6F, 1e6F, 1e6F},
                   text.data(), text.data() + text.size());
  ImGui::ShadeVertsTransformPos(&list, first, list.VtxBuffer.Size, pivot, 0, -1, pivot);
}

void paint(const Scene& scene, ImVec2 origin) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list._FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
  std::vector<ImVec2> path;
  for (const Shape& shape : scene.shapes) {
    path.clear();
    for (const Point point : scene.points_of(shape)) path.push_back(origin + ImVec2(point.x, point.y));
    const ImU32 colour = packed(shape.colour);
    const int count = static_cast<int>(path.size());
    switch (shape.kind) {
      case Shape::Kind::circle:
        list.AddCircleFilled(path[0], shape.size, colour, std::min(48, 8 + static_cast<int>(2 * shape.size)));
        break;
      case Shape::Kind::rectangle:
        list.AddRectFilled(path[0], path[1], colour);
        break;
      case Shape::Kind::line:
        if (shape.size == 1) sharpen_line(path);
        list.AddPolyline(path.data(), count, packed(shape.colour.faded(std::min(1.0F, shape.size))), 0,
                         shape.size);
        break;
      case Shape::Kind::fan:
        list.AddConvexPolyFilled(path.data(), count, colour);
        break;
      case Shape::Kind::strip:
        paint_strip(list, path, colour);
        break;
      case Shape::Kind::text:
        paint_text(path[0], scene.texts[shape.text].content, scene.texts[shape.text].style);
        break;
    }
  }
  list._FringeScale = 1;
}

}  // namespace mesoscope::ui
