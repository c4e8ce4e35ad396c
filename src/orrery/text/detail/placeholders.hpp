// The `{name}` parts of a text, which arguments replace. This needs no library.
#pragma once

#include <string_view>
#include <vector>

namespace orrery {

/// In order, with their braces. Braces around nothing or around a space are plain text.
inline std::vector<std::string_view> placeholders_in(std::string_view text) {
  constexpr std::size_t none = std::string_view::npos;
  std::vector<std::string_view> all;
  for (std::size_t open = text.find('{'); open != none; open = text.find('{', open + 1)) {
    const std::size_t close = text.find_first_of("{} \n", open + 1);
    if (close != none && close > open + 1 && text[close] == '}') {
      all.push_back(text.substr(open, close + 1 - open));
    }
  }
  return all;
}

}  // namespace orrery
