#include <orrery/codec/detail/spelling.hpp>

#include <algorithm>

#include <orrery/codec/json.hpp>

namespace orrery::detail {

std::string folded(std::string_view name) {
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool parts_words = (name[i] == '_' || name[i] == '-' || name[i] == ' ') && i > 0 &&
                             i + 1 < name.size() &&
                             !(is_digit(name[i - 1]) && is_digit(name[i + 1]));
    if (!parts_words) result += name[i];
  }
  return lower_case(result);
}

std::string shown(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return json_string(text);
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;
  return json_string(std::string(text.substr(0, length)) + "...");
}

std::string missing_space_fix(std::string_view text) {
  const std::size_t sign = text.find_first_of(":=");
  if (sign == 0 || sign == nowhere || sign + 1 == text.size()) return "";
  std::string_view key = text.substr(0, sign);
  key = key.substr(0, key.find_last_not_of(' ') + 1);
  const bool is_word = !key.empty() && is_letter(key[0]) && std::ranges::all_of(key, [](char one) {
    return is_letter(one) || is_digit(one) || one == '_' || one == '-';
  });
  std::string_view value = text.substr(sign + 1);
  if (!is_word || (text[sign] == ':' && std::string_view(" \t/\\").find(value[0]) != nowhere)) {
    return "";
  }
  value.remove_prefix(std::min(value.find_first_not_of(' '), value.size()));
  if (value.find_first_of(" \t\n") != nowhere) value = "...";
  return fmt::format("Put a colon and a space after the key: {}.",
                     shown(fmt::format("{}: {}", key, value)));
}

Error expected(std::string_view wanted, const Node& node, std::string_view fix) {
  const std::string found = node.kind == Node::Kind::null ? "nothing"
                            : node.kind == Node::Kind::list
                                ? fmt::format("a list of {}", node.children.size())
                            : node.kind == Node::Kind::map ? "a map"
                                                           : shown(node.text);
  const std::string field = node.key.empty() ? "" : " for " + shown(node.key);
  return node.value_error(fmt::format("expected {}{}, and found {}.{}{}", wanted, field, found,
                                      fix.empty() ? "" : " ", fix));
}

}  // namespace orrery::detail
