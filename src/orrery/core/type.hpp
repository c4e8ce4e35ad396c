// Types as the engine sees them at run time. One description serves storage, fingerprints and
// every file format. Get one from `type_of<T>()` in reflect.hpp; walk a value with value.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/function_ref.hpp>

namespace orrery {

struct Type;
/// A type that is described on first use, so that a struct may hold a vector of itself.
using TypeRef = const Type& (*)();

enum class TypeKind : std::uint8_t {
  boolean,
  signed_integer,
  unsigned_integer,
  real,
  enumeration,
  name,
  string,
  structure,
  array,
  list,
  optional,
  variant,
  map,
};

struct Field {
  std::string name;
  TypeRef type = nullptr;
  std::size_t offset = 0;
};

struct Enumerator {
  std::string name;
  std::int64_t value = 0;
};

namespace detail {

/// What the compiled core needs in order to handle values of a type it has never seen.
struct Operations {
  void (*construct)(std::byte* at) = nullptr;
  // These three are null for a trivially copyable type. `relocate` also destroys its source.
  void (*copy)(std::byte* to, const std::byte* from, std::size_t count) = nullptr;
  void (*relocate)(std::byte* to, std::byte* from, std::size_t count) = nullptr;
  void (*destroy)(std::byte* at, std::size_t count) = nullptr;
  // A container's shape is its length, or for a variant the index of its alternative.
  std::size_t (*shape)(const std::byte* container) = nullptr;
  void (*reshape)(std::byte* container, std::size_t shape) = nullptr;
  const std::byte* (*contents)(const std::byte* container) = nullptr;
  // Maps only.
  void (*entries)(const std::byte* map,
                  FunctionRef<void(const std::byte*, const std::byte*)> visit) = nullptr;
  std::byte* (*entry)(std::byte* map, const std::byte* key) = nullptr;
};

/// A number inside a flat value.
struct Leaf {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  bool real = false;
};

/// A small number for each C++ type, from 1 up. It indexes caches in this process. It is never
/// stored, hashed or compared for order.
using Slot = std::uint32_t;
/// Gives the variable the next number, unless it has one.
Slot assign_slot(Slot& variable);
/// Set as the program starts and then only read, so a loop can keep it in a register.
template <class T>
inline Slot slot_variable = assign_slot(slot_variable<T>);

/// 0 if this runs in a static initialiser and nothing has used the type yet.
template <class T>
Slot slot_if_any() {
  return slot_variable<T>;
}
template <class T>
Slot slot_of() {
  return slot_variable<T> != 0 ? slot_variable<T> : assign_slot(slot_variable<T>);
}

}  // namespace detail

struct Type {
  TypeKind kind = TypeKind::structure;
  /// What it is stored as. A struct or enum has its own name without namespaces, the engine's with
  /// "orrery." before it, unless it has a static `stored_name`.
  std::string name;
  std::string source_name;  ///< as this compiler spells it, for messages only
  std::size_t size = 0;
  std::size_t alignment = 0;
  bool is_signed = false;               ///< of an integer, or of an enumeration's values
  std::vector<Field> fields;            ///< of a struct; the alternatives of a variant
  std::vector<Enumerator> enumerators;  ///< those with values from -16 to 255
  TypeRef element = nullptr;            ///< of an array, list, optional or map
  TypeRef key = nullptr;                ///< of a map
  std::size_t length = 0;               ///< of an array

  detail::Slot slot = 0;
  detail::Operations operations;
  /// A flat type holds only numbers, at fixed places: its leaves.
  bool flat = false;
  std::vector<detail::Leaf> leaves;

  /// A struct with no fields.
  [[nodiscard]] bool is_tag() const { return kind == TypeKind::structure && fields.empty(); }
};

namespace detail {
// These read names out of what the compiler prints for the functions in reflect.hpp.
std::string field_name_in(std::string_view signature);
std::vector<Enumerator> enumerators_in(std::string_view signature, std::int64_t first);
/// Works out the name and the leaves, and keeps the description until the process ends.
const Type& publish(Type&& type);
}  // namespace detail

}  // namespace orrery
