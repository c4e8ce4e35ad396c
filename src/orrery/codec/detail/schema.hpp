// Types in files. A file describes its own types, so that its values can be read, shown, compared
// and written again by a program that has never heard of them.
#pragma once

#include <deque>
#include <memory>

#include <orrery/codec/detail/binary.hpp>

namespace orrery {

/// Numbers the types that a file mentions, and writes their descriptions.
class SchemaWriter {
 public:
  /// `version` is that of the game's migrations. A foreign type keeps the one that it came with.
  explicit SchemaWriter(std::uint32_t version = 0) : version_(version) {}

  /// Adds the type and its parts, if they are new.
  std::uint32_t number_of(const Type& type);
  [[nodiscard]] const std::vector<const Type*>& types() const { return types_; }
  /// Also writes the text of each of `names` that this process has seen.
  void write(Encoder& out, const std::set<Name>& names = {}) const;

 private:
  std::uint32_t version_;
  std::vector<const Type*> types_;
  std::map<const Type*, std::uint32_t> numbers_;
};

/// The types that a file described, as foreign types. It must outlive their values.
class Schema {
 public:
  static Result<std::shared_ptr<const Schema>> read(Decoder& in);
  Schema() = default;
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;
  ~Schema();

  [[nodiscard]] std::size_t size() const { return types_.size(); }
  /// Reads a type's number.
  Result<const Type*> read_type(Decoder& in) const;
  /// Reads a type's number and a value of it.
  Result<Value> read_value(Decoder& in) const;

 private:
  std::deque<Type> types_;
};

/// A value with its own schema.
std::string describe_and_encode(ValueView value, std::uint32_t version = 0);

/// What `describe_and_encode` wrote, as a value of a foreign type.
struct DescribedValue {
  static Result<DescribedValue> read(std::string_view bytes, Allowance& allowance);

  std::shared_ptr<const Schema> schema;
  Value value;
};

}  // namespace orrery
