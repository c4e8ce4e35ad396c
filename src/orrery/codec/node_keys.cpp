// Matches what a document calls things to the names that the code knows.
#include <algorithm>
#include <array>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/node.hpp>

namespace orrery {
namespace {

std::string folded_without_prefix(std::string_view name) {
  constexpr std::string_view prefix = "orrery.";
  std::string bare = detail::folded(name);
  if (bare.starts_with(prefix)) bare.erase(0, prefix.size());
  return bare;
}

/// Letter case must not hide a near miss, so the search for one is made in the case of the code.
std::string unknown(std::string_view name, std::span<const std::string> known,
                    std::string_view what) {
  const std::string printable = detail::shown(name);
  const std::string typed = printable.substr(1, printable.size() - 2);
  const std::string opening = fmt::format("unknown {} {}.", what, printable);
  std::string as_typed = unknown_name(what, typed, known);
  const std::string in_lower_case = unknown_name(what, detail::lower_case(typed), known);
  const bool suggests = as_typed.find(" Did you mean ") != std::string::npos;
  if (suggests || !as_typed.starts_with(opening)) return as_typed;
  return opening + in_lower_case.substr(opening.size());
}

}  // namespace

Result<std::size_t> match_name(std::string_view name, std::span<const std::string> known,
                               std::string_view what) {
  if (const auto exact = std::ranges::find(known, name); exact != known.end()) {
    return static_cast<std::size_t>(exact - known.begin());
  }
  for (const auto loosen :
       std::array{+[](std::string_view text) { return detail::lower_case(text); }, detail::folded,
                  folded_without_prefix}) {
    const std::string wanted = loosen(name);
    const auto fits = [&](const std::string& other) { return loosen(other) == wanted; };
    const auto first = std::ranges::find_if(known, fits);
    if (first == known.end()) continue;
    const auto second = std::find_if(first + 1, known.end(), fits);
    if (second == known.end()) return static_cast<std::size_t>(first - known.begin());
    return Error{ErrorCode::not_found,
                 fmt::format(R"(the {} {} could be "{}" or "{}". Spell it as one of those.)", what,
                             detail::shown(name), *first, *second)};
  }
  return Error{ErrorCode::not_found, unknown(name, known, what)};
}

Result<std::size_t> match_key(const Node& node, std::span<const std::string> known,
                              std::string_view what) {
  const Result<std::size_t> index = match_name(node.key, known, what);
  if (index) return *index;
  const std::string fix = node.key.starts_with('-')
                              ? "For an item of a list, put a space after the dash."
                              : detail::missing_space_fix(node.key);
  return node.error(fix.empty()
                        ? index.error().message
                        : fmt::format("unknown {} {}. {}", what, detail::shown(node.key), fix),
                    ErrorCode::not_found);
}

Result<std::size_t> match_value(const Node& node, std::span<const std::string> known,
                                std::string_view what) {
  if (node.kind != Node::Kind::scalar) return detail::expected(fmt::format("one {}", what), node);
  const Result<std::size_t> index = match_name(node.text, known, what);
  if (index) return *index;
  return node.value_error(index.error().message, ErrorCode::not_found);
}

const Node* child_called(const Node& map, std::string_view key) {
  if (map.kind != Node::Kind::map) return nullptr;
  const auto exact = std::ranges::find(map.children, key, &Node::key);
  if (exact != map.children.end()) return &*exact;
  const std::string wanted = folded_without_prefix(key);
  const auto loose = std::ranges::find_if(
      map.children, [&](const Node& child) { return folded_without_prefix(child.key) == wanted; });
  return loose != map.children.end() ? &*loose : nullptr;
}

Error duplicate_key(const Node& first, const Node& second) {
  const std::string spelt = first.key != second.key ? ", first as " + detail::shown(first.key)
                            : first.line != second.line
                                ? fmt::format(", first on line {}", first.line)
                                : "";
  return second.error(
      fmt::format("{} is given twice{}. Remove one.", detail::shown(second.key), spelt));
}

Result<std::vector<const Node*>> match_keys(const Node& map, std::span<const std::string> known,
                                            std::string_view what, std::vector<Error>* errors) {
  if (map.kind != Node::Kind::map && map.kind != Node::Kind::null) {
    return detail::expected("a map", map, detail::missing_space_fix(map.text));
  }
  std::vector<const Node*> found(known.size());
  for (const Node& child : map.children) {
    const Result<std::size_t> index = match_key(child, known, what);
    if (index && found[*index] == nullptr) {
      found[*index] = &child;
      continue;
    }
    Error error = index ? duplicate_key(*found[*index], child) : index.error();
    if (errors == nullptr) return error;
    errors->push_back(std::move(error));
  }
  return found;
}

}  // namespace orrery
