// One language's translations, and how they are read.
#pragma once

#include <unicode/upluralrules.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>
#include <orrery/text/detail/owned.hpp>

namespace orrery::detail {

/// The usual spelling of a tag: "pt-BR" for "pt_br".
Result<std::string> language_tag(std::string_view language);

class StringTable {
 public:
  explicit StringTable(std::string language);

  Result<> add(std::string_view yaml, std::string_view file);
  /// Null if the table lacks the text.
  [[nodiscard]] const std::string* find(std::string_view text, std::optional<double> count) const;

 private:
  /// By plural category or by exact number. There is always "other".
  using Forms = std::map<std::string, std::string, std::less<>>;

  std::string language_;
  Owned<UPluralRules, uplrules_close> plurals_;
  std::map<std::string, Forms, std::less<>> entries_;
};

}  // namespace orrery::detail
