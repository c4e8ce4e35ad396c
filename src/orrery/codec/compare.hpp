// Looking into values: where two differ, and where one holds a NaN.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include <orrery/core/value.hpp>

namespace orrery {

struct FieldDifference {
  std::string path;   ///< such as ".wounds[2].depth"; empty for the value itself
  std::string first;  ///< as JSON, or "nothing" where it has no such part
  std::string second;
};

/// The stored names of a type and of one of its fields, or of none for the whole type.
using FieldNames = std::set<std::pair<std::string, std::string>>;

struct Comparison {
  std::size_t most = 1;  ///< it ends after this many differences
  /// For comparing with an older build's state: what it lacked, which is left out. In Worlds, so
  /// are the types that only one side has, and the order of rows and of systems.
  const FieldNames* added = nullptr;
};

/// Fields, enumerators and alternatives match by name, so the two may be of different builds.
std::vector<FieldDifference> differences(ValueView first, ValueView second, Comparison how = {});

/// The path to the first NaN.
std::optional<std::string> find_nan(ValueView value);

/// As JSON, cut off at a length that suits a message.
std::string brief_json(ValueView value);

}  // namespace orrery
