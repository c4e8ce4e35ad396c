#include <orrery/text/shaped_text.hpp>

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

auto character_after(const ShapedText& text, std::size_t byte) {
  return std::ranges::upper_bound(text.characters, byte, {}, &ShapedText::Character::byte);
}

Rect box_on_line(const ShapedText& text, int line, float left, float right) {
  const float top = static_cast<float>(line) * text.line_height;
  return {{left, top}, {right, top + text.line_height}};
}

}  // namespace

Rect ShapedText::caret(std::size_t byte) const {
  const Character& character = character_after(*this, byte)[-1];
  return box_on_line(*this, character.line, character.caret, character.caret + 1);
}

std::size_t ShapedText::byte_at(Vec2 point) const {
  const auto line =
      static_cast<int>(clamp_number(point.y / line_height, 0, static_cast<float>(lines - 1)));
  const float x = clamp_number(point.x, 0, size.x);
  return std::ranges::min(std::ranges::equal_range(characters, line, {}, &Character::line), {},
                          [&](const Character& one) { return magnitude(one.caret - x); })
      .byte;
}

std::size_t ShapedText::next(std::size_t byte) const {
  const auto after = character_after(*this, byte);
  return after == characters.end() ? characters.back().byte : after->byte;
}

std::size_t ShapedText::previous(std::size_t byte) const {
  byte = std::min(byte, characters.back().byte);
  return byte == 0 ? 0 : character_after(*this, byte - 1)[-1].byte;
}

std::vector<Rect> ShapedText::selection(std::size_t from, std::size_t to) const {
  if (to < from) std::swap(from, to);
  std::vector<Rect> boxes;
  const auto last = character_after(*this, to) - 1;
  for (auto at = character_after(*this, from) - 1; at != last; ++at) {
    if (at->left == at->right) continue;
    const Rect box = box_on_line(*this, at->line, at->left, at->right);
    if (!boxes.empty() && boxes.back().grown({0.01F, 0}).overlaps(box)) {
      boxes.back() = boxes.back().joined(box);
    } else {
      boxes.push_back(box);
    }
  }
  return boxes;
}

}  // namespace orrery
