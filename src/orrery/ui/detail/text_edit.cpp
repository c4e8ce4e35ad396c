#include <orrery/ui/detail/text_edit.hpp>

#include <algorithm>

namespace orrery::ui::detail {
namespace {

bool continues(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

std::size_t word_before(std::string_view text, std::size_t at) {
  while (at > 0 && text[at - 1] == ' ') --at;
  while (at > 0 && text[at - 1] != ' ') --at;
  return at;
}

std::size_t word_after(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(' ', text.find(' ', at)), text.size());
}

}  // namespace

std::size_t byte_of_character(std::string_view text, int nth) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!continues(text[at]) && nth-- <= 0) return at;
  }
  return text.size();
}

std::string TextEdit::selected() const {
  const auto [from, to] = std::minmax(caret, anchor);
  return text.substr(from, to - from);
}

std::string TextEdit::shown() const { return std::string(text).insert(caret, composing); }

void TextEdit::insert(std::string_view typed, std::size_t longest) {
  const std::size_t from = std::min(caret, anchor);
  text.erase(from, std::max(caret, anchor) - from);
  std::size_t fits = std::min(typed.size(), longest - std::min(longest, text.size()));
  while (fits > 0 && fits < typed.size() && continues(typed[fits])) --fits;
  std::string added(typed.substr(0, fits));
  std::ranges::replace_if(added, [](unsigned char byte) { return byte < ' ' || byte == 127; }, ' ');
  text.insert(from, added);
  caret = anchor = from + added.size();
}

void TextEdit::press(Key key, bool selecting, bool by_word, const ShapedText& shaped) {
  const std::size_t before = by_word ? word_before(text, caret) : shaped.previous(caret);
  const std::size_t after = by_word ? word_after(text, caret) : shaped.next(caret);
  if (key == Key::backspace || key == Key::del) {
    if (caret == anchor) anchor = key == Key::del ? after : before;
    return insert({}, 0);
  }
  if (key == Key::left || key == Key::right) {
    const bool onwards = (key == Key::right) != shaped.right_to_left;
    if (caret != anchor && !selecting) {
      caret = onwards ? std::max(caret, anchor) : std::min(caret, anchor);
    } else {
      caret = onwards ? after : before;
    }
  } else if (key == Key::home || key == Key::end) {
    caret = key == Key::home ? 0 : text.size();
  } else {
    return;
  }
  if (!selecting) anchor = caret;
}

}  // namespace orrery::ui::detail
