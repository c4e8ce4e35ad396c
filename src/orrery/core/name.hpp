// Names: a 64-bit handle that comes from a text, and help with a mistyped one.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace orrery {

/// The handle of an asset or anything else known by name: the same in every run and build, and
/// as cheap as an integer to store and compare. The empty name is zero.
class Name {
 public:
  constexpr Name() = default;
  /// A literal costs nothing at run time, and leaves no text behind.
  template <std::size_t size>
  consteval Name(const char (&literal)[size]) : id_(hash({literal, size - 1})) {}
  /// Also remembers the text, for `text()`.
  Name(std::string_view text);
  Name(const std::string& text) : Name(std::string_view(text)) {}

  /// Lets `text()` spell a name that came from a file. An id keeps the first text that it had.
  static Name remember(std::string_view text);

  static constexpr Name from_id(std::uint64_t id) {
    Name name;
    name.id_ = id;
    return name;
  }

  /// Whether this is the name of `text`, which is not remembered.
  [[nodiscard]] constexpr bool spells(std::string_view text) const { return id_ == hash(text); }
  [[nodiscard]] constexpr std::uint64_t id() const { return id_; }
  /// For messages and dumps: the text if this process has seen it, or else "#" and the id in hex.
  [[nodiscard]] std::string text() const;
  constexpr explicit operator bool() const { return id_ != 0; }
  friend constexpr auto operator<=>(Name, Name) = default;

 private:
  /// FNV-1a.
  static constexpr std::uint64_t hash(std::string_view text) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char letter : text) sum = (sum ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return text.empty() ? 0 : sum;
  }
  std::uint64_t id_ = 0;
};

/// `unknown kind "scuot". Did you mean "scout"? Known: gate, plate, scout.`
std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string> known);

/// `name.text()`, except that a literal, which leaves no text behind, is spelt out if it is one
/// slip of the keys away from one of the 500 shortest known texts.
std::string likely_text(Name name, std::span<const std::string> known);

}  // namespace orrery
