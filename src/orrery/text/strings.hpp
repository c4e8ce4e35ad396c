// Translations: a table for each language, looked up by the text as the game's source has it.
// The language is a player's setting, so systems must not use this. docs/text.md has the format.
#pragma once

#include <concepts>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery {

/// What stands in for `{name}`. It stays text: it is not translated, and its braces mean nothing.
struct TextArgument {
  TextArgument(std::string_view called, std::string_view value) : name(called), text(value) {}
  TextArgument(std::string_view called, std::integral auto value)
      : name(called), text(std::to_string(value)), number(static_cast<double>(value)) {}

  std::string name;
  std::string text;
  std::optional<double> number;
};

/// Languages are BCP 47 tags, such as "de" or "pt-BR". A text is looked for in the table of the
/// language, then of its shorter tags, then of the source language, and otherwise stays as it is.
class Strings {
 public:
  Strings();
  Strings(Strings&&) noexcept;
  Strings& operator=(Strings&&) noexcept;
  ~Strings();

  /// Adds a table's entries to a language, over those that it has. On an error it adds none.
  Result<> add(std::string_view language, std::string_view yaml, std::string_view file = {});
  /// Adds each LANGUAGE.yaml or LANGUAGE.yml of a folder.
  Result<> load(const std::filesystem::path& folder);

  /// Valid as long as `text` is, and until a table is added.
  std::string_view operator()(std::string_view text) const;
  /// `strings("{count} coins", {{"count", 3}})`. The number called "count", or else the first
  /// number, picks the plural form.
  std::string operator()(std::string_view text, std::span<const TextArgument> arguments) const;
  std::string operator()(std::string_view text,
                         std::initializer_list<TextArgument> arguments) const {
    return (*this)(text, std::span(arguments.begin(), arguments.size()));
  }

  /// The source language, and then the others that have a table, by tag.
  [[nodiscard]] std::vector<std::string> languages() const;
  [[nodiscard]] const std::string& language() const;
  /// Fails for a language that no table serves.
  Result<> set_language(std::string_view language);
  /// What the game's own texts are written in, which is "en" at first. It also becomes the
  /// language.
  Result<> set_source_language(std::string_view language);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What a language calls itself: "Deutsch" for "de".
std::string language_name(std::string_view language);

}  // namespace orrery
