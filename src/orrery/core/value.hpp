// Any reflected value, without its C++ type: what file formats, fingerprints and inspectors walk.
// Asking a value for what its kind does not have stops with a message.
#pragma once

#include <memory>
#include <span>

#include <orrery/core/name.hpp>
#include <orrery/core/type.hpp>

namespace orrery {

template <class T>
const Type& type_of();

/// Reads a value that lives elsewhere.
class ValueView {
 public:
  ValueView(const Type& type, const std::byte* data) : type_(&type), data_(data) {}
  template <class T>
  static ValueView of(const T& value) {
    return {type_of<T>(), reinterpret_cast<const std::byte*>(&value)};
  }

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] const std::byte* data() const { return data_; }
  /// Null unless the value is a T.
  template <class T>
  [[nodiscard]] const T* as() const {
    return type_ == &type_of<T>() ? reinterpret_cast<const T*>(data_) : nullptr;
  }

  /// Of a bool, an integer, an enumeration or a name. Cast it back if the type is unsigned.
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double real() const;
  [[nodiscard]] const std::string& string() const;
  /// How many fields, elements or entries it has. An optional has 0 or 1, and a variant 1.
  [[nodiscard]] std::size_t size() const;
  /// A field of a struct, or an element of an array, list, optional or variant.
  [[nodiscard]] ValueView operator[](std::size_t index) const;
  /// Visits the elements of an array or a list, a stretch of neighbours at a time.
  void stretches(FunctionRef<void(ValueView first, std::size_t count)> visit) const;
  /// Which of `type().fields` a variant holds.
  [[nodiscard]] std::size_t alternative() const;
  /// Visits a map's keys and elements in order.
  void entries(FunctionRef<void(ValueView key, ValueView element)> visit) const;
  /// Roughly the memory that it owns beyond `type().size`.
  [[nodiscard]] std::size_t heap_bytes() const;

 protected:
  void expect(bool right_kind, std::string_view asked) const;

 private:
  const Type* type_;
  const std::byte* data_;
};

/// Reads and writes a value that lives elsewhere.
class ValueRef : public ValueView {
 public:
  ValueRef(const Type& type, std::byte* data) : ValueView(type, data) {}
  template <class T>
  static ValueRef of(T& value) {
    return {type_of<T>(), reinterpret_cast<std::byte*>(&value)};
  }

  /// From another value of its type, which is no part of it.
  void assign(ValueView other) const;
  /// Keeps the low bits of what does not fit.
  void set_integer(std::int64_t value) const;
  void set_real(double value) const;
  void set_string(std::string value) const;
  /// Of a list or an optional. A map can only be resized to 0.
  void resize(std::size_t size) const;
  /// Makes a variant hold the default value of that alternative.
  void choose(std::size_t alternative) const;
  [[nodiscard]] ValueRef part(std::size_t index) const;
  /// A map's element at `key`, added if absent.
  [[nodiscard]] ValueRef entry(ValueView key) const;

 private:
  [[nodiscard]] std::byte* writable() const { return const_cast<std::byte*>(data()); }
};

/// Owns a value of any reflected type.
class Value {
 public:
  /// The type's default value.
  explicit Value(const Type& type);
  explicit Value(ValueView original);
  Value(const Value& other) : Value(other.view()) {}
  Value(Value&& other) noexcept;
  Value& operator=(Value other) noexcept;
  ~Value();

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] ValueView view() const { return {*type_, data_}; }
  [[nodiscard]] ValueRef ref() { return {*type_, data_}; }

 private:
  const Type* type_;
  std::byte* data_;
};

namespace detail {
/// Copy-constructs `count` values into raw memory.
void copy_values(const Type& type, std::byte* to, const std::byte* from, std::size_t count);
}  // namespace detail

}  // namespace orrery
