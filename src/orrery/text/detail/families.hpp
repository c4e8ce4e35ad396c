// The fonts by name, and the order in which they are asked for a character.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <orrery/core/name.hpp>
#include <orrery/text/detail/typeface.hpp>

namespace orrery::detail {

class Families {
 public:
  Families();

  Result<> add(std::string_view name, std::string file, std::string bold_file);
  Result<> set_fallbacks(std::vector<Name> fonts);
  /// The font's own face and then its fallbacks. An unknown font is reported once.
  [[nodiscard]] Typefaces faces_for(Name font, bool bold) const;

 private:
  struct Family {
    Name name;
    std::shared_ptr<const Typeface> regular;
    std::shared_ptr<const Typeface> bold;
  };

  [[nodiscard]] const Family* find(Name font) const;
  [[nodiscard]] std::string unknown(Name font) const;

  std::vector<Family> built_in_;
  std::vector<Family> added_;
  std::optional<std::vector<Name>> fallbacks_;
};

}  // namespace orrery::detail
