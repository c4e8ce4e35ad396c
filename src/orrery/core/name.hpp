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

  static constexpr Name from_id(std::uint64_t id) {
    Name name;
    name.id_ = id;
    return name;
  }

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

}  // namespace orrery
