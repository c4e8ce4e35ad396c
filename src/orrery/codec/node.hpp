// A parsed JSON or YAML document, and how it fills a reflected value.
#pragma once

#include <string>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>

namespace orrery {

/// Scalars stay text until it is known what type they are for.
struct Node {
  enum class Kind { null, scalar, list, map };
  static constexpr int deepest = 64;

  Kind kind = Kind::null;
  std::string text;            ///< of a scalar
  std::string key;             ///< under which a map holds it
  std::vector<Node> children;  ///< of a list or a map, in the document's order
  int line = 0;
  int column = 0;

  /// An error at this node. The caller knows the file, and adds it with `in_file`.
  [[nodiscard]] Error error(std::string message, ErrorCode code = ErrorCode::malformed) const {
    return {code, std::move(message), {"", line, column}};
  }
};

/// Fills `value` from `node`. Fields that the node leaves out keep their values; an unknown field
/// or a value that does not fit is an error, after which `value` may be partly filled.
///
/// A struct is a map of its fields, or a list of them in order. An enum is an enumerator's name. A
/// variant is a map with one key, the alternative's name. A map is a list of [key, value] pairs, or
/// a map if its keys are scalars. A single value stands for a list of one, and a Color may be
/// "#rrggbb". A time is its count, or has a unit, as in "1.5s". The letter case of field and
/// enumerator names is ignored where no other name fits.
Result<> read_value(const Node& node, ValueRef value);

/// The same result, with an error's file filled in.
template <class T>
Result<T> in_file(std::string_view file, Result<T> result) {
  if (result) return result;
  Error error = result.error();
  if (error.place.file.empty()) error.place.file = file;
  return error;
}

/// The part of a struct at a path such as "hero.speed".
Result<ValueRef> field_at(ValueRef whole, std::string_view path);

}  // namespace orrery
