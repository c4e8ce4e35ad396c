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
using Describe = const Type& (*)();

/// A type that is described on first use, so that a struct may hold a vector of itself.
class TypeRef {
 public:
  constexpr TypeRef() = default;
  constexpr TypeRef(Describe describe) : describe_(describe) {}
  constexpr explicit TypeRef(const Type& type) : type_(&type) {}

  const Type& operator()() const { return type_ != nullptr ? *type_ : describe_(); }
  constexpr explicit operator bool() const { return describe_ != nullptr || type_ != nullptr; }

 private:
  Describe describe_ = nullptr;
  const Type* type_ = nullptr;
};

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
  TypeRef type;
  std::size_t offset = 0;
};

struct Enumerator {
  std::string name;
  std::int64_t value = 0;
};

/// The length of one unit of a duration or a time point.
struct TimeUnit {
  std::int64_t seconds = 0;  ///< 0 for a number that is no time
  std::int64_t per = 1;

  friend constexpr bool operator==(TimeUnit, TimeUnit) = default;
};

namespace detail {

/// Elements that lie one after another.
struct Neighbours {
  const std::byte* first = nullptr;
  std::size_t count = 0;
};

/// What the compiled core needs in order to handle values of a type it has never seen.
struct Operations {
  void (*construct)(const Type&, std::byte* at) = nullptr;
  // These three are null for a trivially copyable type. `relocate` also destroys its source.
  void (*copy)(const Type&, std::byte* to, const std::byte* from, std::size_t count) = nullptr;
  void (*relocate)(const Type&, std::byte* to, std::byte* from, std::size_t count) = nullptr;
  void (*destroy)(const Type&, std::byte* at, std::size_t count) = nullptr;
  // A container's shape is its length, or for a variant the index of its alternative.
  std::size_t (*shape)(const Type&, const std::byte* container) = nullptr;
  void (*reshape)(const Type&, std::byte* container, std::size_t shape) = nullptr;
  /// From the element `index`, which exists, as far as they are neighbours.
  Neighbours (*contents)(const Type&, const std::byte* container, std::size_t index) = nullptr;
  /// For a container whose copies share storage: makes that stretch its own, before a write.
  void (*unshare)(std::byte* container, std::size_t index) = nullptr;
  // Maps only.
  void (*entries)(const Type&, const std::byte* map,
                  FunctionRef<void(const std::byte*, const std::byte*)> visit) = nullptr;
  std::byte* (*entry)(const Type&, std::byte* map, const std::byte* key) = nullptr;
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
/// For a foreign type. Once it is released, its number may be given again.
Slot take_slot();
void release_slot(Slot slot);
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
  TypeRef element;                      ///< of an array, list, optional or map
  TypeRef key;                          ///< of a map
  std::size_t length = 0;               ///< of an array
  TimeUnit unit;  ///< of a duration or a time point, which is a number by kind
  /// Described by a file, and not by this build's code. Only ValueView and ValueRef can reach into
  /// its values.
  bool foreign = false;
  std::uint32_t version = 0;  ///< of the migrations that a foreign type was written under

  detail::Slot slot = 0;
  detail::Operations operations;
  /// A flat type holds only numbers, at fixed places: its leaves.
  bool flat = false;
  std::vector<detail::Leaf> leaves;

  /// A struct with no fields.
  [[nodiscard]] bool is_tag() const { return kind == TypeKind::structure && fields.empty(); }
};

/// Every struct and enum that this program reflects anywhere, whether or not that code has run.
std::vector<const Type*> program_types();

namespace detail {
/// Adds to `program_types`. It gives true, for a static initialiser to keep.
bool list_type(Describe describe);
/// Works out `flat` and `leaves` from the type's parts.
void find_leaves(Type& type);
void add_field(Type& type, std::string_view name, Describe describe, std::size_t offset);
/// Reads them out of `enumerator_signature_of`.
std::vector<Enumerator> enumerators_in(std::string_view signature, std::int64_t first);
/// Works out the name and the leaves, checks the names, and keeps the description for as long as
/// the code that has `owner`, which is the type's slot variable.
const Type& publish(std::string_view source_name, void (*fill)(Type&), const Slot& owner);

/// The addresses of code that was loaded while the program ran.
struct CodeRange {
  std::uintptr_t first = 0;
  std::uintptr_t end = 0;

  [[nodiscard]] bool holds(std::uintptr_t address) const {
    return address >= first && address < end;
  }
};
/// Leaves its types out of `program_types`, in place of those that were left out before.
void hide_types_of(CodeRange code);
/// Leaves them out for good.
void unlist_types_of(CodeRange code);
/// For code that has been unloaded, and of whose types no value is left. It gives their slots,
/// which may now be given again.
std::vector<Slot> forget_types_of(CodeRange code);
}  // namespace detail

}  // namespace orrery
