#include "ui/lessons/prose.hpp"

#include <cmath>
#include <utility>

#include "lesson/formula.hpp"
#include "lesson/play.hpp"
#include "ui/kit/widgets.hpp"

namespace mesoscope::ui {
namespace {

/// A word is set as a formula of one piece, so that both break into lines alike.
struct Word {
  Formula shape;
  const TextRun* run;
  bool spaced = false;  ///< A line may break before it.
  bool starts_line = false;
};

std::vector<Word> words_of(const Paragraph& paragraph, const Settings& facts, std::string& spoken) {
  std::vector<Word> words;
  bool spaced = false;
  bool starts_line = false;
  for (const TextRun& run : paragraph.runs) {
    if (run.formula) {
      const float size = prose_size + (paragraph.centred ? 2 : 0.5F);
      words.push_back(
          {set_formula(run.text, size, [](std::string_view piece, float at) { return measure(piece, at); }),
           &run, std::exchange(spaced, false)});
      for (const Formula::Piece& piece : words.back().shape.pieces) spoken += piece.text;
      continue;
    }
    const std::string content = run.code ? run.text : with_facts(run.text, facts);
    spoken += content;
    for (std::size_t at = 0; at < content.size();) {
      const std::size_t end = std::min(content.find_first_of(" \n", at), content.size());
      if (end > at) {
        const std::string word = content.substr(at, end - at);
        words.push_back(
            {{.pieces = {{word, {}, prose_size, run.italic}}, .width = measure(word, prose_size, run.bold)},
             &run,
             std::exchange(spaced, false),
             std::exchange(starts_line, false)});
      }
      spaced |= end < content.size();
      starts_line |= end < content.size() && content[end] == '\n';
      at = end + 1;
    }
  }
  return words;
}

void paint_word(const Word& word, ImVec2 at) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Colour ink = word.run->code ? theme().accent : theme().ink;
  for (const Formula::Piece& piece : word.shape.pieces) {
    const int first = list.VtxBuffer.Size;
    paint_text(at + ImVec2(piece.at.x, piece.at.y), piece.text,
               {.size = piece.size, .colour = ink, .bold = word.run->bold});
    // The page ships no italic font, so the upright one is slanted.
    const float baseline = at.y + piece.at.y + 0.36F * piece.size;
    for (int vertex = first; piece.italic && vertex < list.VtxBuffer.Size; ++vertex)
      list.VtxBuffer[vertex].pos.x += 0.18F * (baseline - list.VtxBuffer[vertex].pos.y);
  }
  for (const Box& rule : word.shape.rules) {
    const float top = std::round(at.y + rule.top);
    list.AddRectFilled({at.x + rule.left, top}, {at.x + rule.right, top + 1}, packed(ink));
  }
}

}  // namespace

void draw_paragraph(const Paragraph& paragraph, const Settings& facts) {
  constexpr float space = 0.28F * prose_size;
  constexpr float half_line = 11;
  std::string spoken;
  const std::vector<Word> words = words_of(paragraph, facts, spoken);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float indent = paragraph.marker.empty() ? 0 : 22;
  const float room = ImGui::GetContentRegionAvail().x - indent;
  paint_text(corner + ImVec2(4, half_line), paragraph.marker, {.size = prose_size, .colour = theme().muted});
  float y = corner.y;
  for (std::size_t first = 0, last = 0; first < words.size(); first = last) {
    float width = 0;
    for (std::size_t next = first; next < words.size() && (next == first || !words[next].starts_line);
         last = next) {
      float extent = width + (next > first ? space : 0);
      do {
        extent += words[next++].shape.width;
      } while (next < words.size() && !words[next].spaced);
      if (extent > room && last > first) break;
      width = extent;
    }
    float above = half_line;
    float below = half_line;
    for (const Word& word : std::span(words).subspan(first, last - first)) {
      above = std::max(above, word.shape.above + 1);
      below = std::max(below, word.shape.below + 1);
    }
    float x = corner.x + indent + (paragraph.centred ? std::max(0.0F, room - width) / 2 : 0);
    for (std::size_t index = first; index < last; ++index) {
      x += index > first && words[index].spaced ? space : 0;
      paint_word(words[index], {x, std::round(y + above)});
      x += words[index].shape.width;
    }
    y += std::round(above + below);
  }
  ImGui::Dummy({room, y - corner.y + 2});
  describe_area({.role = "text", .label = spoken}, corner, ImGui::GetItemRectMax());
}

}  // namespace mesoscope::ui
