// From characters to lines of placed glyphs.
#pragma once

#include <orrery/text/detail/segments.hpp>
#include <orrery/text/shaped_text.hpp>

namespace orrery::detail {

int em_of(const TextFormat& format);
float line_height_of(const Typeface& face, int em);
/// The first of `faces` sets the height of every line.
ShapedText lay_out(const SegmentedText& text, const Typefaces& faces, const TextFormat& format);

}  // namespace orrery::detail
