// A parsed JSON or YAML document, and how it fills a reflected value. docs/yaml.md has the rules.
#pragma once

#include <string>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>

namespace orrery {

/// Scalars stay text until it is known what type they are for.
struct Node {
  enum class Kind { null, scalar, list, map };
  /// What parts an item of a YAML list in brackets from the one before it.
  enum class Comma { other, spaced, between_digits };
  static constexpr int deepest = 64;

  Kind kind = Kind::null;
  std::string text;            ///< of a scalar
  std::string key;             ///< under which a map holds it
  std::vector<Node> children;  ///< of a list or a map, in the document's order
  int line = 0;                ///< of its key, if it has one
  int column = 0;
  int value_line = 0;  ///< 0 if it has no key, or if nothing follows the key
  int value_column = 0;
  Comma comma = Comma::other;
  bool json_number = false;  ///< a whole number in JSON, where an enum may hold any

  /// An error at this node's key, or at the node if it has none. The caller knows the file, and
  /// adds it with `in_file`.
  [[nodiscard]] Error error(std::string message, ErrorCode code = ErrorCode::malformed) const {
    return {code, std::move(message), {"", line, column}};
  }
  /// An error at what follows the key.
  [[nodiscard]] Error value_error(std::string message,
                                  ErrorCode code = ErrorCode::malformed) const {
    if (value_line == 0) return error(std::move(message), code);
    return {code, std::move(message), {"", value_line, value_column}};
  }
};

/// Takes any node and keeps it as JSON, for values whose type is known only later. Give the text
/// to `read_json` then. It is empty if nothing was read.
struct Fields {
  /// `to_json` writes {"$json": text}, which reads back as that very text.
  static constexpr std::string_view verbatim_key = "$json";
  /// Also true of its description in a file from another build.
  static bool is(const Type& type) { return type.name == "orrery.Fields"; }

  std::string json;

  friend bool operator==(const Fields&, const Fields&) = default;
};

struct ReadOptions {
  /// Asked first at every node. An empty answer means "read as usual".
  std::function<std::optional<Result<>>(const Node&, ValueRef)> special;
  /// If given, reading goes on past a bad field or item, and every error is appended once.
  std::vector<Error>* errors = nullptr;
  /// A map keeps the entries that it has, and what the node leaves out of them.
  bool keeps_entries = false;
};

/// Fills `value` from `node`. Fields that the node leaves out keep their values; an unknown field
/// or a value that does not fit is an error, after which `value` may be partly filled. Of several
/// errors it returns the first.
///
/// A struct is a map of its fields, or a list of them in order: all of them, for a vector. An enum
/// is an enumerator's name. A variant is a map with one key, the alternative's name. A map is a
/// list of [key, value] pairs, or a map if its keys are scalars. A single value stands for a list
/// of one, and a Color may be
/// "#rrggbb". A time is its count, or has a unit, as in "1.5s". Names match as in `match_name`.
Result<> read_value(const Node& node, ValueRef value, const ReadOptions& reading = {});

/// The index of `name` among `known`. Failing an exact match it ignores letter case, then also
/// "_", "-" and spaces between words, then also the prefix "orrery.", as long as only one name
/// fits. The error, which has no place, reads `unknown WHAT "name". Did you mean ...`.
Result<std::size_t> match_name(std::string_view name, std::span<const std::string> known,
                               std::string_view what);
/// The same for a node's key, with the error at the key.
Result<std::size_t> match_key(const Node& node, std::span<const std::string> known,
                              std::string_view what = "key");
/// The same for a scalar's text, with the error at the value.
Result<std::size_t> match_value(const Node& node, std::span<const std::string> known,
                                std::string_view what);
/// For each known name, the child of `map` that has it as its key, or null. An unknown key is an
/// error, and so are two keys for one name. With `errors`, those are appended and their children
/// left out, and the call succeeds. A null node is an empty map; a scalar or a list always fails.
Result<std::vector<const Node*>> match_keys(const Node& map, std::span<const std::string> known,
                                            std::string_view what = "key",
                                            std::vector<Error>* errors = nullptr);
/// The first child of a map whose key is `key`, however it is spelt, or null.
const Node* child_called(const Node& map, std::string_view key);
/// The error at `second`, whose key means the same as that of `first`.
Error duplicate_key(const Node& first, const Node& second);

inline constexpr std::size_t most_errors_told = 100;
/// One error with a line for each, by line and column, in the file if they name none.
Result<> all_of_errors(std::string_view file, std::vector<Error> errors);

/// The same result, with an error's file filled in.
template <class T>
Result<T> in_file(std::string_view file, Result<T> result) {
  if (result) return result;
  Error error = result.error();
  if (error.place.file.empty()) error.place.file = file;
  return error;
}

}  // namespace orrery
