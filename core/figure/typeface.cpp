#include "figure/typeface.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace mesoscope {

struct Typeface::Tables : stbtt_fontinfo {};

Typeface::Typeface(std::string_view bytes, int index) : tables_(std::make_unique<Tables>()) {
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const int offset = bytes.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(data, index);
  if (offset < 0 || stbtt_InitFont(tables_.get(), data, offset) == 0) tables_.reset();
}

Typeface::~Typeface() = default;

std::optional<GlyphBitmap> Typeface::glyph(char32_t character, float size, float stretch, float nudge) const {
  const int index = tables_ ? stbtt_FindGlyphIndex(tables_.get(), static_cast<int>(character)) : 0;
  if (index == 0) return std::nullopt;
  const float scale = stbtt_ScaleForMappingEmToPixels(tables_.get(), size);
  GlyphBitmap glyph;
  int advance = 0;
  stbtt_GetGlyphHMetrics(tables_.get(), index, &advance, nullptr);
  glyph.advance = static_cast<float>(advance) * scale * stretch;
  unsigned char* coverage =
      stbtt_GetGlyphBitmapSubpixel(tables_.get(), scale * stretch, scale, nudge, 0, index, &glyph.width,
                                   &glyph.height, &glyph.left, &glyph.top);
  glyph.coverage.assign(coverage, coverage + glyph.width * glyph.height);
  stbtt_FreeBitmap(coverage, nullptr);
  return glyph;
}

}  // namespace mesoscope
