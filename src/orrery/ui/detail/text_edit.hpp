// One line of text as it is being edited. It draws nothing.
#pragma once

#include <string>
#include <string_view>

#include <orrery/input/key.hpp>
#include <orrery/text/shaped_text.hpp>

namespace orrery::ui::detail {

/// Places are bytes of `text`, at the start of a character.
struct TextEdit {
  [[nodiscard]] std::string selected() const;
  /// In place of the selection. Control characters become spaces, and what would make the text
  /// longer than `longest` bytes is left out.
  void insert(std::string_view typed, std::size_t longest);
  /// For the keys that move and erase. `shaped` is of `text`.
  void press(Key key, bool selecting, bool by_word, const ShapedText& shaped);
  /// With what an input method is composing.
  [[nodiscard]] std::string shown() const;

  std::string text;
  std::size_t caret = 0;
  std::size_t anchor = 0;  ///< the selection's other end
  std::string original;    ///< as it was when editing began
  std::string composing;
  std::size_t composing_caret = 0;  ///< in `composing`
  float blink = 0;                  ///< seconds since the last key
};

/// The byte at which a text's nth code point starts, or its size.
std::size_t byte_of_character(std::string_view text, int nth);

}  // namespace orrery::ui::detail
