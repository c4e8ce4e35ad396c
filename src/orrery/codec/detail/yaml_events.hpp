// libyaml's parser, as events that know their bytes of the text.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>

namespace orrery::detail {

struct YamlEvent {
  enum class Kind { scalar, alias, list, map, close, end };

  Kind kind = Kind::end;
  std::string text;    ///< of a scalar
  std::string anchor;  ///< that it defines, or that an alias refers to
  std::string tag;
  bool plain = false;     ///< a scalar with no quotes
  bool brackets = false;  ///< a list or a map in flow style
  std::size_t start = 0;  ///< in bytes
  std::size_t end = 0;
  int line = 0;
  int column = 0;

  /// What the parser gives for a key or a dash with nothing after it.
  [[nodiscard]] bool is_blank() const { return plain && text.empty(); }
};

/// The events of all documents, one after another. `text` must outlive it.
class YamlEvents {
 public:
  explicit YamlEvents(std::string_view text);
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;
  ~YamlEvents();

  Result<YamlEvent> next();

 private:
  struct Parser;
  std::size_t offset_of(std::size_t character);
  Error failure();

  std::unique_ptr<Parser> parser_;
  std::string_view text_;
  std::size_t character_ = 0;  ///< the last that `offset_of` was asked about
  std::size_t offset_ = 0;
  std::size_t sound_until_ = 0;
};

/// Whether the event is the "5" of "1,5".
bool follows_comma_between_digits(std::string_view text, const YamlEvent& event);

}  // namespace orrery::detail
