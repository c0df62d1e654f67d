// The part of widgets.hpp that only shows things.
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "ui/kit/fonts.hpp"
#include "ui/kit/widgets.hpp"

namespace mesoscope::ui {
namespace {

constexpr float leading = 1.42F;

/// Calls `visit(line, number)` for each line of a wrapped text, and returns how many there are.
int for_each_line(std::string_view content, const TextLook& look, const auto& visit) {
  const ImFont* font = font_for(content, look.size, look.bold);
  const float width = std::max(20.0F, look.width > 0 ? look.width : ImGui::GetContentRegionAvail().x);
  int count = 0;
  while (!content.empty()) {
    const std::string_view paragraph = content.substr(0, content.find('\n'));
    const char* end =
        paragraph.empty()
            ? paragraph.data()
            : font->CalcWordWrapPositionA(1, paragraph.data(), paragraph.data() + paragraph.size(), width);
    std::size_t length = end - paragraph.data();
    while (length < paragraph.size() && (paragraph[length] & 0xc0) == 0x80) ++length;
    // Dear ImGui also breaks after a full stop or a comma, which would cut a number in two.
    if (length < paragraph.size() && paragraph[length] != ' ') {
      if (const std::size_t space = paragraph.rfind(' ', length);
          space != std::string_view::npos && space > 0)
        length = space;
    }
    visit(paragraph.substr(0, length), count++);
    content.remove_prefix(length);
    if (content.starts_with(' ') || content.starts_with('\n')) content.remove_prefix(1);
  }
  return count;
}

}  // namespace

float text_height(std::string_view content, const TextLook& look) {
  return std::round(leading * look.size) *
         static_cast<float>(for_each_line(content, look, [](std::string_view, int) {}));
}

void text(std::string_view content, const TextLook& look) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float step = std::round(leading * look.size);
  float widest = 0;
  const int lines = for_each_line(content, look, [&](std::string_view line, int number) {
    paint_text({corner.x, corner.y + (static_cast<float>(number) + 0.5F) * step}, line,
               {.size = look.size, .colour = look.colour.value_or(theme().ink), .bold = look.bold});
    widest = std::max(widest, measure(line, look.size, look.bold));
  });
  ImGui::Dummy({widest, step * static_cast<float>(lines)});
  describe_area({.role = look.bold ? "heading" : "text", .label = std::string(content)}, corner,
                ImGui::GetItemRectMax());
}

void hint(std::string_view content) { text(content, {.size = small_size, .colour = theme().muted}); }

void heading(std::string_view title) {
  text(title, {.size = small_size, .bold = true, .colour = theme().muted});
}

void remark(const char* glyph, std::string_view content, std::optional<Colour> colour, float size) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  paint_text(corner + ImVec2(0, leading * size / 2), glyph,
             {.size = size, .colour = colour.value_or(theme().muted)});
  ImGui::SetCursorScreenPos(corner + ImVec2(size + 8, 0));
  text(content, {.size = size, .colour = colour.value_or(theme().muted)});
}

void fact(std::string_view name, std::string_view value, std::string_view explanation) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, 15});
  const std::string shown =
      fitted(value, body_size, std::max(0.6F * width, width - measure(name, body_size) - 12));
  const std::string title = fitted(name, body_size, width - measure(shown, body_size) - 8);
  paint_text(corner + ImVec2(0, 8), title, {.size = body_size, .colour = theme().muted});
  paint_text(corner + ImVec2(width, 8), shown,
             {.size = body_size, .colour = theme().ink, .align = Align::right});
  describe_area({.role = "text", .label = std::string(name) + ": " + std::string(value)}, corner,
                ImGui::GetItemRectMax());
  const bool cut = shown != value || title != name;
  tooltip(explanation.empty() && cut ? std::string(name) + ": " + std::string(value)
                                     : std::string(explanation));
}

void gap(float height) { ImGui::Dummy({0, std::max(0.0F, height - ImGui::GetStyle().ItemSpacing.y)}); }

void divider() {
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(0, 4);
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(width, 1), packed(theme().border));
  ImGui::Dummy({0, 9});
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void flow(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void show_tooltip(std::string_view content) {
  if (content.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 7});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
  if (ImGui::BeginTooltip()) {
    text(content.substr(0, 900), {.size = 12.5F, .width = 300});
    ImGui::EndTooltip();
  }
  ImGui::PopStyleVar(2);
}

void tooltip(std::string_view content) {
  static ImVec2 rested_on;
  static double since = 0;
  static int last_frame = 0;
  if (content.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      ImGui::IsAnyMouseDown())
    return;
  const ImVec2 corner = ImGui::GetItemRectMin();
  if (corner.x != rested_on.x || corner.y != rested_on.y || last_frame < ImGui::GetFrameCount() - 1)
    since = ImGui::GetTime();
  rested_on = corner;
  last_frame = ImGui::GetFrameCount();
  const double wait = since + 0.45 - ImGui::GetTime();
  if (wait > 0) return redraw_in(wait);
  if (wait > -0.1) redraw_in(0);  // A new tooltip takes a frame to find its size.
  show_tooltip(content);
}

void progress_bar(double fraction, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + ImVec2(width, 4), packed(theme().border), 2);
  list.AddRectFilled(corner, corner + ImVec2(std::max(4.0F, width * static_cast<float>(fraction)), 4),
                     packed(theme().accent), 2);
  ImGui::Dummy({width, 4});
}

}  // namespace mesoscope::ui
