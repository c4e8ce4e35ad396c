// Reflected values as compact bytes that are the same on every platform. The bytes hold no names:
// schema.hpp writes those once, beside them. docs/formats.md defines the encoding.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>

namespace orrery {

/// How deep values may lie within each other, as in a struct that holds a list of itself.
inline constexpr int deepest_value = 256;

namespace detail {

/// Where the bools and the Names of a flat type are.
struct Marks {
  std::size_t packed_size = 0;
  std::vector<std::size_t> bools;
  std::vector<std::size_t> names;
};

class MarksByType {
 public:
  const Marks& of(const Type& flat);

 private:
  std::map<const Type*, Marks> known_;
};

}  // namespace detail

/// Gives the values from an index on, as far as they are neighbours in memory.
using ValuesFrom = FunctionRef<detail::Neighbours(std::size_t index)>;

class Encoder {
 public:
  /// In seven bits a byte.
  void number(std::uint64_t value);
  /// In eight bytes.
  void word(std::uint64_t value);
  void text(std::string_view value);
  void raw(std::string_view bytes) { bytes_ += bytes; }
  void value(ValueView value);
  /// The count is not written.
  void values(const Type& type, std::size_t count, ValuesFrom from);

  void reserve(std::size_t bytes);
  [[nodiscard]] const std::string& bytes() const& { return bytes_; }
  [[nodiscard]] std::string bytes() && { return std::move(bytes_); }
  /// The Names that the values held.
  [[nodiscard]] const std::set<Name>& names() const { return names_; }
  /// Fails if a value was nested too deep to be read again.
  [[nodiscard]] Result<> outcome() const;

 private:
  void flat_values(const Type& type, std::size_t count, ValuesFrom from);
  void parts(ValueView value);

  std::string bytes_;
  std::set<Name> names_;
  detail::MarksByType marks_;
  int depth_ = 0;
  const Type* too_deep_ = nullptr;
};

/// The memory that a file's contents may take, so that a few bytes cannot ask for all there is.
class Allowance {
 public:
  static constexpr std::size_t usual = std::size_t{4} << 30;

  explicit Allowance(std::size_t bytes = usual) : whole_(bytes), left_(bytes) {}
  Result<> spend(std::uint64_t count, std::size_t bytes_each = 1);

 private:
  std::size_t whole_;
  std::size_t left_;
};

/// Reads what an Encoder wrote. Any bytes at all give values or an error.
class Decoder {
 public:
  /// Both must outlive it.
  Decoder(std::string_view bytes, Allowance& allowance) : rest_(bytes), allowance_(&allowance) {}

  Result<std::uint64_t> number();
  Result<std::uint64_t> word();
  Result<std::string_view> text();
  Result<std::string_view> raw(std::uint64_t size);
  /// `value` has the shape of the type that was written. After an error it may be partly filled.
  Result<> value(ValueRef value);
  /// `into` gives values that exist and may be written.
  Result<> values(const Type& type, std::size_t count, ValuesFrom into);
  /// A count of values of that type, whose memory is taken from the allowance.
  Result<std::size_t> count_of(const Type& type);

  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Fails if any bytes are left.
  [[nodiscard]] Result<> finish() const;
  [[nodiscard]] Allowance& allowance() const { return *allowance_; }

 private:
  Result<> flat_values(const Type& type, std::size_t count, ValuesFrom into);
  Result<> parts(ValueRef value);
  Result<> entries(ValueRef map);

  std::string_view rest_;
  Allowance* allowance_;
  detail::MarksByType marks_;
  int depth_ = 0;
};

/// "it is damaged: CAUSE."
Error damaged(std::string_view cause);

}  // namespace orrery
