// Carries values from the types that a file describes over to this build's, by name.
#pragma once

#include <map>
#include <set>

#include <orrery/codec/compare.hpp>
#include <orrery/codec/detail/binary.hpp>
#include <orrery/codec/migrations.hpp>

namespace orrery {

/// The stored types must outlive it, as must the migrations.
class Carrier {
 public:
  explicit Carrier(const Migrations& migrations) : migrations_(&migrations) {}

  /// Whether the bytes of `stored` can be decoded straight into `present`.
  [[nodiscard]] bool is_unchanged(const Type& stored, const Type& present);
  /// What `stored` lacks keeps its value in `present`. An error begins with the path to the value
  /// that does not fit, such as "Health.wounds[2].depth".
  Result<> carry(ValueView stored, ValueRef present);
  /// A sentence for each stored field that this build has no place for.
  [[nodiscard]] const std::set<std::string>& dropped() const { return dropped_; }
  /// The fields that kept their defaults.
  [[nodiscard]] const FieldNames& added() const { return added_; }

 private:
  using TypePair = std::pair<const Type*, const Type*>;

  /// Only the first `upgrades` of the migrations may still apply to the value itself.
  Result<> carry_upgraded(ValueView from, ValueRef to, std::size_t upgrades);
  Result<> carry_part(ValueView from, ValueRef to, FunctionRef<std::string()> step);
  Result<> carry_as_it_is(ValueView from, ValueRef to);
  Result<> carry_enumerator(ValueView from, ValueRef to);
  Result<> carry_fields(ValueView from, ValueRef to);
  Result<> carry_elements(ValueView from, ValueRef to);
  Result<> carry_entries(ValueView from, ValueRef to);
  Result<> carry_alternative(ValueView from, const std::string& name, ValueRef to);
  /// Of each stored field, the index of the present one, or -1.
  const std::vector<int>& places_of_fields(const Type& from, const Type& to);
  bool is_unchanged(const Type& stored, const Type& present, std::set<TypePair>& assumed) const;

  const Migrations* migrations_;
  std::map<TypePair, std::vector<int>> places_;
  std::set<std::string> dropped_;
  FieldNames added_;
  std::string path_;  ///< built from its end, as an error travels outwards
  const Type* root_ = nullptr;
  int depth_ = 0;
};

/// Reads what `describe_and_encode` wrote into a value of this build, with no migrations.
Result<> decode_described(std::string_view bytes, ValueRef value, Allowance& allowance);

}  // namespace orrery
