// The built-in font: printable ASCII in cells of 5x8 dots, and then a box for everything else.
#pragma once

#include <algorithm>

#include <orrery/frame/image.hpp>

namespace orrery::detail {

inline constexpr int glyph_count = 96;
inline constexpr Int2 glyph_size{5, 8};
inline constexpr int glyph_advance = 6;
inline constexpr int line_advance = 10;

/// White on clear.
Image font_sheet();
PixelRect glyph_area(int glyph);

/// Calls `visit` with the glyph of each character of a line of UTF-8.
void each_glyph(std::string_view line, const auto& visit) {
  for (const char letter : line) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte & 0xc0) == 0x80 || byte == '\r') continue;
    visit(byte == '\t' ? 0 : byte >= ' ' && byte <= '~' ? byte - ' ' : glyph_count - 1);
  }
}

void each_text_line(std::string_view text, const auto& visit) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    visit(text.substr(start, end - start));
    start = end + 1;
  }
}

/// In the font's dots, without the gap after the last glyph.
inline int line_width(std::string_view line) {
  int width = 0;
  each_glyph(line, [&](int) { width += glyph_advance; });
  return std::max(width - 1, 0);
}

}  // namespace orrery::detail
