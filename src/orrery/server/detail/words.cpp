#include <orrery/server/detail/words.hpp>

#include <orrery/core/detail/ascii.hpp>

#include <algorithm>

namespace orrery::server {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    if (!part.empty()) parts.emplace_back(part);
    text.remove_prefix(std::min(text.size(), part.size() + 1));
  }
  return parts;
}

std::string slug_of(std::string_view title) {
  std::string slug;
  for (const char letter : orrery::detail::lower_case(title)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      slug += letter;
    } else if (!slug.empty() && !slug.ends_with('_')) {
      slug += '_';
    }
  }
  if (slug.ends_with('_')) slug.pop_back();
  return slug.empty() ? "game" : slug[0] <= '9' ? "game_" + slug : slug;
}

const Node* node_at(const Node& root, std::initializer_list<std::string_view> keys) {
  const Node* node = &root;
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find(node->children, key, &Node::key);
    if (found == node->children.end()) return nullptr;
    node = &*found;
  }
  return node;
}

std::string text_at(const Node& root, std::initializer_list<std::string_view> keys) {
  const Node* node = node_at(root, keys);
  return node != nullptr ? node->text : "";
}

}  // namespace orrery::server
