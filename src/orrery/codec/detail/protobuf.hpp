// Reflected values as protobuf messages, and the schema that describes them. A field's number is a
// hash of its first name, so it stays as fields are added, removed, reordered or renamed through
// the migrations. docs/sdk.md has the mapping.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <orrery/codec/migrations.hpp>

namespace orrery {

struct ProtoField {
  /// A `nullable` one is a std::optional. An `optional` one has its default when it is absent.
  enum class Label { optional, nullable, repeated };

  std::string name;
  std::uint32_t number = 0;
  Label label = Label::optional;
  std::string type;  ///< as a .proto file spells it
};

struct ProtoMessage {
  /// A wrapper has one field, and stands where protobuf allows no list or optional.
  enum class Shape { record, one_of, wrapper, pair, enumeration };

  Shape shape = Shape::record;
  std::vector<ProtoField> fields;  ///< or the enumerators
};

class Protobuf {
 public:
  static constexpr std::string_view timestamp = "google.protobuf.Timestamp";
  static constexpr std::string_view duration = "google.protobuf.Duration";

  explicit Protobuf(Migrations migrations = {}) : migrations_(std::move(migrations)) {}

  /// Adds a struct or an enum and all its parts. It fails if two names or two numbers clash.
  Result<> add(const Type& type);
  /// Adds a record with a field for each of those types, which are added too.
  Result<> add_choice(const std::string& name, std::span<const Type* const> types);
  /// Adds a message that no type stands behind.
  Result<> add_message(const std::string& name, ProtoMessage message);

  [[nodiscard]] const std::map<std::string, ProtoMessage>& messages() const { return messages_; }
  /// The text of a .proto file.
  [[nodiscard]] std::string schema(std::string_view package) const;
  /// What the schema calls a type.
  static std::string name_of(const Type& type);

  // These take types that have been added.

  /// A struct as its message. An enum is field 1 of one.
  [[nodiscard]] std::string encode(ValueView value) const;
  /// As the field that it is in a choice.
  void append_choice(std::string& out, ValueView value) const;
  void append_field(std::string& out, std::uint32_t number, ValueView value) const;
  static void append_bytes(std::string& out, std::uint32_t number, std::string_view bytes);
  static void append_varint(std::string& out, std::uint64_t value);
  /// Unknown fields are passed over. Any bytes at all give a value or an error.
  Result<> decode(std::string_view bytes, ValueRef value) const;

 private:
  friend class ProtobufReader;

  Result<ProtoField> field_for(std::string name, std::uint32_t number, const Type& type);
  Result<ProtoMessage> message_for(const Type& type);
  [[nodiscard]] std::uint32_t number_in_choice(const Type& type) const;
  void append_element(std::string& out, std::uint32_t number, ValueView value) const;
  void append_number(std::string& out, ValueView value) const;
  [[nodiscard]] std::string body_of(ValueView value) const;

  Migrations migrations_;
  std::map<std::string, ProtoMessage> messages_;
  std::map<std::string, const Type*> named_;
  std::map<const Type*, std::vector<std::uint32_t>> numbers_;  ///< of fields or enumerators
};

}  // namespace orrery
