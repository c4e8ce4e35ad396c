// Text that has been laid out: where its glyphs are, and where a caret can stand. `Fonts` makes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <orrery/core/name.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

namespace detail {
class Typeface;
}

/// `start` is the left of a paragraph that runs left to right, and the right of one that does not.
enum class TextAlign : std::uint8_t { start, center, end };

struct TextFormat {
  Name font;        ///< empty for the built-in one
  float size = 18;  ///< of the em, in pixels; it is rounded, and kept within 1 to 4096
  bool bold = false;
  float width = 0;                     ///< lines wrap to fit it; 0 for no wrapping
  TextAlign align = TextAlign::start;  ///< of each line against the widest, not against `width`
};

/// Places are in pixels from the top left of the block. Bytes count from the start of the text; one
/// inside a character stands for that character's start, and one past the end for the end.
struct ShapedText {
  struct Glyph {
    std::uint32_t face = 0;   ///< in `faces`
    std::uint32_t index = 0;  ///< in its font; 0 if no font has the character
    Vec2 origin;              ///< on the baseline
    std::size_t byte = 0;     ///< the first that it shows
  };
  /// What a reader takes for one character. A line's end and the text's end are ones of no width.
  struct Character {
    std::size_t byte = 0;
    int line = 0;
    float left = 0;
    float right = 0;
    float caret = 0;  ///< where the caret stands before it
  };

  /// One pixel wide and a line high.
  [[nodiscard]] Rect caret(std::size_t byte) const;
  /// Where a click puts the caret.
  [[nodiscard]] std::size_t byte_at(Vec2 point) const;
  /// One character on, in the order of the bytes.
  [[nodiscard]] std::size_t next(std::size_t byte) const;
  [[nodiscard]] std::size_t previous(std::size_t byte) const;
  /// What to highlight for the bytes between two, which may come in either order.
  [[nodiscard]] std::vector<Rect> selection(std::size_t from, std::size_t to) const;

  /// Whole pixels: the widest line, by all lines. An empty text is one line high.
  Vec2 size;
  int lines = 1;
  float line_height = 0;
  int em = 0;                  ///< the size that it was shaped at
  bool right_to_left = false;  ///< its first paragraph
  std::vector<Glyph> glyphs;   ///< line by line, from the left
  std::vector<Character> characters{1};
  std::vector<std::shared_ptr<const detail::Typeface>> faces;
};

}  // namespace orrery
