#include <orrery/saves/detail/type_finder.hpp>

#include <algorithm>

namespace orrery::detail {

TypeFinder::TypeFinder(const Migrations& migrations, std::span<const Type* const> in_use)
    : migrations_(&migrations), in_use_(in_use.begin(), in_use.end()), carrier(migrations) {
  for (const Type* type : program_types()) {
    if (type->kind != TypeKind::array) by_name_[type->name].push_back(type);
  }
}

Result<const Type*> TypeFinder::find(const Type& stored) {
  const auto found =
      by_name_.find(migrations_->present_name(Migrations::Renamed::type, stored.name));
  if (found == by_name_.end()) {
    lacking_.insert(stored.name);
    return &stored;
  }
  std::vector<const Type*> candidates = found->second;
  const auto narrow = [&](auto is_likely) {
    if (candidates.size() > 1 && std::ranges::any_of(candidates, is_likely)) {
      std::erase_if(candidates, std::not_fn(is_likely));
    }
  };
  narrow([&](const Type* type) { return in_use_.contains(type); });
  narrow([&](const Type* type) { return carrier.is_unchanged(stored, *type); });
  if (candidates.size() == 1) return candidates.front();
  return Error{ErrorCode::unsupported,
               fmt::format("its type \"{}\" could be {} or {}. Give one of them `static constexpr "
                           "std::string_view stored_name`.",
                           stored.name, candidates[0]->source_name, candidates[1]->source_name)};
}

}  // namespace orrery::detail
