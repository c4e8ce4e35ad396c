// DejaVu Sans as stb_truetype reads it, which shares no code with HarfBuzz or FreeType.
#pragma once

#include <stb_truetype.h>

#include <orrery/core/file.hpp>
#include <orrery/text/fonts.hpp>

namespace orrery::testing {

struct ReferenceFont {
  ReferenceFont() {
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(file.data()), 0);
    fonts.add("dejavu", file).value();
  }
  [[nodiscard]] std::uint32_t glyph(int code_point) const {
    return stbtt_FindGlyphIndex(&info, code_point);
  }
  /// At a size of 2048, a pixel is one of the font's units.
  std::shared_ptr<const ShapedText> shape(std::string_view text) {
    return fonts.shape(text, {.font = "dejavu", .size = 2048});
  }

  std::string file = *read_file(ORRERY_FONT_BROAD);
  stbtt_fontinfo info{};
  Fonts fonts;
};

}  // namespace orrery::testing
