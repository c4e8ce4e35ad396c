#include <orrery/input/labels.hpp>

#include <algorithm>
#include <array>

#include <orrery/core/reflect.hpp>

namespace orrery {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
char capital_of(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// "Open gate" from `open_gate` or `OpenGate`.
std::string as_words(std::string_view name) {
  std::string words;
  for (const char letter : name) {
    if (words.empty()) {
      words += capital_of(letter);
    } else if (is_capital(letter) && words.back() != ' ' && !is_capital(words.back())) {
      words += {' ', static_cast<char>(letter - 'A' + 'a')};
    } else {
      words += letter == '_' ? ' ' : letter;
    }
  }
  return words;
}

std::string label_for(Key key) {
  // clang-format off
  constexpr auto special = std::to_array<std::pair<Key, std::string_view>>({
      {Key::escape, "Esc"}, {Key::minus, "-"}, {Key::equals, "="}, {Key::left_bracket, "["},
      {Key::right_bracket, "]"}, {Key::backslash, "\\"}, {Key::semicolon, ";"},
      {Key::apostrophe, "'"}, {Key::grave, "`"}, {Key::comma, ","}, {Key::period, "."},
      {Key::slash, "/"}, {Key::del, "Delete"}, {Key::keypad_divide, "Keypad /"},
      {Key::keypad_multiply, "Keypad *"}, {Key::keypad_minus, "Keypad -"},
      {Key::keypad_plus, "Keypad +"}, {Key::keypad_period, "Keypad ."},
      {Key::non_us_backslash, "<"}, {Key::left_control, "Left Ctrl"},
      {Key::right_control, "Right Ctrl"}});
  // clang-format on
  for (const auto& [which, label] : special) {
    if (which == key) return std::string(label);
  }
  for (const Enumerator& known : type_of<Key>().enumerators) {
    if (known.value != static_cast<int>(key)) continue;
    if (known.name.starts_with("digit_")) return {known.name.back()};
    std::string label = as_words(known.name);
    if (const std::size_t gap = label.find(' '); gap != std::string::npos) {
      label[gap + 1] = capital_of(label[gap + 1]);
    }
    return label;
  }
  return "Key " + std::to_string(static_cast<int>(key));
}

template <class Enum, std::size_t count>
std::string one_of(const std::array<const char*, count>& labels, Enum which) {
  const auto index = static_cast<std::size_t>(which);
  return index < count ? labels[index] : "Button " + std::to_string(index);
}

std::string label_for(PointerButton button) {
  return one_of(std::array{"None", "Left click", "Middle click", "Right click", "Mouse back",
                           "Mouse forward"},
                button);
}

std::string label_for(Wheel wheel) {
  return one_of(std::array{"Wheel up", "Wheel down", "Wheel left", "Wheel right"}, wheel);
}

std::string label_for(Pad pad) {
  // clang-format off
  return one_of(std::array{
      "Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Guide", "Pad Start",
      "L stick press", "R stick press", "L shoulder", "R shoulder",
      "D-pad up", "D-pad down", "D-pad left", "D-pad right", "L trigger", "R trigger",
      "L stick left", "L stick right", "L stick up", "L stick down",
      "R stick left", "R stick right", "R stick up", "R stick down"}, pad);
  // clang-format on
}

/// The first two texts among a command's fields, which is what tells most commands apart.
std::string texts_in(std::string_view json) {
  constexpr std::string_view opening = "\": \"";
  std::string texts;
  int found = 0;
  for (std::size_t at = json.find(opening); at != std::string_view::npos && found < 2;
       at = json.find(opening, at)) {
    at += opening.size();
    const std::string_view text = json.substr(at, json.find_first_of("\"\\", at) - at);
    if (text.empty()) continue;
    texts += found++ == 0 ? ": " : " ";
    texts += text;
  }
  return texts;
}

}  // namespace

std::string label_of(Control control) {
  return std::visit([](auto which) { return label_for(which); }, control);
}

std::string label_of(const Binding& binding) {
  if (!binding.label.empty()) return binding.label;
  if (!binding.action.empty()) return as_words(binding.action);
  const std::string_view type = binding.command.type;
  return as_words(type.substr(type.find_last_of(". ") + 1)) + texts_in(binding.command.json);
}

}  // namespace orrery
