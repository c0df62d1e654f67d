#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "figure/png.hpp"

namespace mesoscope {

/// A TrueType or OpenType font, from bytes that outlive it. The reader trusts them, so they must be the
/// program's own or the system's, never a user's.
class Typeface {
 public:
  explicit Typeface(std::string_view bytes, int index = 0);
  ~Typeface();

  /// A character with an em of `size` pixels, made `stretch` times as wide and moved right by a part of a
  /// pixel; nothing if the font lacks it.
  [[nodiscard]] std::optional<GlyphBitmap> glyph(char32_t character, float size, float stretch = 1,
                                                 float nudge = 0) const;

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace mesoscope
