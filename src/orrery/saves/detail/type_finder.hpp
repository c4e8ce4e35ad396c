// Which of this build's types a stored one is.
#pragma once

#include <orrery/codec/detail/carrier.hpp>

namespace orrery::detail {

class TypeFinder {
 public:
  /// Knows no type, so that everything stays as it was stored.
  TypeFinder() : carrier(none_) {}
  /// Knows every type of this program. Where two have one name, it takes the one that is `in_use`,
  /// or else the one whose shape is the stored one's.
  TypeFinder(const Migrations& migrations, std::span<const Type* const> in_use);
  TypeFinder(const TypeFinder&) = delete;
  TypeFinder& operator=(const TypeFinder&) = delete;

  /// `stored` itself if this build has no such type.
  Result<const Type*> find(const Type& stored);
  /// The names of those.
  [[nodiscard]] const std::set<std::string>& lacking() const { return lacking_; }

 private:
  Migrations none_;
  const Migrations* migrations_ = &none_;
  std::map<std::string_view, std::vector<const Type*>> by_name_;
  std::set<const Type*> in_use_;
  std::set<std::string> lacking_;

 public:
  Carrier carrier;
};

}  // namespace orrery::detail
