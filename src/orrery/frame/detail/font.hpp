// The built-in font: printable ASCII in cells of 5x8 dots, and then a box for everything else.
#pragma once

#include <orrery/frame/image.hpp>

namespace orrery::detail {

inline constexpr int glyph_count = 96;
inline constexpr Int2 glyph_size{5, 8};
inline constexpr int glyph_advance = 6;
inline constexpr int line_advance = 10;

/// White on clear.
Image font_sheet();
PixelRect glyph_area(int glyph);

}  // namespace orrery::detail
