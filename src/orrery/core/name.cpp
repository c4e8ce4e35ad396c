#include <orrery/core/name.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery {
namespace {

struct NameTexts {
  std::mutex mutex;
  std::map<std::uint64_t, std::string> by_id;
  std::size_t bytes = 0;

  /// Gives the first text that the id had. Past a limit it keeps no more, since a server's clients
  /// can send any number.
  std::string_view keep(std::uint64_t id, std::string_view text) {
    constexpr std::size_t most_bytes = 64 << 20;
    constexpr std::size_t beside_a_text = 96;
    if (const auto found = by_id.find(id); found != by_id.end()) return found->second;
    if (bytes > most_bytes) return text;
    bytes += text.size() + beside_a_text;
    return by_id.emplace(id, text).first->second;
  }
};

NameTexts& name_texts() {
  static NameTexts texts;
  return texts;
}

/// Insertions, deletions, replacements and swaps of neighbours that turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> cost((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& here = cost[i * width + j];
      here = i + j;
      if (i == 0 || j == 0) continue;
      here = std::min({cost[(i - 1) * width + j] + 1, cost[i * width + j - 1] + 1,
                       cost[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        here = std::min(here, cost[(i - 2) * width + j - 2] + 1);
      }
    }
  }
  return cost.back();
}

}  // namespace

Name::Name(std::string_view text) : id_(hash(text)) {
  NameTexts& texts = name_texts();
  const std::lock_guard lock(texts.mutex);
  const std::string_view known = texts.keep(id_, text);
  if (known != text) stop(R"(the names "{}" and "{}" have the same id. Change one.)", known, text);
}

Name Name::remember(std::string_view text) {
  const std::lock_guard lock(name_texts().mutex);
  name_texts().keep(hash(text), text);
  return from_id(hash(text));
}

std::string Name::text() const {
  if (id_ == 0) return "";
  NameTexts& texts = name_texts();
  const std::lock_guard lock(texts.mutex);
  const auto found = texts.by_id.find(id_);
  return found != texts.by_id.end() ? found->second : fmt::format("#{:016x}", id_);
}

std::string likely_text(Name name, std::span<const std::string> known) {
  constexpr std::size_t most_tried = 500;
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_-./ ";
  if (name.spells(name.text())) return name.text();
  std::vector<std::string_view> tried(known.begin(), known.end());
  std::ranges::sort(tried, {}, [](std::string_view text) { return std::pair(text.size(), text); });
  tried.resize(std::min(tried.size(), most_tried));
  std::string guess;
  for (const std::string_view text : tried) {
    for (std::size_t at = 0; at <= text.size(); ++at) {
      const auto found = [&](std::size_t removed, std::string_view put) {
        return name.spells(guess.assign(text).replace(at, removed, put));
      };
      if (found(1, "")) return guess;
      if (at + 1 < text.size() && found(2, std::string{text[at + 1], text[at]})) return guess;
      for (const char& letter : letters) {
        if (found(0, {&letter, 1}) || found(1, {&letter, 1})) return guess;
      }
    }
  }
  return name.text();
}

std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string> known) {
  constexpr std::size_t longest_shown = 80;
  constexpr std::size_t most_listed = 24;
  name = name.substr(0, longest_shown);
  std::string message = fmt::format(R"(unknown {} "{}".)", what, name);
  if (name.size() == 17 && name[0] == '#') message += " That is the hash of a literal in the code.";
  if (known.empty()) return message + " There are none.";
  std::vector<std::string> sorted(known.begin(), known.end());
  std::ranges::sort(sorted);
  const auto distance = [&](const std::string& other) { return edit_distance(name, other); };
  const std::string& nearest = *std::ranges::min_element(sorted, {}, distance);
  if (distance(nearest) <= name.size() / 3 + 1) {
    message += fmt::format(R"( Did you mean "{}"?)", nearest);
  }
  if (sorted.size() > most_listed) return message;
  return message + fmt::format(" Known: {}.", fmt::join(sorted, ", "));
}

}  // namespace orrery
