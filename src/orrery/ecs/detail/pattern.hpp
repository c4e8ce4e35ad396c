// A query's terms, as the compiled core sees them.
#pragma once

#include <span>

#include <orrery/core/type.hpp>

namespace orrery::detail {

struct Memory;

enum class Presence : std::uint8_t { required, optional, forbidden };
enum class Use : std::uint8_t { none, read, write };

struct Term {
  Describe type = nullptr;
  Presence presence = Presence::required;
  Use use = Use::none;
  const Memory* memory = nullptr;  ///< of a Changed term
};

struct Pattern {
  std::span<const Term> terms;
  Slot (*slot)() = nullptr;  ///< where its matching tables are cached
  bool writes = false;
  bool exact = false;
};

}  // namespace orrery::detail
