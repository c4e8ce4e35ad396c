// What `orrery inspect` found, in order, to print for a person or as JSON.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/vector.hpp>

namespace orrery::tool {

class Facts {
 public:
  void number(std::string_view name, std::int64_t value);
  /// A person is shown that many digits.
  void real(std::string_view name, float value, int digits = 5);
  void point(std::string_view name, Vec3 value);
  void flag(std::string_view name, bool value);
  void text(std::string_view name, std::string_view value);
  void list(std::string_view name, const std::vector<Facts>& items);

  /// A line for each fact, and for each item of a list.
  [[nodiscard]] std::string as_lines() const;
  [[nodiscard]] std::string as_json() const;

 private:
  struct Fact {
    std::string name;
    std::string json;
    std::string plain;
  };
  [[nodiscard]] std::string joined_json(std::string_view separator) const;
  std::vector<Fact> facts_;
};

}  // namespace orrery::tool
