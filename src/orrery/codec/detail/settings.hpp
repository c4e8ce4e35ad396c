// KEY=VALUE, as on a command line, by the rules of YAML files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>

namespace orrery {

/// Sets fields of one struct, and refuses to set any twice.
class Settings {
 public:
  /// Errors name `flag` and the key in place of a file. Their columns count within VALUE.
  explicit Settings(std::string flag) : flag_(std::move(flag)) {}

  /// KEY is a path such as "hero.speed". VALUE is YAML, except that a text stays as it was typed
  /// and that "#" at its start begins no comment.
  Result<> apply(std::string_view setting, ValueRef whole);

 private:
  struct Written {
    std::size_t first = 0;  ///< bytes of the struct
    std::size_t end = 0;
    std::string setting;
  };
  Result<> write(std::string_view setting, const std::string& key, std::string_view text,
                 ValueRef whole);

  std::string flag_;
  std::vector<Written> written_;
};

}  // namespace orrery
